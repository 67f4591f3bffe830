//! Reading puzzles from files as people save them.
//!
//! [`Input`] turns any file into lines, [`Header`] turns lines into records, [`Frame`] turns them into
//! the cells of a matrix, and each kind's [`Readable`] turns any of these into puzzles for a [`PuzzleSink`].

mod decode;
mod extra;
mod fields;
mod header;
mod input;
mod json;
mod json_tables;
mod lists;
mod matrix;
mod nested;
mod plain;
mod quoting;
mod readable;
mod sink;
mod source;
mod table;
mod totals;
mod typed;
mod unpack;

pub(crate) use extra::{extra_object, retyped_extra};
pub(crate) use fields::{Fields, delimiter_of};
pub(crate) use header::{Header, Heading, fold_name};
pub(crate) use input::{Input, Origin, is_aside, is_border, is_empty_row, size_line};
pub(crate) use json::json_members;
pub(crate) use lists::{Cells, matrices, one_matrix, opens_list, take_list};
pub(crate) use matrix::{Frame, Shape, is_missing, peek_rows, plain_number, split_row};
pub(crate) use nested::{FieldPath, descend, members};
pub(crate) use plain::{Holds, read_plain_table};
pub(crate) use readable::Readable;
pub use sink::Refusal;
pub(crate) use sink::{Batch, Event, Fingerprint, PuzzleSink, Remarks};
pub use source::{Delimiter, Encoding, Labels, ReadOptions, Source};
pub(crate) use table::Record;
pub(crate) use totals::is_total;
