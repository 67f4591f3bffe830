//! Handing on a board that has been read.

use std::borrow::Cow;

use super::super::puzzle::Puzzle;
use crate::engine::boggle::Letters;
use crate::formats::read::PuzzleSink;
use crate::model::Result;

/// Format 6 stored every board without its accents.
pub(super) fn keep<'a>(
    sink: &mut PuzzleSink<Puzzle>,
    name: Option<&str>,
    extra: impl IntoIterator<Item = (&'a str, &'a str)>,
    puzzle: Puzzle,
) -> Result<()> {
    match puzzle.board.folded(&Letters::default()) {
        Cow::Borrowed(_) => sink.keep(name, extra, puzzle),
        Cow::Owned(board) => {
            let in_format_6 = Puzzle::new(board, &puzzle.lexicon);
            sink.keep_changed(name, extra, puzzle, &in_format_6)
        }
    }
}
