//! What a game fills in so that import, solve, export, show, check and verify work for it.

use std::borrow::Cow;
use std::ops::Range;

use super::Db;
use super::runs::Method;
use crate::draw::Ink;
use crate::draw::svg::Svg;
use crate::engine::{Budget, Rng, Stop};
use crate::error::{Error, Result};
use crate::flags::{Flag, Flags};
use crate::read::Readable;
use crate::rows::{Row, Rows};

/// What a method made of a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    Solved,
    Unsolvable,
    BestFound,
    Stuck,
    OutOfBudget,
    Unsupported,
}

impl Status {
    /// From the most informative to the least.
    pub(crate) const ALL: [Self; 6] = [
        Self::Solved,
        Self::Unsolvable,
        Self::BestFound,
        Self::Stuck,
        Self::OutOfBudget,
        Self::Unsupported,
    ];

    pub(crate) fn name(self) -> &'static str {
        ["solved", "unsolvable", "best_found", "stuck", "out_of_budget", "unsupported"]
            [self as usize]
    }

    pub(crate) fn parse(name: &str) -> Result<Self> {
        let status = Self::ALL.into_iter().find(|status| status.name() == name);
        status.ok_or_else(|| Error::input(format!("`{name}` is not a status")))
    }
}

/// A status, and the kind's own columns. The default answer is the one with nothing in it.
#[derive(Clone, Debug)]
pub(crate) struct Outcome<A> {
    pub(crate) status: Status,
    pub(crate) detail: Option<Cow<'static, str>>,
    pub(crate) answer: A,
    /// What cut the search short. A larger budget retries it, and a cancelled one is not stored.
    pub(crate) cut: Option<Stop>,
}

impl<A: Default> Outcome<A> {
    pub(crate) fn new(status: Status, answer: A) -> Self {
        Self { status, detail: None, answer, cut: None }
    }

    pub(crate) fn unsupported(reason: impl Into<Cow<'static, str>>) -> Self {
        Self::new(Status::Unsupported, A::default()).because(reason)
    }

    /// The budget ran out with no answer.
    pub(crate) fn stopped(stop: Stop) -> Self {
        Self::new(Status::OutOfBudget, A::default()).cut_by(stop)
    }

    pub(crate) fn because(self, detail: impl Into<Cow<'static, str>>) -> Self {
        Self { detail: Some(detail.into()), ..self }
    }

    pub(crate) fn cut_by(self, stop: Stop) -> Self {
        Self { cut: Some(stop), ..self.because(stop.to_string()) }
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

/// A puzzle, and perhaps its name.
pub(crate) type Named<P> = (Option<String>, P);

/// Makes the puzzles of a seed with these indices. Each must depend on its own index alone.
pub(crate) type Maker<P> =
    Box<dyn Fn(u64, Range<u64>, &Budget) -> Result<Vec<Named<P>>> + Send + Sync>;

pub(crate) struct Generator<P> {
    /// The set's usual name and its size, when the flags fix the puzzles and no seed is involved.
    pub(crate) fixed: Option<(String, u64)>,
    /// The most puzzles to ask for at once.
    pub(crate) batch: u64,
    pub(crate) make: Maker<P>,
}

impl<P> Generator<P> {
    /// Makes each puzzle alone, from its index and a stream seeded for it.
    pub(crate) fn each(
        make: impl Fn(&mut Rng, u64, &Budget) -> Result<Named<P>> + Send + Sync + 'static,
    ) -> Self {
        let make = move |seed, indices: Range<u64>, budget: &Budget| {
            indices.map(|index| make(&mut Rng::new(seed, index), index, budget)).collect()
        };
        Self { fixed: None, batch: 8, make: Box::new(make) }
    }
}

/// How long `check` may search when what it needs to know is not stored.
pub(crate) const CHECK_TIMEOUT: std::time::Duration = std::time::Duration::from_secs(10);

/// The judgement of a player's answer, in words.
pub(crate) enum Verdict {
    /// It cannot be bettered.
    Correct(String),
    /// It follows the rules, but is not the best or not known to be.
    Legal(String),
    /// Its first fault.
    Wrong(String),
}

/// Names and values, as in `horizon`, `2`.
pub(crate) type Pairs = &'static [(&'static str, &'static str)];

/// What `demo` does for a kind.
pub(crate) struct Demo {
    /// The text of the set `demo-KIND`, whose first puzzle is shown.
    pub(crate) set: &'static str,
    /// Methods to run after the default, with their flags.
    pub(crate) methods: &'static [(&'static str, Pairs)],
    /// Stored queries and their parameters. `$id` is the first puzzle and `$set` the set.
    pub(crate) queries: &'static [(&'static str, Pairs)],
}

