//! The reward for a reply to a task.

use puzzledb_engine::Budget;
use puzzledb_games::any::AnyShared;
use puzzledb_games::game::Verdict;
use puzzledb_games::model::Result;

use crate::jobs::Kind;

/// Rewards replies to one kind's tasks, with no database. Keep it for many: it loads a word list only once.
///
/// ```
/// use puzzledb::{Kind, Scorer};
///
/// let (scorer, puzzle) = (Scorer::new(Kind::named("queens")?), r#"{"n":4,"queens":"b1"}"#);
/// assert_eq!(scorer.reward(puzzle, None, "<answer>b1 d2 a3 c4</answer>")?, 1.0);
/// assert_eq!(scorer.reward(puzzle, None, "<answer>b1 d2 a3</answer>")?, 0.0);
/// assert!(scorer.partial().reward(puzzle, None, "<answer>b1 d2 a3</answer>")? > 0.5);
/// # Ok::<(), puzzledb::Error>(())
/// ```
#[derive(Clone)]
pub struct Scorer {
    kind: &'static Kind,
    shared: AnyShared,
    budget: Budget,
    is_partial: bool,
}

impl Scorer {
    /// It gives 1 for a correct final answer, and otherwise 0.
    pub fn new(kind: &'static Kind) -> Self {
        Self { kind, shared: kind.game.built_in(), budget: Budget::default(), is_partial: false }
    }

    /// The same, but any other answer gets its credit, which is at most 0.99.
    #[must_use]
    pub fn partial(self) -> Self {
        Self { is_partial: true, ..self }
    }

    /// The reward for a reply to the task that has this `puzzle`. Given the task's `answer` too, which it
    /// takes to be the best, it solves nothing. It fails only if one of those two is at fault.
    pub fn reward(&self, puzzle: &str, answer: Option<&str>, reply: &str) -> Result<f64> {
        let judged = self.kind.game.reward(&self.shared, (puzzle, answer), reply, &self.budget)?;
        let is_earned = self.is_partial || judged.verdict == Verdict::Correct;
        Ok(judged.credit.filter(|_| is_earned).unwrap_or(0.0))
    }
}
