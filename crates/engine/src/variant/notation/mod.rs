//! Puzzles as text.
//!
//! [`read`] tells the notations apart by their shapes. A [`Puzzle`] is also parsed with it, and is
//! displayed as ISS text, which reads back as the same puzzle.
//!
//! | notation | looks like |
//! |---|---|
//! | ISS text | `.Shape~6x6.Cage~7~R1C1~R1C2.~R2C1_5` |
//! | An ISS link | `https://sigh.github.io/Interactive-Sudoku-Solver/?q=.Cage~7~R1C1~R1C2` |
//! | An id of Simon Tatham's Solo | `2x3:b6a3d1a6d5b2d2a4d1a6b` |
//! | A killer of SumoCue or JSudoku | `3x3::k:3841:3841:` and so on, a number a cell |
//! | A short killer | 81 characters: sums, and arrows such as `<` and `^` that lead to them |
//! | Pencil marks | 729 characters: nine a cell, with a dot for each digit ruled out |
//! | A plain grid | A character a cell, as for a [`Grid`] |

mod error;
mod forum;
mod iss_pairs;
mod iss_read;
mod iss_write;
mod solo;
mod url;

use std::fmt;
use std::str::FromStr;

use super::grid::Grid;
use super::layout::Layout;
use super::puzzle::Puzzle;
pub use error::ReadError;
pub use url::unescape;

/// The most bytes of text that are read as one puzzle.
pub const MAX_TEXT: usize = 1 << 20;

/// Reads the text if it is in this notation.
type Reader = fn(&str) -> Option<Result<Puzzle, ReadError>>;

/// The first to claim a text reads it.
const READERS: [Reader; 7] = [
    iss_read::link,
    forum::numbered_killer,
    solo::id,
    forum::pencil_marks,
    plain_grid,
    forum::short_killer,
    iss_read::text,
];

/// Reads a puzzle in any of the notations.
pub fn read(text: &str) -> Result<Puzzle, ReadError> {
    if text.len() > MAX_TEXT {
        return Err(ReadError::TooLong(MAX_TEXT));
    }
    READERS.iter().find_map(|reader| reader(text.trim())).unwrap_or(Err(ReadError::Unrecognised))
}

fn plain_grid(text: &str) -> Option<Result<Puzzle, ReadError>> {
    if text.contains('~') {
        return None;
    }
    let givens: Grid = text.parse().ok()?;
    // Beside dots, a 0 is a digit.
    if text.contains('0') && text.contains('.') {
        return Some(Err(ReadError::unknown_grid("with digits from 0")));
    }
    Some(Puzzle::with_givens(Layout::boxed(givens.size()), &givens, Vec::new()).map_err(Into::into))
}

impl FromStr for Puzzle {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        read(text)
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&iss_write::text(self))
    }
}
