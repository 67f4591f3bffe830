//! A grid, and what solving one can give.

use std::collections::BTreeMap;

use crate::Stop;

/// A position `(i, j)`: row and column, from 0.
pub type Cell = (i64, i64);

/// A step `(di, dj)`.
pub type Jump = (i64, i64);

/// Why a grid is ill-formed, or a path illegal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Fault(pub(crate) String);

/// The most cells a grid may span, holes included.
pub const MAX_CELLS: usize = 1 << 24;

/// The greatest sum of absolute penalties. It leaves room to add two weights and an infinity.
pub(crate) const MAX_WEIGHT: i64 = 1_000_000_000_000_000_000;

/// What a step of a path takes, as an index and then as a cell.
pub(super) const BYTES_PER_STEP: usize = size_of::<usize>() + size_of::<Cell>();

/// Stands for a hole among penalties.
pub(super) const HOLE: i64 = i64::MAX;

/// A well-formed puzzle: penalties, default jumps and bonus cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    rows: usize,
    columns: usize,
    /// Row after row.
    pub(super) penalties: Vec<i64>,
    /// The sum of absolute penalties, which bounds the weight of any path that repeats no cell.
    pub(super) magnitude: i64,
    jumps: Vec<Jump>,
    bonus: BTreeMap<Cell, Vec<Jump>>,
}

impl Grid {
    /// A grid from its rows, where `None` is a hole.
    ///
    /// The goal is the greatest row and column that hold a cell, so rows and columns of nothing
    /// but holes are dropped from the bottom and the right.
    pub fn new(
        rows: &[Vec<Option<i64>>],
        jumps: Vec<Jump>,
        bonus: BTreeMap<Cell, Vec<Jump>>,
    ) -> Result<Self, Fault> {
        let width = rows.first().map_or(0, Vec::len);
        if let Some(i) = rows.iter().position(|row| row.len() != width) {
            let found = rows[i].len();
            return Err(Fault(format!(
                "ragged grid: row {i} has {found} cells, expected {width} as in row 0"
            )));
        }
        let cells = (0..).zip(rows).flat_map(|(i, row)| {
            (0..).zip(row).filter_map(move |(j, penalty)| Some(((i, j), (*penalty)?)))
        });
        Self::from_cells(cells, jumps, bonus)
    }

    /// A grid from its cells and their penalties, in any order.
    #[doc(hidden)]
    pub fn from_cells(
        cells: impl Iterator<Item = (Cell, i64)> + Clone,
        jumps: Vec<Jump>,
        bonus: BTreeMap<Cell, Vec<Jump>>,
    ) -> Result<Self, Fault> {
        let mut extent = Extent::default();
        cells.clone().try_for_each(|(cell, penalty)| extent.add(cell, penalty))?;
        let mut penalties = vec![HOLE; extent.rows * extent.columns];
        for ((i, j), penalty) in cells {
            penalties[i as usize * extent.columns + j as usize] = penalty;
        }
        Self::assemble(extent, penalties, jumps, bonus)
    }

