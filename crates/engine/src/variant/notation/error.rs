//! Why text is refused.

use crate::variant::layout::LayoutError;
use crate::variant::puzzle::PuzzleError;

/// Why text makes no puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// It is in none of the notations.
    #[error("this is in no known notation for a variant Sudoku")]
    Unrecognised,
    /// It is longer than so many bytes.
    #[error("a puzzle's text may have {0} bytes")]
    TooLong(usize),
    /// It has a rule that is not known, by this name.
    #[error("the rule `{0}` is not supported")]
    UnknownRule(String),
    /// It shows this sign of a rule that it only describes.
    #[error("the rules that this document states cannot be all of its puzzle's: {0}")]
    Unstated(String),
    /// Its grid has this shape or these digits.
    #[error(
        "the grid `{0}` is not supported: it must be from 4x4 to 16x16, with digits from 1 to its side"
    )]
    UnknownGrid(String),
    /// A part of it is not what its notation has there.
    #[error("expected {expected}, but found `{found}`")]
    Syntax {
        /// What belongs there.
        expected: &'static str,
        /// The start of what is there.
        found: String,
    },
    /// Its regions are no jigsaw.
    #[error(transparent)]
    Layout(#[from] LayoutError),
    /// Its rules do not fit its grid.
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
}

impl ReadError {
    /// A [`Self::Syntax`] that quotes no more than a line's worth.
    pub fn syntax(expected: &'static str, found: &str) -> Self {
        Self::Syntax { expected, found: excerpt(found) }
    }

    /// An [`Self::UnknownRule`] that quotes no more than a line's worth.
    pub fn unknown_rule(name: &str) -> Self {
        Self::UnknownRule(excerpt(name))
    }

    /// An [`Self::UnknownGrid`] that quotes no more than a line's worth.
    pub fn unknown_grid(shape: &str) -> Self {
        Self::UnknownGrid(excerpt(shape))
    }
}

fn excerpt(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}
