//! The steps of the paper: neighbours, binary search and paths.

use std::cmp::Ordering;
use std::ops::ControlFlow;

use puzzledb_engine::boggle::{Board, Cell, Lexicon, bisect};
use puzzledb_engine::literal::json_pairs;

use super::setup::Setup;
use crate::model::{Error, Result, bail, fault, quote};

/// Reads `2,3`, `2 3` or `(2,3)` as a cell that has a tile.
pub fn parse_cell(text: &str, board: &Board) -> Result<Cell> {
    let numbers = text.split([' ', ',', '(', ')', '[', ']']).filter(|part| !part.is_empty());
    let [Ok(row), Ok(column)] = numbers.map(str::parse).collect::<Vec<_>>()[..] else {
        bail!("found {}, expected a cell such as 2,3", quote(text));
    };
    let last = (board.rows() - 1, board.columns() - 1);
    match board.tile((row, column)) {
        Some(_) => Ok((row, column)),
        None if row <= last.0 && column <= last.1 => {
            Err(fault!("the cell {row},{column} is blocked"))
        }
        None => {
            Err(fault!("found {row},{column}, expected a cell from 0,0 to {},{}", last.0, last.1))
        }
    }
}

/// A board of these rows and columns whose letters do not matter.
pub fn blank_board((rows, columns): (usize, usize)) -> Result<Board> {
    Board::check_size(rows, columns).map_err(Error::usage)?;
    vec!["a".repeat(columns); rows].join("/").parse().map_err(Error::usage)
}

/// A binary search for a word in a sorted list.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Lookup {
    /// The word, as the list would spell it.
    pub word: String,
    /// Whether the list has it.
    pub found: bool,
    /// Whether some word of the list begins so.
    pub is_prefix: bool,
    /// The comparisons that were made.
    pub probes: Vec<Probe>,
}

/// One comparison of a binary search. Places in the list count from 0.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Probe {
    /// The first place that the word could still have.
    pub first: usize,
    /// The last.
    pub last: usize,
    /// The place that is looked at.
    pub middle: usize,
    /// The word there.
    pub middle_word: String,
    /// Where the word sought is: `before`, `found` or `after`.
    pub word_is: &'static str,
}

/// Looks for a word as the paper does.
pub fn lookup(lexicon: &Lexicon, word: &str) -> Result<Lookup> {
    let word = lexicon
        .fold(word)
        .map_err(|flaw| fault!("{} has {flaw}, which no word has", quote(word)))?;
    let (list, mut probes) = (lexicon.words(), Vec::new());
    let found = bisect::lookup(list, &word, |range, middle| {
        let word_is = match word.cmp(&list[middle]) {
            Ordering::Less => "before",
            Ordering::Equal => "found",
            Ordering::Greater => "after",
        };
        let (first, last, middle_word) = (range.start, range.end - 1, list[middle].clone());
        probes.push(Probe { first, last, middle, middle_word, word_is });
    });
    Ok(Lookup { found: found.is_ok(), is_prefix: bisect::is_prefix(list, &word), word, probes })
}

/// Which paths of a board to walk. The default is those that begin a word.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct PathOptions {
    /// Only those from this cell.
    pub from: Option<Cell>,
    /// Every path, whether or not a word begins so.
    pub all: bool,
    /// Only those of at most this many cells.
    pub max_length: Option<usize>,
}

impl Setup {
    /// Shows `visit` the letters and cells of each path, and returns how many there are of each length:
    /// none of length 0, so many of length 1, and so on.
    pub fn paths(
        &self,
        options: &PathOptions,
        mut visit: impl FnMut(&str, &[Cell]) -> Result<()>,
    ) -> Result<Vec<u64>> {
        let (board, list) = (&self.board, self.lexicon.words());
        let mut counts = vec![0; board.cells().count() + 1];
        for start in board.cells().filter(|&cell| options.from.is_none_or(|from| from == cell)) {
            let search = bisect::paths(board, start, self.lexicon.qu(), |path, letters| {
                if !options.all && !bisect::is_prefix(list, letters) {
                    return ControlFlow::Continue(false);
                }
                counts[path.len()] += 1;
                match visit(letters, path) {
                    Ok(()) => ControlFlow::Continue(
                        options.max_length.is_none_or(|most| path.len() < most),
                    ),
                    Err(error) => ControlFlow::Break(error),
                }
            });
            search.break_value().map_or(Ok(()), Err)?;
        }
        Ok(counts)
    }
}

/// A path as the view `boggle_word` has it: `[[0,0],[0,1]]`.
pub fn write_path(path: &[Cell]) -> String {
    json_pairs(path)
}
