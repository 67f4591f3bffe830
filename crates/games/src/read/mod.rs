//! Reading puzzles from files as people save them.
//!
//! [`Input`] turns any file into lines, and each kind's [`Readable`] has a table of the layouts that those
//! come in. A layout turns them into puzzles for a [`PuzzleSink`]: through a [`Header`] if they are records,
//! and through [`read_boards`] if they are the rows of boards.

mod boards;
mod cell;
mod content;
mod decode;
mod entries;
mod guard;
mod input;
mod labels;
mod layout;
mod lists;
mod matrix;
mod notation;
mod objects;
mod options;
mod sink;
mod table;
mod text_lines;
mod typed;
mod typed_lines;

pub(crate) use boards::{are_rows_next, read_boards};
pub use cell::is_missing;
pub(crate) use cell::{Shape, Split, plain_number};
pub use content::{Area, Batches, Bytes, Content, Extent};
pub(crate) use entries::{Adopt, Entries, Entry};
pub use guard::guard;
pub use input::{Input, Open, Origin, is_empty_row};
pub(crate) use input::{
    is_aside, is_border, is_date, over_limit, rough_fields, size_line, split_numbered,
    starts_with_error,
};
pub(crate) use labels::{are_lettered, cells_or};
pub use layout::LayoutInfo;
pub(crate) use layout::{Columns, Fit, Layout, PuzzleLayout, Readable, Reading, read_all};
pub(crate) use lists::{one_matrix, opens_list};
pub(crate) use matrix::Frame;
pub use matrix::split_row;
pub(crate) use notation::{Board, Ending, Looks, Notation, Text};
pub(crate) use objects::{column_keys, objects, row_keys};
pub use options::{Delimiter, Encoding, Labels, ReadOptions};
pub(crate) use sink::PuzzleSink;
pub use sink::{Batch, Delivery, Event, Recipient, Refusal, Remarks};
pub use table::extra::{DOTTED, Marks, extra_object, retyped_extra};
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
