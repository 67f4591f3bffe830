//! Rows to an Excel workbook, as they come.

use std::fmt::Write as _;
use std::io::{self, Write};

use crossbeam_channel::{Receiver, Sender};
use zip::ZipWriter;
use zip::write::{SimpleFileOptions, StreamWriter};

use super::format::Format;
use crate::model::{Column, Error, Result, RowSink, Rows, ValueRef, quote};

/// What Excel can open.
const MAX_ROWS: u32 = 1 << 20;
const MAX_COLUMNS: usize = 1 << 14;
const MAX_TEXT: usize = 32_767;

/// Excel keeps 15 digits of a number.
const MAX_INTEGER: u64 = 999_999_999_999_999;

/// The largest part of a zip archive without the extension that some readers of workbooks lack.
const MAX_SHEET_BYTES: u64 = u32::MAX as u64;

const DECLARATION: &str = r#"<?xml version="1.0" encoding="UTF-8" standalone="yes"?>"#;

/// The parts of a workbook of one sheet, but for that sheet.
const PARTS: [(&str, &str); 5] = [
    (
        "[Content_Types].xml",
        r#"<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>
<Override PartName="/xl/workbook.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml"/>
<Override PartName="/xl/styles.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.styles+xml"/>
<Override PartName="/xl/worksheets/sheet1.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.worksheet+xml"/>
</Types>"#,
    ),
    (
        "_rels/.rels",
        r#"<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
<Relationship Id="rId1" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument" Target="xl/workbook.xml"/>
</Relationships>"#,
    ),
    (
        "xl/workbook.xml",
        r#"<workbook xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main" xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">
<bookViews><workbookView/></bookViews>
<sheets><sheet name="Sheet1" sheetId="1" r:id="rId1"/></sheets>
</workbook>"#,
    ),
    (
        "xl/_rels/workbook.xml.rels",
        r#"<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
<Relationship Id="rId1" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet" Target="worksheets/sheet1.xml"/>
<Relationship Id="rId2" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/styles" Target="styles.xml"/>
</Relationships>"#,
    ),
    // Style 1 has the number format Text, so a cell stays text when it is edited.
    (
        "xl/styles.xml",
        r#"<styleSheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">
<fonts count="1"><font><sz val="11"/><name val="Calibri"/></font></fonts>
<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="2">
<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>"#,
    ),
];

/// The header stays in view.
const SHEET_START: &str = r#"<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">
<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>
<sheetFormatPr defaultColWidth="16" defaultRowHeight="15"/>
<sheetData>"#;
const SHEET_END: &str = "</sheetData></worksheet>";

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
        self.sheet = Some(Sheet::new(columns)?);
        Ok(())
    }

    fn write(&mut self, rows: &Rows) -> Result<()> {
        let Some(sheet) = &mut self.sheet else { return Ok(()) };
        rows.iter().try_for_each(|row| sheet.row(&mut row.values()))?;
        sheet.compress()?;
        Ok(sheet.zipped.try_iter().try_for_each(|bytes| self.out.write_all(&bytes))?)
    }

    fn end(&mut self) -> Result<()> {
        let Some(mut sheet) = self.sheet.take() else { return Ok(()) };
        sheet.xml.push_str(SHEET_END);
        sheet.compress()?;
        sheet.archive.finish().map_err(io::Error::from)?;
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
    archive: ZipWriter<StreamWriter<Outlet>>,
    zipped: Receiver<Vec<u8>>,
    /// Each column, and its letters.
    columns: Vec<(Column, String)>,
    rows: u32,
    /// What is not in the archive yet.
    xml: String,
    size: u64,
}

fn too_much(what: impl std::fmt::Display) -> Error {
    Error::input(format!("{what}; write .parquet or .csv instead"))
}

