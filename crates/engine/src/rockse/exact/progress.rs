//! The best path and the best bound so far.

use super::count::{PathCount, Rest, count};
use crate::rockse::held::JumpSets;
use crate::rockse::{Grid, Path, Solution};
use crate::{Budget, Stop};

/// What is known so far.
#[derive(Default)]
pub(super) struct Progress {
    pub(super) best: Option<Path>,
    pub(super) lower_bound: Option<i64>,
    pub(super) wants_count: bool,
    pub(super) path_count: Option<PathCount>,
}

impl Progress {
    pub(super) fn offer(&mut self, path: Option<Path>) {
        self.best = self.best.take().into_iter().chain(path).min_by_key(|path| path.weight);
    }

    pub(super) fn raise(&mut self, lower_bound: i64) {
        self.lower_bound = self.lower_bound.max(Some(lower_bound));
    }

    pub(super) fn is_proved(&self) -> bool {
        self.best.as_ref().is_some_and(|path| Some(path.weight) <= self.lower_bound)
    }

    /// Counts the lightest paths if that is wanted, once the search has run to its end.
    pub(super) fn count(&mut self, grid: &Grid, sets: &mut JumpSets, rest: Rest, budget: &Budget) {
        let best = self.best.as_ref().filter(|_| self.wants_count);
        self.path_count = best.map(|path| count(grid, sets, path.weight, rest, budget));
    }

    /// The result of a search that ran to its end, or was stopped.
    pub(super) fn solution(&mut self, ending: Result<(), Stop>) -> Solution {
        match ending {
            Err(stop) if !self.is_proved() => {
                Solution::Stopped { stop, best: self.best.take(), lower_bound: self.lower_bound }
            }
            _ => self.best.take().map_or(Solution::Unsolvable, Solution::Optimal),
        }
    }
}
