//! A position and its solutions, as rows hold them.

use puzzledb_engine::queens::Position;

use crate::model::{Rows, Tabular};

/// The size of the paper's board.
pub const DEFAULT_SIZE: usize = 8;

impl Tabular for Position {
    const COLUMNS: &'static [&'static str] = &["n", "queens"];

    fn write(&self, row: &mut Rows) {
        row.push(self.size()).push_display(self);
    }
}

#[derive(Clone, Default)]
pub struct Answer {
    pub(super) count: Option<u64>,
    /// On an empty board, the count up to symmetry.
    pub(super) fundamental: Option<u64>,
    pub(super) solution: Option<String>,
    /// Every solution. On an empty board, each fundamental one has the size of its orbit.
    pub(super) list: Vec<(String, Option<usize>)>,
}

impl Tabular for Answer {
    const COLUMNS: &'static [&'static str] = &["solution_count", "fundamental_count", "solution"];

    fn write(&self, row: &mut Rows) {
        row.push(self.count).push(self.fundamental).push(self.solution.as_ref());
    }
}
