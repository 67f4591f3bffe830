//! What a solver found about a batch of puzzles.

use crate::model::{Outcome, Solver};

/// Outcomes in order of id, with the puzzles that they are about.
///
/// They are held in columns, as a worker leaves them. Both are large, and moving them from one
/// core's cache to another's costs more than solving an easy puzzle.
pub(super) struct Findings<S: Solver> {
    pub(super) ids: Vec<i64>,
    /// Empty if they could not be loaded.
    pub(super) puzzles: Vec<S::Puzzle>,
    pub(super) outcomes: Vec<Outcome<S::Answer>>,
    pub(super) seconds: Vec<f64>,
}

impl<S: Solver> Findings<S> {
    pub(super) fn one(
        id: i64,
        puzzle: Option<S::Puzzle>,
        outcome: Outcome<S::Answer>,
        seconds: f64,
    ) -> Self {
        let puzzles = Vec::from_iter(puzzle);
        Self { ids: vec![id], puzzles, outcomes: vec![outcome], seconds: vec![seconds] }
    }

    pub(super) fn len(&self) -> usize {
        self.ids.len()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.ids.is_empty()
    }

    /// Drops those that are not marked as `kept`.
    pub(super) fn retain(&mut self, kept: &[bool]) {
        fn retain<T>(column: &mut Vec<T>, kept: &[bool]) {
            let mut kept = kept.iter();
            column.retain(|_| kept.next() == Some(&true));
        }
        retain(&mut self.ids, kept);
        retain(&mut self.puzzles, kept);
        retain(&mut self.outcomes, kept);
        retain(&mut self.seconds, kept);
    }

    /// Each outcome with its puzzle's id.
    pub(super) fn into_outcomes(self) -> impl Iterator<Item = (i64, Outcome<S::Answer>)> {
        self.ids.into_iter().zip(self.outcomes)
    }

    /// The same, lent.
    pub(super) fn each(&self) -> impl Iterator<Item = (i64, &Outcome<S::Answer>)> {
        self.ids.iter().copied().zip(&self.outcomes)
    }
}
