//! What a search has found, and the answer that it comes to.

use super::rules::{Grade, Grid};
use crate::Stop;

/// What a search found out about a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// A solution, or `None` when there is proved to be none. When there are several, the choice
    /// depends on the puzzle alone: not on its batch, the limit or the processor.
    pub solution: Option<Grid>,
    /// The number of solutions found.
    pub count: u64,
    /// Whether there are proved to be no others.
    pub count_is_exact: bool,
    /// The grade, when there is proved to be exactly one solution.
    pub grade: Option<Grade>,
    /// Set when the budget ran out after a solution was found and before the counting ended.
    pub cut_short: Option<Stop>,
}

/// A search's findings so far.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub first: Option<Grid>,
    pub count: u64,
    pub stop: Option<Stop>,
}

impl Tally {
    /// The answer of a search that has ended. `grade` is what singles made of the puzzle.
    pub fn answer(self, limit: u64, grade: Grade) -> Result<Answer, Stop> {
        if let (Some(stop), None) = (self.stop, &self.first) {
            return Err(stop);
        }
        let count_is_exact =
            grade != Grade::Hard || self.count < limit.max(1) && self.stop.is_none();
        Ok(Answer {
            solution: self.first,
            count: self.count,
            count_is_exact,
            grade: (count_is_exact && self.count == 1).then_some(grade),
            cut_short: self.stop,
        })
    }
}
