//! How a game writes its boards, a row at a time.

use std::borrow::Cow;
use std::fmt::Display;

use super::cell::{Shape, Split};
use super::input::{is_aside, is_border};
use super::layout::{Readable, Reading};
use super::lists::opens_list;
use super::matrix::{Frame, split_row};
use crate::model::{Error, Result, counted, quote};

/// How much of a board's text is kept, to show if it is refused.
const MAX_RAW: usize = 1 << 20;

/// Where a board ends.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ending {
    /// Once it is square.
    Square,
    /// At a blank line.
    Paragraph,
    /// With the file.
    File,
}

/// What a line says of the layout of its file.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Looks {
    /// It is a row of a board, and no puzzle.
    Row,
    /// It is a whole puzzle, and no row.
    Puzzle,
    Either,
    Neither,
}

/// A file in a notation.
pub(crate) type Text<'a, 'b, N> = Reading<'a, 'b, <N as Notation>::Puzzle>;

/// What is a game's own in its boards. What stands around them is the same for every game.
pub(crate) trait Notation: Sized {
    type Puzzle: Readable;
    type Cell;
    const ENDING: Ending;
    const SHAPE: Shape;
    const MAX_CELLS: usize;

    fn new(file: &mut Text<Self>) -> Result<Self>;

    /// Whether a line with no labels is meant as a row, even if it is spoilt.
    fn is_row(line: &str) -> bool;

    /// The cells of such a line, in a file whose fields end at `delimiter`.
    fn split(line: &str, delimiter: Option<u8>) -> Split<'_> {
        split_row(line, delimiter)
    }

    /// How many cells each row should have, going by the first.
    fn side(cells: &[Cow<str>]) -> usize {
        cells.len()
    }

    fn cell(text: &str) -> Result<Self::Cell, String>;

    /// Makes a puzzle of rows that are sound.
    fn puzzle(&mut self, board: &mut Board<Self>, file: &mut Text<Self>) -> Result<Self::Puzzle>;

    fn is_comment(line: &str) -> bool {
        is_aside(line) && !Self::is_row(line)
    }

    fn is_border(&self, line: &str) -> bool {
        is_border(line)
    }

    fn opens_list(line: &str) -> bool {
        opens_list(line)
    }

    /// The puzzle, if one item of a list is meant as a whole one.
    fn whole(&mut self, _item: &str, _file: &Text<Self>) -> Option<Result<Self::Puzzle>> {
        None
    }

    /// Sees the next line between boards, and says whether it has dealt with it.
    fn claims(&mut self, line: &str, file: &mut Text<Self>) -> Result<bool>;
}

/// The rows of one puzzle, as they come.
pub(crate) struct Board<N: Notation> {
    pub(crate) line: u64,
    pub(crate) rows: Vec<Vec<N::Cell>>,
    /// Its first lines. There are none for rows in a list, or under a header.
    pub(crate) bare: Vec<String>,
    /// How many rows stand above each gap, and above each empty row.
    pub(crate) gaps: Vec<usize>,
    /// Whether a line above it gives its size.
    pub(crate) is_sized: bool,
    /// Its rows as they are written, and the borders among them.
    pub(crate) raw: String,
    /// The line of labels above it.
    pub(crate) header: Option<String>,
    /// How many rows it has, bad ones included, and how many cells each should have.
    pub(super) height: usize,
    pub(super) side: usize,
    /// Whether its blanks are empty fields, so that an empty row is one of its rows.
    pub(super) is_sparse: bool,
    pub(super) fault: Option<(u64, Error)>,
}

impl<N: Notation> Default for Board<N> {
    fn default() -> Self {
        let (line, rows, bare, gaps, is_sized, raw, header, height, side, is_sparse, fault) =
            Default::default();
        Self { line, rows, bare, gaps, is_sized, raw, header, height, side, is_sparse, fault }
    }
}

impl<N: Notation> Board<N> {
    /// Adds the cells that `text` has inside its `frame`.
    pub(super) fn add(&mut self, line: u64, text: &str, cells: &[Cow<str>], frame: &Frame) {
        if self.height == 0 {
            (self.line, self.side, self.header) = (line, N::side(cells), frame.header.clone());
        }
        self.height += 1;
        self.is_sparse |= cells.iter().any(|cell| cell.is_empty());
        self.add_raw(text);
        if N::ENDING == Ending::Paragraph {
            self.side = self.side.min(N::side(cells)).max(1);
        }
        let (found, side) = (cells.len(), self.side);
        if found != side && N::ENDING != Ending::Paragraph {
            let (found, text) = (counted(found, "cell"), quote(text));
            self.spoil(line, format!("ragged grid: found {found} in {text}, expected {side}"));
        }
        let cell = |(cell, at): (&Cow<str>, _)| {
            N::cell(cell).map_err(|it| Error::input(it).in_column(at, None))
        };
        match cells.iter().zip(frame.left + 1..).map(cell).collect() {
            Ok(row) => self.rows.push(row),
            Err(fault) => _ = self.fault.get_or_insert((line, fault)),
        }
    }

    pub(super) fn add_raw(&mut self, line: &str) {
        if self.height > 0 && self.raw.len() < MAX_RAW {
            self.raw.extend([line, "\n"]);
        }
    }

    /// Has it refused, if it is not already.
    pub(super) fn spoil(&mut self, line: u64, fault: impl Display) {
        self.fault.get_or_insert_with(|| (line, Error::input(fault)));
    }

    /// Whether a gap leaves it open: it is double-spaced, or has ended a band of a square.
    pub(super) fn goes_on(&self) -> bool {
        let is_double_spaced = self.gaps.first() == Some(&1);
        let ends_band = N::ENDING == Ending::Square
            && self.height.is_multiple_of(if self.side == 10 { 2 } else { self.side.isqrt() });
        N::ENDING == Ending::File || self.height < self.side && (is_double_spaced || ends_band)
    }
}
