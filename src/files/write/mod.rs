//! Writing rows in each format, and files that appear only when complete.

mod aligned;
mod csv;
pub(crate) mod ending;
pub(crate) mod file;
pub(crate) mod format;
pub(super) mod markdown;
pub(crate) mod parquet;
pub(crate) mod row_writer;
pub(crate) mod text_writer;
pub(crate) mod xlsx;
