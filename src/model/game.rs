//! The game itself, which knows nothing of databases, files or pictures.

use super::error::Result;
use super::generator::Generator;
use super::options::{Choice, Options};
use super::rows::{Rows, Tabular};
use super::solver::Solver;

/// A game: its puzzles and answers, and how to make and solve them.
///
/// An [`Error::input`](super::Error::input) from a function here, or in a trait that builds on it,
/// is a fault of one puzzle or result, which the job reports and passes. Any other ends the job.
pub(crate) trait Game: Sized + 'static {
    const NAME: &'static str;

    /// The columns that `answer` prints, written by [`Self::print_answer`].
    const PRINTED_COLUMNS: &'static [&'static str] = Self::Answer::COLUMNS;

    /// Its columns are those of an export, which must import again.
    type Puzzle: Tabular + Clone + PartialEq + Send + Sync;
    type Answer: Tabular + Default + Send;
    /// What solving and judging need beside the puzzle, such as word lists. The default is what
    /// there is without a database.
    type Shared: Default + Sync;
    type MethodName: Choice;
    type SolveOptions: Options;
    type Solver: Solver<Puzzle = Self::Puzzle, Answer = Self::Answer>;
    type GenerateOptions: Options;
    type Cost: Ord + Copy;

    fn solver(
        method: Self::MethodName,
        options: Self::SolveOptions,
        shared: Self::Shared,
    ) -> Result<Self::Solver>;

    /// The solver's options as results record them: a JSON object, with the defaults filled in.
    fn recorded_options(_solver: &Self::Solver) -> serde_json::Value {
        serde_json::json!({})
    }

    fn generator(options: Self::GenerateOptions) -> Result<Generator<Self::Puzzle>>;

    /// Among answers of one status, the one of least cost is the best. There is no puzzle if it
    /// is ill-formed, or was too large to load.
    fn cost(puzzle: Option<&Self::Puzzle>, answer: &Self::Answer) -> Self::Cost;

    fn print_answer(_puzzle: &Self::Puzzle, answer: &Self::Answer, row: &mut Rows) {
        answer.write(row);
    }
}
