//! The rows of a Parquet file.

mod arrow_schema;
mod column;
mod leaf;
mod pandas;
mod table;
mod value;

pub(super) use table::read_parquet;
