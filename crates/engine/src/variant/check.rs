//! Judging a grid. This shares no code with the solver.

use std::fmt;

use super::board::Board;
use super::grid::{Cell, Grid, Size};
use super::layout::Layout;
use super::puzzle::Puzzle;
use super::rule::Rule;
use super::rules::definition;

/// A house of the layout. Each counts from 0, and is shown counting from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum House {
    /// A row.
    Row(usize),
    /// A column.
    Column(usize),
    /// A box, in reading order.
    Box(usize),
    /// A jigsaw region, in the order of their first cells.
    Region(usize),
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, index) = match *self {
            Self::Row(index) => ("row", index),
            Self::Column(index) => ("column", index),
            Self::Box(index) => ("box", index),
            Self::Region(index) => ("region", index),
        };
        write!(f, "{name} {}", index + 1)
    }
}

/// Why a grid is no solution.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The grid is not of the puzzle's size, which is the second.
    #[error("the grid is {0}, and the puzzle {1}")]
    Size(Size, Size),
    /// A cell is blank.
    #[error("{0} is blank")]
    Blank(Cell),
    /// A cell's digit is not its given, or is not among its pencil marks.
    #[error("{0} may not be {1}")]
    Given(Cell, u8),
    /// A house holds a digit twice.
    #[error("{0} repeats {1}")]
    Repeat(House, u8),
    /// A rule is broken.
    #[error("the {0} is broken")]
    Rule(Rule),
}

/// Whether `grid` is a solution of `puzzle`, and if not the first thing wrong with it.
pub fn check(puzzle: &Puzzle, grid: &Grid) -> Result<(), Fault> {
    check_so_far(puzzle, grid)?;
    match grid.digits().iter().position(|&digit| digit == 0) {
        Some(index) => Err(Fault::Blank(grid.size().cell(index))),
        None => Ok(()),
    }
}

/// Like [`check`], but allows blanks. It finds what is plainly broken already, so a grid that passes
/// may still have no way to be finished.
pub fn check_so_far(puzzle: &Puzzle, grid: &Grid) -> Result<(), Fault> {
    let size = puzzle.size();
    if grid.size() != size {
        return Err(Fault::Size(grid.size(), size));
    }
    for ((cell, &digit), marks) in size.cells().zip(grid.digits()).zip(puzzle.marks()) {
        if digit > 0 && marks >> (digit - 1) & 1 == 0 {
            return Err(Fault::Given(cell, digit));
        }
    }
    let board = Board { layout: puzzle.layout(), rules: puzzle.rules(), digits: grid.digits() };
    for (house, cells) in houses(puzzle.layout()) {
        if let Some(digit) = board.repeat(&cells) {
            return Err(Fault::Repeat(house, digit as u8));
        }
    }
    let broken = puzzle.rules().iter().find(|rule| !(definition(rule.kind).holds)(rule, &board));
    broken.map_or(Ok(()), |rule| Err(Fault::Rule(rule.clone())))
}

/// Each house of `layout`, with its cells.
pub(super) fn houses(layout: &Layout) -> Vec<(House, Vec<Cell>)> {
    let size = layout.size();
    let rows = (0..size.side()).map(|row| (House::Row(row), size.row(row)));
    let columns = (0..size.side()).map(|column| (House::Column(column), size.column(column)));
    let boxes = (0..).map(House::Box).zip(layout.boxes());
    let regions = (0..).map(House::Region).zip(layout.regions().to_vec());
    rows.chain(columns).chain(boxes).chain(regions).collect()
}
