//! Questions 8 and 9: play the lightest short run, and repeat.

use super::exhaustive::{Runs, lightest_runs, longest_path};
use super::held::DEFAULTS;
use super::{Cell, Grid, Solution};
use crate::{Budget, Stop};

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

/// Up to `most` of the paths that greedy plays under any way of breaking ties, which the paper leaves
/// open. One that ends short of the goal is stuck. The grid must meet condition (*), and have a start.
pub fn greedy_paths(
    grid: &Grid,
    horizon: usize,
    most: usize,
    budget: &Budget,
) -> Result<Vec<Vec<Cell>>, Stop> {
    let (mut paths, mut open) = (Vec::new(), vec![vec![(0, 0)]]);
    while let Some(path) = open.pop().filter(|_| paths.len() < most) {
        budget.check()?;
        let runs = lightest_runs(grid, &path, horizon, most, budget)?;
        if runs.iter().all(Vec::is_empty) {
            paths.push(path);
        } else {
            open.extend(runs.iter().rev().map(|run| [&path[..], run].concat()));
        }
    }
    Ok(paths)
}
