//! A grid's level: how far the paper's greedy method must look ahead to find a lightest path.

use puzzledb_engine::rockse::{self, Grid, Recipe, Solution};
use puzzledb_engine::{Budget, Rng};

use crate::game::{Bands, Level, too_rare};
use crate::model::{Error, Result};

const HORIZONS: Bands = Bands([1, 2, 3, 5]);

/// How many cells are drawn in all before a level is given up.
const PATIENCE: usize = 1_000_000;

/// The side at which a level is common.
pub(super) fn usual_side(level: Level) -> usize {
    [4, 5, 6, 8, 10][level as usize]
}

/// `least` is the weight of a lightest path. `None` if the grid has a jump that greedy refuses.
pub(super) fn level(grid: &Grid, least: i64, budget: &Budget) -> Result<Option<Level>> {
    for horizon in 1..=HORIZONS.0[3] {
        match rockse::greedy(grid, horizon, budget) {
            Solution::Found(path) if path.weight == least => {
                return Ok(Some(HORIZONS.level(horizon)));
            }
            Solution::Unsupported(_) => return Ok(None),
            Solution::Stopped { stop, .. } => return Err(stop.into()),
            _ => {}
        }
    }
    Ok(Some(Level::Extreme))
}

/// The first grid of the recipe that has this level.
pub(super) fn draw(recipe: &Recipe, wanted: Level, rng: &mut Rng, budget: &Budget) -> Result<Grid> {
    let tries = (PATIENCE / recipe.rows.saturating_mul(recipe.columns).max(1)).max(10);
    for _ in 0..tries {
        let grid = recipe.grid(rng).map_err(Error::usage)?;
        if let Solution::Optimal(path) = rockse::exact(&grid, budget)
            && level(&grid, path.weight, budget)? == Some(wanted)
        {
            return Ok(grid);
        }
        budget.check()?;
    }
    Err(too_rare(wanted, tries, "size"))
}
