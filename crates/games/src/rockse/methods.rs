//! Judging an answer as what the paper's searches return, however they break ties.

use puzzledb_engine::Budget;
use puzzledb_engine::rockse::{self, Cell, Grid, check_start, greedy_paths, lightest_runs};

use super::paper::found::{Found, Reply};
use crate::game::Judgement;
use crate::model::{Result, counted, fault};

/// How many ways of breaking ties are tried for one that gets stuck.
const MOST_TIES: usize = 1000;

/// Fails unless the paper's methods apply.
pub(super) fn expect_forward(grid: &Grid) -> Result<()> {
    match backward_jump(grid) {
        Some((di, dj)) => {
            Err(fault!("the jump ({di},{dj}) breaks condition (*), which the paper's methods need"))
        }
        None => Ok(()),
    }
}

/// Question 4: the first jump that breaks condition (*), if any does.
pub fn backward_jump(grid: &Grid) -> Option<rockse::Jump> {
    grid.jumps().iter().chain(grid.bonus().values().flatten()).copied().find(|&jump| jump <= (0, 0))
}

/// Why a path cannot have the weight that its player gives it.
pub(super) fn misweighed(weight: i64, claimed: Option<i64>) -> Option<Judgement> {
    let claimed = claimed.filter(|&claimed| claimed != weight)?;
    Some(Judgement::wrong(format!("the path weighs {weight}, not {claimed}")))
}

/// `exhaustive` plays one lightest run, and `greedy` as many as it takes.
pub struct Search<'a> {
    pub(super) grid: &'a Grid,
    pub(super) horizon: usize,
    pub(super) is_greedy: bool,
    pub(super) budget: &'a Budget,
}

impl Search<'_> {
    pub(super) fn judge(&self, answer: &str) -> Result<Judgement> {
        expect_forward(self.grid)?;
        let name = if self.is_greedy { "greedy" } else { "exhaustive" };
        let method = format!("{name} with horizon {}", self.horizon);
        let (path, claimed) = match Reply::parse(self.grid, answer) {
            Ok(Reply::Path(path, claimed)) => (path, claimed),
            Ok(Reply::NoPath) => {
                let all = self.results(MOST_TIES)?;
                return Ok(match all.iter().any(|found| found.weight.is_none()) {
                    true => Judgement::correct(format!("{method} finds no path")),
                    false => Judgement::wrong(format!("{method} gives {}", all[0])),
                });
            }
            Ok(Reply::Weight(_)) => {
                return Ok(Judgement::malformed(format!(
                    "found a weight alone, expected the path of {method}"
                )));
            }
            Err(fault) => return Ok(Judgement::malformed(fault)),
        };
        let weight = match check_start(self.grid, &path) {
            Ok(weight) => weight,
            Err(fault) => return Ok(Judgement::wrong(fault.to_string())),
        };
        Ok(match self.first_fault(&path)? {
            Some(fault) => {
                Judgement::wrong(format!("{fault}; {method} gives {}", self.results(1)?[0]))
            }
            None => misweighed(weight, claimed).unwrap_or_else(|| {
                Judgement::correct(format!("weight {weight}, as {method} gives"))
            }),
        })
    }

    /// From 1 to `most` of the results that the method can have. Ours is the first.
    #[doc(hidden)]
    pub fn results(&self, most: usize) -> Result<Vec<Found>> {
        let &Self { grid, horizon, budget, .. } = self;
        let paths = match self.is_greedy {
            _ if grid.penalty((0, 0)).is_none() => Vec::new(),
            true => greedy_paths(grid, horizon, most, budget)?,
            false => {
                let runs = lightest_runs(grid, &[(0, 0)], horizon, most, budget)?;
                runs.iter().map(|run| [&[(0, 0)], &run[..]].concat()).collect()
            }
        };
        let found = |path: Vec<Cell>| match self.is_greedy && path.last() != Some(&grid.goal()) {
            true => Found::default(),
            false => Found::new(grid, path),
        };
        Ok(if paths.is_empty() {
            vec![Found::default()]
        } else {
            paths.into_iter().map(found).collect()
        })
    }

    /// Holds each run of a legal path to the lightest that there is from where it starts.
    fn first_fault(&self, path: &[Cell]) -> Result<Option<String>> {
        let (grid, jumps) = (self.grid, path.len() - 1);
        let is_arrived = path[jumps] == grid.goal();
        if !is_arrived && (self.is_greedy || jumps < self.horizon) {
            return Ok(Some(format!("the path stops at ({},{})", path[jumps].0, path[jumps].1)));
        }
        if !self.is_greedy && jumps > self.horizon {
            return Ok(Some(format!("the path has {}", counted(jumps, "jump"))));
        }
        for start in (0..jumps).step_by(self.horizon) {
            let (before, after) = path.split_at(start + 1);
            let own = rockse::weight(grid, &after[..after.len().min(self.horizon)]);
            let best = lightest_runs(grid, before, self.horizon, 1, self.budget)?;
            if best.first().is_some_and(|run| rockse::weight(grid, run) < own) {
                let (i, j) = path[start];
                return Ok(Some(format!("the run from ({i},{j}) is not the lightest")));
            }
        }
        Ok(None)
    }
}
