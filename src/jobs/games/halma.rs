//! Halma's own tools: the paper's answer sheet, and marking a class's sheets.

use std::borrow::Borrow;

use puzzledb_engine::halma::Position;
use puzzledb_games::halma::Halma;
pub use puzzledb_games::halma::{
    AnswerSheet, Figure, LAYER_WIDTH, MAX_WIDTH, QUESTIONS, SheetMark, is_class_sheet, mark, tidy,
};
use puzzledb_games::model::Result;

use super::given::stored_or_written;
use crate::jobs::Database;

/// The position that `text` is, under the `flags` that an import takes; or else the stored one with that
/// id or name. `database` is opened only if it is needed.
pub fn position<D: Borrow<Database>>(
    text: &str,
    flags: &[(String, String)],
    database: impl FnOnce() -> Result<D>,
) -> Result<Position> {
    Ok(stored_or_written(&Halma, text, flags, database)?.typed::<Position>().clone())
}
