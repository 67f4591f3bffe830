//! Opening a file, and taking off its container.

mod decoding;
mod parquet;
pub(crate) mod source;
mod unpack;
mod workbook;