/// A game. Its migration makes the tables `NAME_puzzle` and `NAME_outcome` and the view
/// `NAME_result`; see docs/architecture.md.
///
/// An [`Error::input`] from a function here is a fault of one puzzle or result, which the job
/// reports and passes. Any other error ends the job.
pub(crate) trait Kind: Sized + 'static {
    const NAME: &'static str;
    /// The default first.
    const METHODS: &'static [&'static str];
    const FLAGS: &'static [Flag];
    const DEMO: Demo;

    /// The fewest puzzles that keep [`Self::solve_front`] at full speed.
    const BATCH: usize = 1;

    /// The columns of `NAME_puzzle` that hold what [`Readable::write`] writes. A kind that has none
    /// keeps its puzzles in tables of its own, through [`Self::insert`] and [`Self::load`].
    const PUZZLE_COLUMNS: &'static [&'static str];
    /// The columns of `NAME_outcome` that hold what [`Self::write_answer`] writes.
    const ANSWER_COLUMNS: &'static [&'static str];
    /// The columns that `answer` prints, written by [`Self::print_answer`].
    const PRINTED_COLUMNS: &'static [&'static str] = Self::ANSWER_COLUMNS;
    /// The one of [`Self::ANSWER_COLUMNS`] that a report charts, and its values if they are words.
    const MEASURE: (&'static str, &'static [&'static str]) = (Self::ANSWER_COLUMNS[0], &[]);
    /// More tables about a puzzle, each with the column that holds its id. Their rows go when the
    /// puzzle does, and follow it into a shard.
    const PUZZLE_TABLES: &'static [(&'static str, &'static str)] = &[];
    /// More tables about an outcome, keyed by `id` and `method_id`, filled by [`Self::save_lists`].
    const ANSWER_TABLES: &'static [&'static str] = &[];
    /// Tables that solvers read, such as word lists. Shards get a copy, and results are dropped if
    /// a row of these changed while they were computed. Call [`Db::note_edit`] on changing one.
    const SHARED_TABLES: &'static [&'static str] = &[];

    type Puzzle: Readable + Clone + PartialEq + Send + Sync;
    type Answer: Default + Send;
    /// A method with its options, ready to run.
    type Solver: Send + Sync;
    /// What `check` and `verify` keep between puzzles.
    type Judge: Default;

    /// The puzzle with this id, whose row has these [`Self::PUZZLE_COLUMNS`].
    fn load(db: &Db, id: i64, row: Row) -> Result<Self::Puzzle>;

    /// Stores a puzzle in the kind's own tables, if it has no [`Self::PUZZLE_COLUMNS`].
    fn insert(_db: &Db, _id: i64, _name: Option<&str>, _puzzle: &Self::Puzzle) -> Result<()> {
        Ok(())
    }

    /// The id for such a puzzle, above `floor`: the one it `wanted` if that is free.
    fn choose_id(_db: &Db, _wanted: Option<i64>, _floor: i64, next: i64) -> Result<i64> {
        Ok(next)
    }

    /// Called before the puzzles that the query `ids` selects are removed.
    fn retire(_db: &Db, _ids: &str) -> Result<()> {
        Ok(())
    }

    /// A parameter of one of the kind's stored queries, in the form that its tables use.
    fn argument(_name: &str, value: &str) -> Result<String> {
        Ok(value.to_owned())
    }

    fn generator(flags: &Flags) -> Result<Generator<Self::Puzzle>>;

    /// Prepares one of [`Self::METHODS`]. `answer` has no database.
    fn solver(method: &str, flags: &Flags, db: Option<&Db>) -> Result<Self::Solver>;

    /// The solver's options as a JSON object, defaults filled in.
    fn options(solver: &Self::Solver) -> serde_json::Value;

    fn solve(
        solver: &Self::Solver,
        puzzle: &Self::Puzzle,
        budget: &Budget,
    ) -> Outcome<Self::Answer>;

    /// Pushes the outcomes of one or more puzzles from the front of `puzzles`, for solvers that are
    /// faster on several at once. They share the time taken equally. Return within about 0.1 s.
    fn solve_front(
        solver: &Self::Solver,
        puzzles: &[Self::Puzzle],
        budget: &Budget,
        outcomes: &mut Vec<Outcome<Self::Answer>>,
    ) {
        outcomes.push(Self::solve(solver, &puzzles[0], budget));
    }

    /// The pieces of this job, if it is long enough to be worth cutting. It is asked of every
    /// puzzle on one thread, so saying no must be quick.
    fn split(
        _solver: &Self::Solver,
        _puzzle: &Self::Puzzle,
    ) -> Option<Box<dyn Split<Self::Answer>>> {
        None
    }

    /// Among answers of one status, the least is the best.
    fn cost(puzzle: &Self::Puzzle, answer: &Self::Answer) -> (i64, i64);

    fn write_answer(answer: &Self::Answer, row: &mut Rows);

    /// Fills the [`Self::ANSWER_TABLES`].
    fn save_lists(_db: &Db, _id: i64, _method_id: i64, _answer: &Self::Answer) -> Result<()> {
        Ok(())
    }

    /// The answer whose row has these [`Self::ANSWER_COLUMNS`], with its lists.
    fn load_answer(db: &Db, id: i64, method_id: i64, row: Row) -> Result<Self::Answer>;

    fn print_answer(_puzzle: &Self::Puzzle, answer: &Self::Answer, row: &mut Rows) {
        Self::write_answer(answer, row);
    }

    /// Fails with an [`Error::input`] unless the outcome is legal and adds up. Uses no solver.
    fn verify(
        judge: &mut Self::Judge,
        db: &Db,
        puzzle: &Self::Puzzle,
        method: &Method,
        outcome: &Outcome<Self::Answer>,
    ) -> Result<()>;

    /// What the kind's flags for `verify` find wrong with the puzzle itself.
    fn audit(_puzzle: &Self::Puzzle, _flags: &Flags) -> Result<()> {
        Ok(())
    }

    /// Judges a player's answer. `best` is the best outcome stored, if there is one.
    fn check(
        judge: &mut Self::Judge,
        db: &Db,
        puzzle: &Self::Puzzle,
        best: Option<&Outcome<Self::Answer>>,
        answer: &str,
    ) -> Result<Verdict>;

    /// The puzzle, with its answer if there is one, as lines for a terminal.
    fn draw(
        puzzle: &Self::Puzzle,
        answer: Option<&Self::Answer>,
        flags: &Flags,
        ink: Ink,
    ) -> Result<String>;

    /// The same as a picture.
    fn picture(puzzle: &Self::Puzzle, answer: Option<&Self::Answer>, flags: &Flags) -> Result<Svg>;
}
