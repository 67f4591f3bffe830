//! Writing rows in each format, and files that appear only when complete.

mod aligned;
mod csv;
mod ending;
mod file;
mod format;
mod guard;
mod parquet;
mod row_writer;
mod text_writer;
mod xlsx;

pub use self::parquet::ParquetWriter;
pub use ending::expect_ending;
pub use file::OutputFile;
pub use format::Format;
pub(crate) use guard::{guard_if_it_looks_guarded, unguard, unguard_inside};
pub use row_writer::{RowFile, RowWriter};
pub use text_writer::{Style, TextWriter};
pub use xlsx::XlsxWriter;
pub(crate) use xlsx::column_letters;
