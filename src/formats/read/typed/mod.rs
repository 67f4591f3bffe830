//! Files of typed cells: Parquet and workbooks.
//!
//! Each becomes the CSV that its own program would save, so whatever reads CSV reads them too, with the same
//! headers, titles, matrices and faults.

mod parquet;
mod parquet_column;
mod parquet_value;
mod sheet_rows;
mod transcript;
mod workbook;

pub(super) use self::parquet::read_parquet;
pub(super) use self::workbook::read_workbook;
