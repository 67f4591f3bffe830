//! Writing rows in each format, and files that appear only when complete.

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
pub(crate) use guard::{unguard, unguard_inside};
pub use row_writer::{RowFile, RowWriter};
pub use text_writer::{Style, TextWriter};
pub use xlsx::XlsxWriter;
