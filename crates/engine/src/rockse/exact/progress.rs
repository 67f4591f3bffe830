//! The best path and the best bound so far.

use crate::Stop;
use crate::rockse::{Path, Solution};

/// What is known so far.
#[derive(Default)]
pub(super) struct Progress {
    pub(super) best: Option<Path>,
    pub(super) lower_bound: Option<i64>,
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

    /// The result of a search that ran to its end, or was stopped.
    pub(super) fn into_solution(self, ending: Result<(), Stop>) -> Solution {
        match ending {
            Err(stop) if !self.is_proved() => {
                Solution::Stopped { stop, best: self.best, lower_bound: self.lower_bound }
            }
            _ => self.best.map_or(Solution::Unsolvable, Solution::Optimal),
        }
    }
}
