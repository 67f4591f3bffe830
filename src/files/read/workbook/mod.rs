//! The rows of one sheet of an xlsx or ods workbook.

mod book;
mod ods;
mod sheet;
mod xlsx;

pub(super) use book::read_workbook;
