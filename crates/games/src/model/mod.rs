//! The words that every layer shares: errors, options, rows, outcomes and progress.

mod error;
mod language;
mod macros;
mod message;
mod monitor;
mod options;
mod outcome;
mod parallel;
mod row_sink;
mod rows;
mod summary;
pub mod text;
mod value;

pub use error::{Error, ErrorKind, Result, cell_name, fault_of};
pub(crate) use error::{column_letters, describe_place};
pub use language::Language;
pub use message::{Message, OPTION};
pub use monitor::{Monitor, Observer};
pub use options::{Choice, Flags, Job, OptionInfo, Options, parse_name};
pub(crate) use options::{Syntax, choice, options, parse_number};
pub use outcome::{Method, Outcome, Solved, Status, StatusCounts, Tally};
pub use parallel::{Emit, MAX_THREADS, in_order, thread_count};
pub use row_sink::{Column, ColumnType, RowBuffer, RowSink, Table};
pub(crate) use rows::Tabular;
pub use rows::{Digest, Row, Rows};
pub use summary::{Bar, Bars, Chart, MethodSummary, SetSummary};
pub(crate) use text::parse_size;
pub use text::{counted, grouped, is_unsafe, one_of, printable, quote, wrapped};
pub use value::{Value, ValueRef};

pub use crate::{bail, fault, values};
