//! Variant Sudoku's own tools: the steps of a puzzle, and a link that opens it.

use std::borrow::Borrow;

use puzzledb_engine::variant::Puzzle;
use puzzledb_games::model::Result;
use puzzledb_games::variant::Variant;
pub use puzzledb_games::variant::{explain, link};

use super::given::stored_or_written;
use crate::jobs::Database;

/// The puzzle that `text` is, in any notation; or else the stored one with that id or name. `database` is opened
/// only if it is needed.
pub fn puzzle<D: Borrow<Database>>(
    text: &str,
    database: impl FnOnce() -> Result<D>,
) -> Result<Puzzle> {
    Ok(stored_or_written(&Variant, text, &[], database)?.typed::<Puzzle>().clone())
}
