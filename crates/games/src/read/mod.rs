//! Reading puzzles from files as people save them.
//!
//! [`Input`] turns any file into lines, [`Header`] turns lines into records, [`Frame`] turns them into
//! the cells of a matrix, and each kind's [`Readable`] turns any of these into puzzles for a [`PuzzleSink`].

mod content;
mod decode;
mod guard;
mod input;
mod lists;
mod matrix;
mod options;
mod readable;
mod sink;
mod table;
mod text_lines;
mod typed;
mod typed_lines;

pub use content::{Area, Batches, Bytes, Content, Extent};
pub use guard::guard;
pub use input::{Input, Open, Origin, is_empty_row};
pub(crate) use input::{is_aside, is_border, over_limit, rough_fields, size_line};
pub(crate) use lists::{Cells, matrices, one_matrix, opens_list, take_list};
pub(crate) use matrix::{Frame, Shape, peek_rows, plain_number};
pub use matrix::{is_missing, split_row};
pub use options::{Delimiter, Encoding, Labels, ReadOptions};
pub(crate) use readable::Readable;
pub(crate) use sink::PuzzleSink;
pub use sink::{Batch, Delivery, Event, Recipient, Refusal, Remarks};
pub use table::extra::{extra_object, retyped_extra};
pub(crate) use table::fields::Fields;
pub use table::fields::delimiter_of;
pub use table::header::{Header, Heading, fold_name};
pub use table::json::json_members;
pub use table::nested::{FieldPath, descend, members};
pub(crate) use table::plain::read_column;
pub use table::plain::{Holds, read_plain_table};
pub use table::records::Record;
pub(crate) use table::totals::is_total;
pub use text_lines::{MAX_RECORD, too_long};
pub use typed::{Field, FieldType, OwnedField, TypedRows};
