//! The game itself, which knows nothing of databases, files or pictures.

use std::sync::Arc;

use puzzledb_engine::Budget;

use super::generator::Generator;
use super::solver::{Plan, Solver};
use crate::model::{Choice, Error, Method, Options, Result, Rows, Tabular, fault, one_of};

/// A game: its puzzles and answers, and how to make and solve them.
///
/// An [`Error::input`](crate::model::Error::input) from a function here, or in a trait that builds on it,
/// is a fault of one puzzle or result, which the job reports and passes. Any other ends the job.
pub trait Game: Sized + Sync + 'static {
    const NAME: &'static str;

    /// The columns that `answer` prints, written by [`Self::print_answer`].
    const PRINTED_COLUMNS: &'static [&'static str] = Self::Answer::COLUMNS;

    /// Its columns are those of an export, which must import again.
    type Puzzle: Tabular + Clone + PartialEq + Send + Sync;
    type Answer: Tabular + Clone + Default + Send + Sync;
    /// What solving and judging need beside the puzzle, such as word lists. The default is what
    /// there is without a database.
    type Shared: Default + Send + Sync;
    type MethodName: Choice;
    type SolveOptions: Options;
    type Solver: Solver<Puzzle = Self::Puzzle, Answer = Self::Answer>;
    type GenerateOptions: Options;
    type Cost: Ord + Copy;

    fn solver(
        method: Self::MethodName,
        options: Self::SolveOptions,
        shared: &Arc<Self::Shared>,
    ) -> Result<Self::Solver>;

    /// The solver's options as results record them: a JSON object, with the defaults filled in.
    fn recorded_options(_solver: &Self::Solver) -> serde_json::Value {
        serde_json::json!({})
    }

    fn generator(
        options: Self::GenerateOptions,
        shared: &Arc<Self::Shared>,
    ) -> Result<Generator<Self::Puzzle>>;

    /// The value of an option for generating, with what a file holds in place of its name. Recipes keep
    /// this, so that they need no file.
    fn inline_file(_option: &str, value: &str, _read: ReadFile) -> Result<String> {
        Ok(value.to_owned())
    }

    /// For a game whose keys and tasks leave out offensive words, what makes them keep those.
    fn unfiltered(_shared: &Self::Shared) -> Option<Self::Shared> {
        None
    }

    /// Among answers of one status, the one of least cost is the best. There is no puzzle if it
    /// is ill-formed, or was too large to load.
    fn cost(puzzle: Option<&Self::Puzzle>, answer: &Self::Answer) -> Self::Cost;

    /// The memory that a puzzle takes, for games whose puzzles can be large.
    fn bytes(_puzzle: &Self::Puzzle) -> usize {
        0
    }

    fn print_answer(_puzzle: &Self::Puzzle, answer: &Self::Answer, row: &mut Rows) {
        answer.write(row);
    }
}

/// A puzzle that is being judged or printed, with what that work may draw on.
pub struct Case<'a, K: Game> {
    pub shared: &'a K::Shared,
    pub puzzle: &'a K::Puzzle,
    pub budget: &'a Budget,
}

/// Gives the text of the file at a path, if there is one.
pub type ReadFile<'a> = &'a dyn Fn(&str) -> Result<Option<String>>;

/// The solver that a plan asks for, and the method that its results are recorded under.
pub(crate) fn solver_of<K: Game>(
    plan: &Plan,
    shared: &Arc<K::Shared>,
) -> Result<(K::Solver, Method)> {
    let name = match &plan.method {
        Some(name) => K::MethodName::named(name)
            .ok_or_else(|| no_such_method(K::NAME, name, &K::MethodName::names()))?,
        None => K::MethodName::ALL[0],
    };
    let solver = K::solver(name, K::SolveOptions::read(&plan.flags)?, shared)?;
    let method = Method::new(name.name(), K::recorded_options(&solver));
    Ok((solver, method))
}

pub fn no_such_method(kind: &str, name: &str, known: &[&str]) -> Error {
    fault!(Usage, "{kind} has no method `{name}`; expected {}", one_of(known))
}
