//! Questions 8 and 9: play the lightest short run, and repeat.

use super::exhaustive::{Runs, longest_path};
use super::held::DEFAULTS;
use super::{Grid, Solution};
use crate::engine::Budget;

/// Question 9, `trouve_glouton`: looks `horizon` jumps ahead (at least one) and plays them all.
///
/// Among equally light runs it plays the one with the smallest jumps first.
pub fn greedy(grid: &Grid, horizon: usize, budget: &Budget) -> Solution {
    if let Some(refusal) = grid.refusal() {
        return refusal;
    }
    let mut search = Runs::new(grid);
    let mut path = vec![0];
    let mut held = search.sets.after(DEFAULTS, 0);
    while path.last() != Some(&longest_path(grid)) {
        match search.play_best(&mut path, held, horizon.max(1), budget) {
            Ok(Some(now_held)) => held = now_held,
            Ok(None) => return Solution::Stuck(grid.path(&path)),
            Err(stop) => return stop.into(),
        }
    }
    Solution::Found(grid.path(&path))
}
