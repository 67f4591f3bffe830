//! Files of typed cells: Parquet and workbooks.
//!
//! Each becomes the CSV that its own program would save, so whatever reads CSV reads them too, with the same
//! headers, titles, matrices and faults.

pub(crate) mod parquet;
mod parquet_column;
mod parquet_value;
mod sheet_rows;
mod transcript;
pub(crate) mod workbook;