impl Sheet {
    fn new(columns: &[Column]) -> Result<Self> {
        if columns.len() > MAX_COLUMNS {
            return Err(too_much(format!("a sheet holds at most {MAX_COLUMNS} columns")));
        }
        let (sender, zipped) = crossbeam_channel::unbounded();
        let mut archive = ZipWriter::new_stream(Outlet(sender));
        let options = SimpleFileOptions::default().compression_level(Some(2));
        for (name, xml) in PARTS.into_iter().chain([("xl/worksheets/sheet1.xml", SHEET_START)]) {
            archive.start_file(name, options).map_err(io::Error::from)?;
            write!(archive, "{DECLARATION}\n{xml}")?;
        }
        let lettered = columns.iter().cloned().zip((0..).map(column_letters)).collect();
        let mut sheet =
            Self { archive, zipped, columns: lettered, rows: 0, xml: String::new(), size: 1 << 10 };
        sheet.row(&mut columns.iter().map(|column| ValueRef::Text(&column.name)))?;
        Ok(sheet)
    }

    fn row(&mut self, values: &mut dyn Iterator<Item = ValueRef>) -> Result<()> {
        if self.rows == MAX_ROWS {
            let most = MAX_ROWS - 1;
            return Err(too_much(format!("a sheet holds at most {most} rows under its header")));
        }
        self.rows += 1;
        let (xml, row) = (&mut self.xml, self.rows.to_string());
        xml.extend([r#"<row r=""#, &row, r#"">"#]);
        for (value, (column, letters)) in values.zip(&self.columns) {
            let is_number = match value {
                ValueRef::Null => continue,
                ValueRef::Integer(integer) => integer.unsigned_abs() <= MAX_INTEGER,
                ValueRef::Real(real) => real.is_finite(),
                ValueRef::Text(text) => self.rows > 1 && column.declared.number_in(text).is_some(),
                ValueRef::Blob(_) => false,
            };
            xml.extend([r#"<c r=""#, letters, &row]);
            if is_number {
                write!(xml, r#""><v>{value}</v></c>"#).expect("a string takes any text");
                continue;
            }
            let text = match value {
                ValueRef::Text(text) => text,
                other => &other.to_string(),
            };
            if text.len() > MAX_TEXT && text.encode_utf16().count() > MAX_TEXT {
                return Err(too_much(format!(
                    "row {} has {} characters in the column {}, and a cell holds at most {MAX_TEXT}",
                    self.rows - 1,
                    text.encode_utf16().count(),
                    quote(&column.name)
                )));
            }
            xml.push_str(r#"" s="1" t="inlineStr"><is><t xml:space="preserve">"#);
            escape(text, xml);
            xml.push_str("</t></is></c>");
        }
        xml.push_str("</row>");
        Ok(())
    }

    fn compress(&mut self) -> Result<()> {
        self.size += self.xml.len() as u64;
        if self.size > MAX_SHEET_BYTES {
            return Err(too_much("a sheet holds at most 4 GiB"));
        }
        self.archive.write_all(self.xml.as_bytes())?;
        self.xml.clear();
        Ok(())
    }
}

/// `A` for column 0, and `AA` for column 26.
pub(crate) fn column_letters(index: u32) -> String {
    let before = (index / 26).checked_sub(1).map(column_letters).unwrap_or_default();
    format!("{before}{}", char::from(b'A' + (index % 26) as u8))
}

/// What XML cannot hold is written as `_x001B_`, and so is the start of text that looks like that.
fn escape(text: &str, xml: &mut String) {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~') && !b"<>&_".contains(&byte)) {
        return xml.push_str(text);
    }
    let looks_escaped = |at: usize| match text.as_bytes().get(at..at + 7) {
        Some([b'_', b'x', digits @ .., b'_']) => digits.iter().all(u8::is_ascii_hexdigit),
        _ => false,
    };
    for (at, c) in text.char_indices() {
        match c {
            '<' => xml.push_str("&lt;"),
            '>' => xml.push_str("&gt;"),
            '&' => xml.push_str("&amp;"),
            '\r' => xml.push_str("&#13;"),
            '\t' | '\n' => xml.push(c),
            _ if c < ' ' || matches!(c, '\u{FFFE}' | '\u{FFFF}') || looks_escaped(at) => {
                xml.push_str(&format!("_x{:04X}_", u32::from(c)));
            }
            _ => xml.push(c),
        }
    }
}