    pub(super) fn assemble(
        Extent { rows, columns, magnitude }: Extent,
        penalties: Vec<i64>,
        jumps: Vec<Jump>,
        mut bonus: BTreeMap<Cell, Vec<Jump>>,
    ) -> Result<Self, Fault> {
        if rows == 0 {
            return Err(Fault("the grid has no cells".to_owned()));
        }
        for unlocked in bonus.values_mut() {
            unlocked.sort_unstable();
            unlocked.dedup();
        }
        let grid = Self { rows, columns, penalties, magnitude, jumps, bonus };
        check_jumps(&grid.jumps)?;
        for (&(i, j), unlocked) in &grid.bonus {
            if grid.index((i, j)).is_none() {
                return Err(Fault(format!(
                    "bonus ({i},{j}) is outside the grid, expected a cell from (0,0) to ({},{})",
                    rows - 1,
                    columns - 1
                )));
            }
            if grid.penalty((i, j)).is_none() {
                return Err(Fault(format!("bonus ({i},{j}) is on a hole, expected a cell")));
            }
            check_jumps(unlocked).map_err(|fault| Fault(format!("bonus ({i},{j}): {fault}")))?;
        }
        Ok(grid)
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The cell where paths end.
    pub fn goal(&self) -> Cell {
        self.cell(self.penalties.len() - 1)
    }

    /// The penalty of a cell, or `None` for a hole or a place outside the grid.
    pub fn penalty(&self, cell: Cell) -> Option<i64> {
        self.index(cell).map(|index| self.penalties[index]).filter(|&penalty| penalty != HOLE)
    }

    /// The default jumps.
    pub fn jumps(&self) -> &[Jump] {
        &self.jumps
    }

    /// The bonus cells and the jumps that each unlocks.
    pub fn bonus(&self) -> &BTreeMap<Cell, Vec<Jump>> {
        &self.bonus
    }

    /// The memory that it takes, roughly.
    #[doc(hidden)]
    pub fn bytes(&self) -> usize {
        size_of_val(&self.penalties[..]) + size_of_val(&self.jumps[..]) + 128 * self.bonus.len()
    }

    /// The default jumps, then every bonus cell's, repeats included.
    pub(super) fn all_jumps(&self) -> impl Iterator<Item = Jump> {
        self.jumps.iter().chain(self.bonus.values().flatten()).copied()
    }

    pub(super) fn index(&self, (i, j): Cell) -> Option<usize> {
        let inside = (i as u64) < self.rows as u64 && (j as u64) < self.columns as u64;
        inside.then(|| i as usize * self.columns + j as usize)
    }

    pub(super) fn cell(&self, index: usize) -> Cell {
        ((index / self.columns) as i64, (index % self.columns) as i64)
    }

    /// The index of the cell that `jump` lands on, if there is one.
    pub(super) fn landing(&self, (i, j): Cell, (di, dj): Jump) -> Option<usize> {
        self.index((i + di, j + dj)).filter(|&index| self.penalties[index] != HOLE)
    }

    /// The path through these cell indices.
    pub(super) fn path(&self, indices: &[usize]) -> Path {
        Path {
            weight: indices.iter().map(|&index| self.penalties[index]).sum(),
            cells: indices.iter().map(|&index| self.cell(index)).collect(),
        }
    }

    /// What the paper's methods answer without a search: the grid breaks condition (*), or has no start.
    pub(super) fn refusal(&self) -> Option<Solution> {
        let Some((di, dj)) = self.all_jumps().find(|&jump| !is_forward(jump)) else {
            return (self.penalties[0] == HOLE).then_some(Solution::Unsolvable);
        };
        Some(Solution::Unsupported(format!(
            "the jump ({di},{dj}) breaks condition (*), which this method needs; try `exact`"
        )))
    }
}

/// The rows, columns and sum of absolute penalties of the cells so far, each within its limit.
#[derive(Clone, Copy, Default)]
pub(super) struct Extent {
    pub(super) rows: usize,
    pub(super) columns: usize,
    magnitude: i64,
}

impl Extent {
    #[inline]
    pub(super) fn add(&mut self, (i, j): Cell, penalty: i64) -> Result<(), Fault> {
        if i < 0 || j < 0 {
            return Err(Fault(format!("found the cell ({i},{j}), expected coordinates from 0")));
        }
        let (rows, columns) =
            ((self.rows as u64).max(i as u64 + 1), (self.columns as u64).max(j as u64 + 1));
        if rows.saturating_mul(columns) > MAX_CELLS as u64 {
            return Err(Fault(format!(
                "the cell ({i},{j}) takes the grid past the limit of {MAX_CELLS} cells"
            )));
        }
        let magnitude = self.magnitude.saturating_add(penalty.saturating_abs());
        if magnitude > MAX_WEIGHT {
            return Err(Fault(format!(
                "weights could overflow: with {penalty} at ({i},{j}), the absolute penalties \
                 add up to more than 10^18"
            )));
        }
        *self = Self { rows: rows as usize, columns: columns as usize, magnitude };
        Ok(())
    }
}

/// Refuses the jump that goes nowhere, and jumps longer than any grid.
pub fn check_jumps(jumps: &[Jump]) -> Result<(), Fault> {
    for &(di, dj) in jumps {
        if (di, dj) == (0, 0) {
            return Err(Fault("found the jump (0,0), expected a jump that moves".to_owned()));
        }
        if di.unsigned_abs().max(dj.unsigned_abs()) > MAX_CELLS as u64 {
            return Err(Fault(format!(
                "found the jump ({di},{dj}), expected steps of at most {MAX_CELLS}"
            )));
        }
    }
    Ok(())
}

/// Condition (*).
pub(super) fn is_forward(jump: Jump) -> bool {
    jump > (0, 0)
}

/// A legal sequence of cells from the start.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Path {
    /// The cells, the start first.
    pub cells: Vec<Cell>,
    /// The sum of their penalties.
    pub weight: i64,
}

/// What a method makes of a grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solution {
    /// A path to the goal, proved lightest.
    Optimal(Path),
    /// A path to the goal, not proved lightest.
    Found(Path),
    /// No path reaches the goal.
    Unsolvable,
    /// The method's own rule stopped at the end of this path, short of the goal.
    Stuck(Path),
    /// The budget ran out.
    #[non_exhaustive]
    Stopped {
        /// What ran out.
        stop: Stop,
        /// The lightest path to the goal that was found.
        best: Option<Path>,
        /// No path to the goal is lighter than this.
        lower_bound: Option<i64>,
    },
    /// The method does not apply, for this reason.
    Unsupported(String),
}

impl From<Stop> for Solution {
    fn from(stop: Stop) -> Self {
        Self::Stopped { stop, best: None, lower_bound: None }
    }
}
