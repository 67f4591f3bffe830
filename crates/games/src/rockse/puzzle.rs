//! A grid and a path, as rows hold them.

use puzzledb_engine::literal;
use puzzledb_engine::rockse::{Cell, Grid, Path, notation};

use crate::model::{Rows, Tabular};

/// A grid, and the `code_saut` of each default jump if its file gave them.
#[derive(Clone, Debug, PartialEq)]
pub struct Puzzle {
    pub grid: Grid,
    pub codes: Vec<String>,
}

impl From<Grid> for Puzzle {
    fn from(grid: Grid) -> Self {
        Self { grid, codes: Vec::new() }
    }
}

impl Tabular for Puzzle {
    const COLUMNS: &'static [&'static str] = &["grid", "jumps", "bonus"];

    fn write(&self, row: &mut Rows) {
        for text in &notation::write(&self.grid) {
            row.push(text);
        }
    }
}

#[derive(Clone, Default)]
pub struct Answer {
    pub(super) weight: Option<i64>,
    pub(super) lower_bound: Option<i64>,
    pub(super) path: Option<Vec<Cell>>,
    /// How many paths are lightest; or at least, unless the count is exact.
    pub(super) optimal_paths: Option<u64>,
    pub(super) count_is_exact: Option<bool>,
}

impl Answer {
    pub(super) fn new(path: Option<Path>, lower_bound: Option<i64>) -> Self {
        let (weight, path) = path.map(|path| (path.weight, path.cells)).unzip();
        Self { weight, lower_bound, path, ..Self::default() }
    }

    pub(super) fn cells(answer: Option<&Self>) -> &[Cell] {
        answer.and_then(|answer| answer.path.as_deref()).unwrap_or_default()
    }
}

impl Tabular for Answer {
    const COLUMNS: &'static [&'static str] =
        &["weight", "lower_bound", "path", "optimal_paths", "count_is_exact"];

    fn write(&self, row: &mut Rows) {
        let path = self.path.as_deref().map(literal::json_pairs);
        row.push(self.weight).push(self.lower_bound).push(path.as_ref());
        row.push(self.optimal_paths).push(self.count_is_exact);
    }
}

/// Every cell of a grid in reading order, holes included.
pub(super) fn places(grid: &Grid) -> impl Iterator<Item = Cell> + Clone + use<> {
    let (last_i, last_j) = grid.goal();
    (0..=last_i).flat_map(move |i| (0..=last_j).map(move |j| (i, j)))
}

/// The cells that are not holes, with their penalties.
pub(super) fn cells(grid: &Grid) -> impl Iterator<Item = (Cell, i64)> + Clone {
    places(grid).filter_map(|cell| Some((cell, grid.penalty(cell)?)))
}
