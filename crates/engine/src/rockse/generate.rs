//! Random grids.

use std::collections::BTreeMap;

use super::rules::{MAX_CELLS, is_forward};
use super::{Fault, Grid, Jump};
use crate::Rng;

/// What a random grid is made of. Penalties are uniform in -9..=9.
#[derive(Clone, Debug)]
pub struct Recipe {
    /// The number of rows.
    pub rows: usize,
    /// The number of columns.
    pub columns: usize,
    /// The default jumps.
    pub jumps: Vec<Jump>,
    /// How many cells unlock one or two more forward jumps.
    pub bonus_cells: usize,
    /// The most rows or columns that an unlocked jump spans.
    pub reach: i64,
    /// The chance that a cell other than the start, the goal or a bonus cell is a hole.
    pub holes: f64,
}

impl Recipe {
    /// A square grid without holes, whose default jumps are `(0,1)`, `(1,-1)`, `(1,1)` and `(1,0)`.
    pub fn square(size: usize, bonus_cells: usize, reach: i64) -> Self {
        let jumps = vec![(0, 1), (1, -1), (1, 1), (1, 0)];
        Self { rows: size, columns: size, jumps, bonus_cells, reach, holes: 0.0 }
    }

    /// Draws a grid.
    pub fn grid(&self, rng: &mut Rng) -> Result<Grid, Fault> {
        let (rows, columns, reach) = (self.rows, self.columns, self.reach);
        let cells = rows.saturating_mul(columns);
        if !(1..=MAX_CELLS).contains(&cells) {
            return Err(Fault(format!("found {rows}x{columns}, expected 1 to {MAX_CELLS} cells")));
        }
        if self.bonus_cells > cells {
            return Err(Fault(format!("{} bonus cells exceed {cells} cells", self.bonus_cells)));
        }
        let unlockable: Vec<Jump> = (0..=reach)
            .flat_map(|di| (-reach..=reach).map(move |dj| (di, dj)))
            .filter(|jump| is_forward(*jump) && !self.jumps.contains(jump))
            .collect();
        if unlockable.is_empty() && self.bonus_cells > 0 {
            return Err(Fault(format!("a reach of {reach} leaves no jump to unlock")));
        }
        let mut bonus = BTreeMap::new();
        while bonus.len() < self.bonus_cells {
            let cell = (rng.below(rows) as i64, rng.below(columns) as i64);
            let count = 1 + rng.below(2);
            let jumps = (0..count).map(|_| unlockable[rng.below(unlockable.len())]).collect();
            bonus.insert(cell, jumps);
        }
        let penalties = (0..cells).filter_map(|index| {
            let cell = ((index / columns) as i64, (index % columns) as i64);
            let (penalty, hole) = (rng.below(19) as i64 - 9, rng.unit() < self.holes);
            let kept = !hole || index == 0 || index == cells - 1 || bonus.contains_key(&cell);
            kept.then_some((cell, penalty))
        });
        let penalties: Vec<_> = penalties.collect();
        Grid::from_cells(penalties.iter().copied(), self.jumps.clone(), bonus)
    }
}
