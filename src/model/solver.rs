//! What the scheduler needs of anything that works on puzzles, and the user's say in how.

use std::time::Duration;

use super::error::Result;
use super::outcome::Outcome;
use crate::engine::{Budget, Stop};

/// How to solve. The default is each kind's default method, on every core, with no timeout.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Plan {
    /// The method, instead of each kind's default.
    pub method: Option<String>,
    /// The method's own options, by name: `("horizon", "3")`.
    pub flags: Vec<(String, String)>,
    /// The number of threads.
    pub threads: Option<usize>,
    /// The most time for one puzzle.
    pub timeout: Option<Duration>,
    /// The most bytes of memory for one puzzle, instead of 2 GB.
    pub memory: Option<usize>,
    /// Whether to take puzzles that already have a result. A better stored answer is kept.
    pub again: bool,
}

impl Plan {
    /// A plan that takes every puzzle that any budget has cut short.
    pub(crate) fn unlimited() -> Self {
        Self { memory: Some(isize::MAX as usize), ..Self::default() }
    }

    /// What one puzzle may use.
    pub(crate) fn budget(&self) -> Budget {
        self.limit(Budget::default())
    }

    /// `budget`, with the plan's timeout and memory.
    pub(crate) fn limit(&self, budget: Budget) -> Budget {
        let budget = self.memory.into_iter().fold(budget, Budget::with_memory);
        self.timeout.into_iter().fold(budget, Budget::with_timeout)
    }
}

/// A method with its options, ready to run on any thread.
pub(crate) trait Solver: Send + Sync {
    type Puzzle: Clone + Send + Sync;
    /// The default is the answer with nothing in it.
    type Answer: Default + Send;

    /// The fewest puzzles that keep [`Self::solve_front`] at full speed.
    const BATCH: usize = 1;

    fn solve(&self, puzzle: &Self::Puzzle, budget: &Budget) -> Outcome<Self::Answer>;

    /// The memory that a puzzle takes, for kinds whose puzzles can be large.
    fn bytes(_puzzle: &Self::Puzzle) -> usize {
        0
    }

    /// Pushes the outcomes of one or more puzzles from the front of `puzzles`, for solvers that are
    /// faster on several at once. They share the time taken equally. Return within about 0.1 s.
    fn solve_front(
        &self,
        puzzles: &[Self::Puzzle],
        budget: &Budget,
        outcomes: &mut Vec<Outcome<Self::Answer>>,
    ) {
        outcomes.push(self.solve(&puzzles[0], budget));
    }

    /// The pieces of this job, if it is long enough to be worth cutting. It is asked of every
    /// puzzle on one thread, so saying no must be quick.
    fn split(&self, _puzzle: &Self::Puzzle) -> Option<Box<dyn Split<Self::Answer>>> {
        None
    }
}

/// A long job on one puzzle, cut into pieces that threads, runs and shards share out.
pub(crate) trait Split<A>: Send + Sync {
    /// Names the way of cutting. Under one name, a piece's number must always mean the same work.
    fn plan(&self) -> String;
    fn pieces(&self) -> usize;
    /// Does one piece, and gives its value as text to store.
    fn run(&self, piece: usize, budget: &Budget) -> Result<String, Stop>;
    /// The outcome, from the value of every piece in order.
    fn join(&self, values: &[String]) -> Result<Outcome<A>>;
}
