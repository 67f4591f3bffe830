//! Facts that are worked out from a puzzle and kept beside it, such as its canonical form.

use crate::model::{Outcome, Plan, Result, Solver};
use crate::store::{Db, Scope, Tables};

/// A [`Solver`] whose answers go into a table of their own rather than into the results.
///
/// List that table in [`Tables::PUZZLE_TABLES`] and [`Tables::FACTS`], and have the puzzle's triggers
/// delete from it.
pub(crate) trait Derivation: Solver {
    type Kind: Tables<Puzzle = Self::Puzzle>;

    /// What progress calls the job.
    const STAGE: &'static str;

    /// The part of a scope that lacks the fact.
    fn pending(&self, scope: &Scope, plan: &Plan) -> Scope;

    /// Stores what was found about the puzzles with these ids, which are in order. It is called in a transaction.
    fn save<'a>(
        &self,
        db: &Db,
        facts: impl Iterator<Item = (i64, &'a Outcome<Self::Answer>)>,
        plan: &Plan,
    ) -> Result<()>
    where
        Self::Answer: 'a;
}
