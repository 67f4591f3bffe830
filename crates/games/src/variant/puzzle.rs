//! A puzzle and its solution, as rows hold them.

use puzzledb_engine::sudoku::rating::Level;
use puzzledb_engine::variant::Grid;
pub use puzzledb_engine::variant::Puzzle;

use crate::model::{Rows, Tabular};
use crate::sudoku::Count;

impl Tabular for Puzzle {
    const COLUMNS: &'static [&'static str] = &["puzzle"];

    fn write(&self, row: &mut Rows) {
        row.push_display(self);
    }
}

#[derive(Clone, Default)]
pub struct Answer {
    pub(super) solution: Option<Grid>,
    /// `None` if the budget ran out between a first solution and a second.
    pub(super) count: Option<u64>,
    pub(super) count_is_exact: Option<bool>,
    /// Only a puzzle with one solution has one.
    pub(super) level: Option<Level>,
}

impl Answer {
    pub(super) fn counted(&self) -> Count {
        Count { number: self.count, is_exact: self.count_is_exact }
    }

    pub(super) fn is_unique(&self) -> bool {
        self.counted() == Count::ONE
    }
}

impl Tabular for Answer {
    const COLUMNS: &'static [&'static str] =
        &["solution", "solution_count", "count_is_exact", "level"];

    fn write(&self, row: &mut Rows) {
        row.push(self.solution.as_ref().map(Grid::to_string).as_ref());
        row.push(self.count).push(self.count_is_exact).push(self.level.map(Level::name));
    }
}
