//! Rows to an Excel workbook as they come, by `rust_xlsxwriter`.

use std::io::{self, Write};

use crossbeam_channel::{Receiver, Sender};
use puzzledb_games::model::{
    Column, ColumnType, Error, Result, RowSink, Rows, ValueRef, fault, quote,
};
use rust_xlsxwriter::{DocProperties, ExcelDateTime, Format as CellFormat, Workbook, XlsxError};

use super::format::Format;

/// What Excel can open.
const MAX_ROWS: u32 = 1 << 20;
const MAX_COLUMNS: usize = 1 << 14;
const MAX_TEXT: usize = 32_767;

/// Excel keeps 15 digits of a number.
const MAX_INTEGER: u64 = 999_999_999_999_999;

/// The [`RowSink`] of Excel's workbooks. It takes one result, and the file is complete when that ends.
///
/// Text is never a number or a formula there, and an integer too long for Excel becomes text. More rows
/// or longer text than Excel can open is an error.
pub struct XlsxWriter<W> {
    out: W,
    sheet: Option<Sheet>,
    has_begun: bool,
}

impl<W> XlsxWriter<W> {
    /// Writes to `out`.
    pub fn new(out: W) -> Self {
        Self { out, sheet: None, has_begun: false }
    }

    /// Gives back what it writes to.
    pub fn into_inner(self) -> W {
        self.out
    }
}

impl<W: Write> RowSink for XlsxWriter<W> {
    fn begin(&mut self, columns: &[Column]) -> Result<()> {
        if std::mem::replace(&mut self.has_begun, true) {
            return Err(Format::Xlsx.second_result());
        }
        if columns.len() > MAX_COLUMNS {
            return Err(too_much(format!("a sheet holds at most {MAX_COLUMNS} columns")));
        }
        let sheet = self.sheet.insert(Sheet::new(columns).map_err(failure)?);
        sheet.row(&mut columns.iter().map(|column| ValueRef::Text(&column.name)))
    }

    fn write(&mut self, rows: &Rows) -> Result<()> {
        let Some(sheet) = &mut self.sheet else { return Ok(()) };
        rows.iter().try_for_each(|row| sheet.row(&mut row.numeric_values()))?;
        Ok(sheet.zipped.try_iter().try_for_each(|bytes| self.out.write_all(&bytes))?)
    }

    fn end(&mut self) -> Result<()> {
        let Some(mut sheet) = self.sheet.take() else { return Ok(()) };
        sheet.workbook.save_to_writer_finish().map_err(failure)?;
        sheet.zipped.try_iter().try_for_each(|bytes| self.out.write_all(&bytes))?;
        Ok(self.out.flush()?)
    }
}

/// Stands between the archive and the output, since an archive that is dropped completes itself, and a
/// job that fails must not leave what looks like a whole workbook.
struct Outlet(Sender<Vec<u8>>);

impl Write for Outlet {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.send(bytes.to_vec()).ok();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct Sheet {
    workbook: Workbook,
    zipped: Receiver<Vec<u8>>,
    columns: Vec<Column>,
    /// The number format Text, with which a cell stays text when it is edited.
    text_format: CellFormat,
    rows: u32,
}

fn too_much(what: impl std::fmt::Display) -> Error {
    fault!("{what}; write .parquet or .csv instead")
}

fn failure(error: XlsxError) -> Error {
    match error {
        // An `Outlet` never fails, so the archive is full. Some readers lack the extension for larger ones.
        XlsxError::IoError(_) => too_much("a sheet holds at most 4 GiB"),
        other => io::Error::other(other.to_string()).into(),
    }
}

impl Sheet {
    fn new(columns: &[Column]) -> Result<Self, XlsxError> {
        let (sender, zipped) = crossbeam_channel::unbounded();
        let (mut workbook, text_format) = (Workbook::new(), CellFormat::new().set_num_format("@"));
        // With a fixed date, the same rows give the same bytes.
        let date = ExcelDateTime::from_ymd(1980, 1, 1)?;
        workbook.set_properties(&DocProperties::new().set_creation_datetime(&date));
        workbook.set_zip_compression_level(2).save_to_writer_start(Outlet(sender))?;
        let sheet = workbook.add_worksheet_with_streaming()?.set_freeze_panes(1, 0)?;
        for (column, at) in columns.iter().zip(0..) {
            sheet.set_column_width(at, 16)?;
            if column.declared == ColumnType::Text {
                sheet.set_column_format(at, &text_format)?;
            }
        }
        Ok(Self { workbook, zipped, columns: columns.to_vec(), text_format, rows: 0 })
    }

    fn row(&mut self, values: &mut dyn Iterator<Item = ValueRef>) -> Result<()> {
        let (sheet, row) = (&mut self.workbook.worksheets_mut()[0], self.rows);
        if row == MAX_ROWS {
            let most = MAX_ROWS - 1;
            return Err(too_much(format!("a sheet holds at most {most} rows under its header")));
        }
        self.rows += 1;
        for ((value, column), at) in values.zip(&self.columns).zip(0..) {
            let number = match value {
                ValueRef::Null => continue,
                ValueRef::Integer(whole) if whole.unsigned_abs() <= MAX_INTEGER => {
                    Some(whole as f64)
                }
                ValueRef::Real(real) if real.is_finite() => Some(real),
                _ => None,
            };
            let written = match number {
                Some(number) => sheet.write_number(row, at, number),
                // A cell takes its column's format, which is much faster than giving it one.
                None if column.declared == ColumnType::Text => {
                    sheet.write_string(row, at, value.to_string())
                }
                None => {
                    sheet.write_string_with_format(row, at, value.to_string(), &self.text_format)
                }
            };
            written.map_err(|error| match error {
                XlsxError::MaxStringLengthExceeded => too_much(format!(
                    "row {row} has {} characters in the column {}, and a cell holds at most {MAX_TEXT}",
                    value.to_string().encode_utf16().count(),
                    quote(&column.name)
                )),
                other => failure(other),
            })?;
        }
        Ok(())
    }
}
