//! Reading puzzles from files as people save them.
//!
//! [`Input`] turns any file into lines, [`Header`] turns lines into records, and each kind's
//! [`Readable`] turns either into puzzles for a [`PuzzleSink`].

mod decode;
mod extra;
mod fields;
mod header;
mod input;
mod json;
mod readable;
mod sink;
mod source;
mod table;

pub(crate) use extra::mended_extra;
pub(crate) use fields::Fields;
pub(crate) use header::{Header, Heading, first_delimiter, fold_name};
pub(crate) use input::{Input, Origin, is_empty_row};
pub(crate) use json::json_members;
pub(crate) use readable::Readable;
pub use sink::Refusal;
pub(crate) use sink::{Event, Fingerprint, PuzzleSink, Remarks};
pub use source::{Delimiter, Encoding, ReadOptions, Source};
pub(crate) use table::Record;
