//! A grid's level: how far the paper's greedy method must look ahead to find a lightest path.

use puzzledb_engine::Budget;
use puzzledb_engine::rockse::{self, Grid, Solution};

use crate::game::{Bands, Level};
use crate::model::Result;

const HORIZONS: Bands = Bands([1, 2, 3, 5]);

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
