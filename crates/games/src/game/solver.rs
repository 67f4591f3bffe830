//! What the scheduler needs of anything that works on puzzles, and the user's say in how.

use std::time::{Duration, Instant};

use puzzledb_engine::{Budget, Stop};

use crate::model::{Outcome, Result};

/// How to solve. The default is each kind's default method, on every core, with no timeout.
#[derive(Clone, Debug, Default)]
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
    #[doc(hidden)]
    pub fn unlimited() -> Self {
        Self { memory: Some(isize::MAX as usize), ..Self::default() }
    }

    /// What one puzzle may use.
    #[doc(hidden)]
    pub fn budget(&self) -> Budget {
        self.limit(Budget::default())
    }

    /// `budget`, with the plan's timeout and memory.
    #[doc(hidden)]
    pub fn limit(&self, budget: Budget) -> Budget {
        let budget = self.memory.into_iter().fold(budget, Budget::with_memory);
        self.timeout.into_iter().fold(budget, Budget::with_timeout)
    }
}

/// A batch that has taken this long gives back the rest of its puzzles, to be shared out again.
const OVERDUE: Duration = Duration::from_millis(200);

/// A method with its options, ready to run on any thread.
pub trait Solver: Send + Sync {
    type Puzzle: Clone + Send + Sync;
    /// The default is the answer with nothing in it.
    type Answer: Default + Send;

    /// The fewest puzzles that keep [`Self::solve_front`] at full speed.
    fn least_batch(&self) -> usize {
        1
    }

    fn solve(&self, puzzle: &Self::Puzzle, budget: &Budget) -> Outcome<Self::Answer>;

    /// The memory that a puzzle takes, for kinds whose puzzles can be large.
    fn bytes(&self, _puzzle: &Self::Puzzle) -> usize {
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

    /// The outcomes of puzzles from the front of a batch, and the seconds that each took. It leaves the rest
    /// once the job is called off, or after [`OVERDUE`].
    fn solve_batch(
        &self,
        puzzles: &[Self::Puzzle],
        budget: &Budget,
    ) -> (Vec<Outcome<Self::Answer>>, Vec<f64>) {
        let (mut outcomes, mut seconds) = (Vec::with_capacity(puzzles.len()), Vec::new());
        let start = Instant::now();
        let mut last = start;
        while outcomes.len() < puzzles.len() && last - start < OVERDUE {
            let budget = budget.restarted();
            if budget.check() == Err(Stop::Cancelled) {
                break;
            }
            self.solve_front(&puzzles[outcomes.len()..], &budget, &mut outcomes);
            let now = Instant::now();
            let each = (now - last) / (outcomes.len() - seconds.len()) as u32;
            seconds.resize(outcomes.len(), each.as_nanos() as f64 / 1e9);
            last = now;
        }
        (outcomes, seconds)
    }

    /// The pieces of this job, if it is long enough to be worth cutting. It is asked of every
    /// puzzle on one thread, so saying no must be quick.
    fn split(&self, _puzzle: &Self::Puzzle) -> Option<Box<dyn Split<Self::Answer>>> {
        None
    }
}

/// A long job on one puzzle, cut into pieces that threads, runs and shards share out.
pub trait Split<A>: Send + Sync {
    /// Names the way of cutting. Under one name, a piece's number must always mean the same work.
    fn plan(&self) -> String;
    fn pieces(&self) -> usize;
    /// Does one piece, and gives its value as text to store.
    fn run(&self, piece: usize, budget: &Budget) -> Result<String, Stop>;
    /// The outcome, from the value of every piece in order.
    fn join(&self, values: &[String]) -> Result<Outcome<A>>;
}
