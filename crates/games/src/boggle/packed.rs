//! A board's words as one JSON object, which is a third the size of a row for each word.
//!
//! Each key is a word, and its value has a character for each cell of the path: `A` for the first
//! cell of the board, `B` for the next, and so on along the rows. The view `boggle_word` unpacks it.

use std::collections::BTreeMap;

use puzzledb_engine::boggle::{Board, Found};

use crate::model::{Error, Result};

const FIRST_CELL: u32 = 'A' as u32;

#[derive(Clone)]
pub(super) struct Packed {
    /// The number of columns of the board.
    pub(super) width: usize,
    pub(super) text: String,
}

impl Packed {
    pub(super) fn new(board: &Board, words: &[Found]) -> Self {
        let mut text = String::from("{");
        for Found { word, path } in words {
            text.extend([if text.len() > 1 { ",\"" } else { "\"" }, word, "\":\""]);
            for &(row, column) in path {
                match char::from_u32(FIRST_CELL + (row * board.columns() + column) as u32) {
                    Some('\\') => text.push_str("\\\\"),
                    cell => text.extend(cell),
                }
            }
            text.push('"');
        }
        Self { width: board.columns(), text: text + "}" }
    }

    pub(super) fn unpack(&self) -> Result<Vec<Found>> {
        let words: BTreeMap<String, String> = serde_json::from_str(&self.text)
            .map_err(|fault| Error::input(fault).within("the stored words"))?;
        let cell = |cell: char| {
            let index = u32::from(cell).wrapping_sub(FIRST_CELL) as usize;
            (index / self.width.max(1), index % self.width.max(1))
        };
        Ok(words
            .into_iter()
            .map(|(word, path)| Found::new(word, path.chars().map(cell).collect()))
            .collect())
    }
}
