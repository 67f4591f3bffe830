//! Question 14 as the paper writes it, with both of its tables kept whole.

use super::dp::possible_jumps;
use super::{Cell, Grid, Jump};
use crate::{Budget, Pace, Stop};

/// `poids_opt` and `saut_opt` at one cell and mask. There is no weight if no path reaches the goal, and
/// no jump either then or on the goal.
pub(crate) type Entry = (Option<i64>, Option<Jump>);

/// An entry for each mask and cell.
pub struct Tables {
    columns: usize,
    layers: Vec<Vec<Entry>>,
}

impl Tables {
    /// The grid must meet condition (*). Of equally good jumps, the smallest is kept.
    #[doc(hidden)]
    pub fn fill(grid: &Grid, budget: &Budget) -> Result<Self, Stop> {
        let (cells, pace) = (grid.penalties.len(), Pace::new(budget));
        let codes = 1usize.checked_shl(grid.bonus().len() as u32).ok_or(Stop::Memory)?;
        budget.fits(codes.saturating_mul(size_of::<Entry>() * (cells + 1)))?;
        let mut layers = vec![vec![(None, None); cells]; codes];
        // A mask's code is less than that of any mask that includes it.
        for code in (0..codes).rev() {
            let jumps = possible_jumps(grid, code);
            for index in (0..cells).rev() {
                pace.spend(1 + jumps.len())?;
                let cell = grid.cell(index);
                let Some(penalty) = grid.penalty(cell) else { continue };
                let with_own = code | bit_of(grid, cell);
                let ways = jumps
                    .iter()
                    .filter_map(|&jump| Some((layers[code][grid.landing(cell, jump)?].0?, jump)));
                layers[code][index] = match ways.min() {
                    _ if with_own != code => layers[with_own][index],
                    _ if cell == grid.goal() => (Some(penalty), None),
                    Some((weight, jump)) => (Some(penalty + weight), Some(jump)),
                    None => (None, None),
                };
            }
        }
        Ok(Self { columns: grid.columns(), layers })
    }

    #[doc(hidden)]
    pub fn codes(&self) -> usize {
        self.layers.len()
    }

    #[doc(hidden)]
    pub fn at(&self, (i, j): Cell, code: usize) -> Entry {
        self.layers[code][i as usize * self.columns + j as usize]
    }

    /// Question 15: each cell of the best path, with the code that the path arrives with.
    #[doc(hidden)]
    pub fn follow(&self, grid: &Grid) -> Vec<(Cell, usize)> {
        let next = |&(cell @ (i, j), code): &(Cell, usize)| {
            let (di, dj) = self.at(cell, code).1?;
            Some(((i + di, j + dj), code | bit_of(grid, cell)))
        };
        std::iter::successors(self.at((0, 0), 0).0.map(|_| ((0, 0), 0)), next).collect()
    }
}

/// Bonus cells are numbered in reading order.
fn bit_of(grid: &Grid, cell: Cell) -> usize {
    grid.bonus().keys().position(|&bonus| bonus == cell).map_or(0, |rank| 1 << rank)
}
