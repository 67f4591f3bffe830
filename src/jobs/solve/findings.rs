//! What a solver found about a batch of puzzles.

use puzzledb_games::any::{AnyAnswer, AnyPuzzle};
use puzzledb_games::model::Outcome;

/// Outcomes in order of id, with the puzzles that they are about.
pub(crate) struct Findings<P = AnyPuzzle, A = AnyAnswer> {
    pub(crate) ids: Vec<i64>,
    /// Empty if they could not be loaded.
    pub(crate) puzzles: Vec<P>,
    pub(crate) outcomes: Vec<Outcome<A>>,
    pub(super) seconds: Vec<f64>,
}

impl<P, A> Findings<P, A> {
    pub(super) fn one(id: i64, puzzle: Option<P>, outcome: Outcome<A>, seconds: f64) -> Self {
        let puzzles = Vec::from_iter(puzzle);
        Self { ids: vec![id], puzzles, outcomes: vec![outcome], seconds: vec![seconds] }
    }

    pub(crate) fn len(&self) -> usize {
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
    pub(crate) fn into_outcomes(self) -> impl Iterator<Item = (i64, Outcome<A>)> {
        self.ids.into_iter().zip(self.outcomes)
    }
}
