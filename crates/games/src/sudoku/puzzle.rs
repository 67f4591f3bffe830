//! A grid and its solutions, as rows hold them.

use puzzledb_engine::sudoku::{Grade, Grid, Order};

use super::count::Count;
use crate::model::{Rows, Tabular};

/// A grid, and the solution that its file gave, right or wrong.
#[derive(Clone, Debug, PartialEq)]
pub struct Puzzle {
    pub grid: Grid,
    pub(crate) given: Option<Grid>,
    /// Whether SQL has stored that solution in another spelling than ours, so that no result can share it.
    pub(super) is_given_respelt: bool,
}

impl Puzzle {
    #[inline]
    pub(super) fn new(grid: Grid, given: Option<Grid>) -> Self {
        Self { grid, given, is_given_respelt: false }
    }
}

impl From<Grid> for Puzzle {
    fn from(grid: Grid) -> Self {
        Self::new(grid, None)
    }
}

/// Whether `answer` holds each of the puzzle's givens.
pub(super) fn keeps_givens(givens: &[u8], answer: &[u8]) -> bool {
    givens.iter().zip(answer).all(|(&given, &found)| given == 0 || given == found)
}

impl Tabular for Puzzle {
    const COLUMNS: &'static [&'static str] = &["puzzle", "solution"];

    fn write(&self, row: &mut Rows) {
        // A large grid that lacks its greatest digit could be in hex, unless its blanks are zeros.
        if self.grid.order() > Order::CLASSIC && self.grid.to_string().parse::<Grid>().is_err() {
            row.push(&self.grid.to_string().replace('.', "0"));
        } else {
            push_grid(row, Some(&self.grid));
        }
        push_grid(row, self.given.as_ref());
    }
}

#[derive(Clone, Default)]
pub struct Answer {
    pub(super) solution: Option<Grid>,
    pub(super) count: Option<u64>,
    pub(super) count_is_exact: Option<bool>,
    pub(super) grade: Option<Grade>,
    pub(super) given_ok: Option<bool>,
    pub(super) states: Option<u64>,
    /// The solutions that were counted beside `solution`, as far as they are listed.
    pub(super) others: Vec<Grid>,
}

impl Answer {
    pub(super) fn counted(&self) -> Count {
        Count { number: self.count, is_exact: self.count_is_exact }
    }

    /// Pushes the columns that follow `solution`.
    pub(super) fn write_figures(&self, row: &mut Rows) {
        row.push(self.count).push(self.count_is_exact).push(self.grade.map(Grade::name));
        row.push(self.given_ok).push(self.states);
    }
}

impl Tabular for Answer {
    const COLUMNS: &'static [&'static str] =
        &["solution", "solution_count", "count_is_exact", "grade", "given_ok", "states"];

    fn write(&self, row: &mut Rows) {
        push_grid(row, self.solution.as_ref());
        self.write_figures(row);
    }
}

pub(super) const GRADES: [(&str, Grade); 3] =
    [("easy", Grade::Easy), ("medium", Grade::Medium), ("hard", Grade::Hard)];

/// Pushes a grid as it is stored, or NULL.
#[inline]
pub fn push_grid(row: &mut Rows, grid: Option<&Grid>) {
    match grid {
        Some(grid) => row.push_with(|out| grid.write_to(out)),
        None => row.push(None::<&str>),
    };
}

/// Such as `r2c7`, in a grid of this side.
pub(super) fn cell_name(cell: usize, side: usize) -> String {
    format!("r{}c{}", cell / side + 1, cell % side + 1)
}
