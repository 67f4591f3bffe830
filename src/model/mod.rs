//! The words that every layer shares: errors, options, rows, outcomes, verdicts and progress.

mod claim;
mod error;
mod game;
mod generator;
mod judge;
mod language;
mod message;
mod monitor;
mod options;
mod outcome;
mod parallel;
mod row_sink;
mod rows;
mod solver;
mod summary;
pub mod text;
mod value;

pub(crate) use claim::{Claim, Claims, Quantity, Relation, Ruling, Trial};
pub use error::{Error, ErrorKind, Result};
pub(crate) use error::{describe_place, fault_of};
pub(crate) use game::Game;
pub use generator::fresh_seed;
pub(crate) use generator::{Generator, Named};
pub use judge::Verdict;
pub(crate) use judge::{CHECK_TIMEOUT, Judge, Judgement, share};
pub use language::Language;
pub use message::Message;
pub(crate) use message::OPTION;
pub use monitor::{Monitor, Observer};
pub(crate) use options::{
    Choice, Flags, Options, Syntax, choice, options, parse_name, parse_number,
};
pub use options::{Job, OptionInfo};
pub(crate) use outcome::Outcome;
pub use outcome::{Method, Solved, Status, StatusCounts, Tally};
pub use parallel::MAX_THREADS;
pub(crate) use parallel::{Emit, in_order, thread_count};
pub use row_sink::{Column, ColumnType, RowBuffer, RowSink, Table};
pub(crate) use rows::{Digest, Tabular};
pub use rows::{Row, Rows};
pub use solver::Plan;
pub(crate) use solver::{Solver, Split};
pub use summary::{Bar, Chart, SetSummary};
pub(crate) use summary::{Bars, MethodSummary};
pub(crate) use text::{counted, is_unsafe, one_of, parse_size, printable, quote, wrapped};
pub use value::{Value, ValueRef};
