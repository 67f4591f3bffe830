//! Halma's own tools: the paper's answer sheet, and marking a class's sheets.

use std::borrow::Borrow;

use super::given::stored_or_written;
use super::handle::Database;
use crate::engine::halma::Position;
use crate::kinds::halma::Halma;
pub use crate::kinds::halma::marking::{SheetMark, is_class_sheet, mark};
pub use crate::kinds::halma::sheet::{Figure, LAYER_WIDTH, MAX_WIDTH, QUESTIONS, Sheet, tidy};
use crate::model::Result;

/// The position that `text` is, under the `flags` that an import takes; or else the stored one with that
/// id or name. `database` is opened only if it is needed.
pub fn position<D: Borrow<Database>>(
    text: &str,
    flags: &[(String, String)],
    database: impl FnOnce() -> Result<D>,
) -> Result<Position> {
    stored_or_written::<Halma, D>(text, flags, database)
}
