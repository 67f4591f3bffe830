//! Rows to text.

use std::io::Write;

use puzzledb_games::model::{Column, Result, Row, RowSink, Rows, ValueRef, bail, is_unsafe};

use super::aligned::Layout;
use super::csv::{Escaping, plain, write_csv};
use super::format::{Format, distinct_names};
use super::markdown::markdown;

/// How a [`TextWriter`] writes.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Style {
    /// The format.
    pub format: Format,
    /// Whether to leave CSV text such as `=1+1` without the apostrophe that guards it.
    pub raw: bool,
    /// Whether it goes to a terminal, so that control codes are spelt out even in CSV.
    pub terminal: bool,
    /// The columns that a table must fit in. Its text then wraps.
    pub width: Option<usize>,
    /// Whether a table fits its width by cutting text short and leaving out its last columns instead.
    pub cut: bool,
}

impl From<Format> for Style {
    fn from(format: Format) -> Self {
        Self { format, ..Self::default() }
    }
}

impl From<Style> for Escaping {
    fn from(style: Style) -> Self {
        Self { formulas: !style.raw, control_codes: style.terminal }
    }
}

/// The [`RowSink`] of the text formats.
///
/// It writes nothing before a result's first rows, so a job that fails at once leaves no header.
pub struct TextWriter<W> {
    out: W,
    style: Style,
    names: Vec<String>,
    /// For JSON, each column's `"name":`.
    keys: Vec<String>,
    layout: Layout,
    has_header: bool,
    has_rows: bool,
    text: Vec<u8>,
}

impl<W: Write> RowSink for TextWriter<W> {
    fn begin(&mut self, columns: &[Column]) -> Result<()> {
        if !self.style.format.is_text() {
            let name = self.style.format.name();
            bail!(Usage, "{name} is not text; write it with a `RowWriter`");
        }
        let names: Vec<_> = columns.iter().map(|column| column.name.clone()).collect();
        self.keys = distinct_names(columns).iter().map(|name| json_string(name) + ":").collect();
        (self.names, self.has_header, self.has_rows) = (names, false, false);
        Ok(())
    }

    fn write(&mut self, rows: &Rows) -> Result<()> {
        let mut text = std::mem::take(&mut self.text);
        text.clear();
        if !std::mem::replace(&mut self.has_header, true) {
            self.header(rows, &mut text);
        }
        if self.style.format == Format::Csv {
            write_csv(rows.iter().map(Row::values), self.style.into(), &mut text);
        } else {
            for row in rows.iter() {
                match self.style.format {
                    Format::Json => {
                        text.extend(if self.has_rows { &b",\n"[..] } else { b"\n" });
                        self.object(row, &mut text);
                    }
                    Format::Jsonl => {
                        self.object(row, &mut text);
                        text.push(b'\n');
                    }
                    _ => self.row(row.values(), &mut text),
                }
                self.has_rows = true;
            }
        }
        self.text = text;
        Ok(self.out.write_all(&self.text)?)
    }

    fn flush(&mut self) -> Result<()> {
        Ok(self.out.flush()?)
    }

    fn end(&mut self) -> Result<()> {
        self.write(&Rows::default())?;
        if self.style.format == Format::Json {
            self.out.write_all(if self.has_rows { b"\n]\n" } else { b"]\n" })?;
        }
        self.flush()
    }
}

impl<W> TextWriter<W> {
    /// Writes to `out`, in a [`Format`] or a whole [`Style`].
    pub fn new(out: W, style: impl Into<Style>) -> Self {
        let (names, keys, layout, text) = Default::default();
        Self {
            out,
            style: style.into(),
            names,
            keys,
            layout,
            has_header: false,
            has_rows: false,
            text,
        }
    }

    /// Gives back what it writes to.
    pub fn into_inner(self) -> W {
        self.out
    }

    /// The columns of the last result that [`Style::cut`] left out.
    pub fn left_out(&self) -> &[String] {
        let is_laid_out = self.style.format == Format::Table && self.has_header;
        if is_laid_out { &self.names[self.layout.shown()..] } else { &[] }
    }

    fn header(&mut self, first: &Rows, out: &mut Vec<u8>) {
        let rules: Vec<String> = match self.style.format {
            Format::Json => return out.push(b'['),
            Format::Jsonl | Format::Parquet | Format::Xlsx => return,
            Format::Csv => {
                let names = self.names.iter().map(ValueRef::from);
                return write_csv([names].into_iter(), self.style.into(), out);
            }
            Format::Markdown => vec!["---".to_owned(); self.names.len()],
            Format::Table => {
                self.layout = Layout::new(&self.names, first, self.style.width, self.style.cut);
                return self.layout.header(&self.names, out);
            }
        };
        self.row(self.names.iter().map(ValueRef::from), out);
        if !rules.is_empty() {
            self.row(rules.iter().map(ValueRef::from), out);
        }
    }

    #[inline]
    fn row<'v>(&self, row: impl Iterator<Item = ValueRef<'v>>, out: &mut Vec<u8>) {
        match self.style.format {
            Format::Table => self.layout.row(&self.names, row, out),
            Format::Markdown => {
                let cells: Vec<_> = row.map(|value| markdown(&value.to_string())).collect();
                out.extend(format!("| {} |\n", cells.join(" | ")).bytes());
            }
            Format::Csv | Format::Json | Format::Jsonl | Format::Parquet | Format::Xlsx => {}
        }
    }

    fn object(&self, row: Row, out: &mut Vec<u8>) {
        for (index, (key, value)) in self.keys.iter().zip(row.values()).enumerate() {
            out.push(if index == 0 { b'{' } else { b',' });
            out.extend(key.bytes());
            match value {
                ValueRef::Integer(_) => plain(value, out),
                ValueRef::Real(real) if real.is_finite() => plain(value, out),
                // JSON has no word for infinity, so it is a number that overflows, as in SQLite.
                ValueRef::Real(f64::INFINITY) => out.extend(b"9e999"),
                ValueRef::Real(f64::NEG_INFINITY) => out.extend(b"-9e999"),
                ValueRef::Null | ValueRef::Real(_) => out.extend(b"null"),
                ValueRef::Text(text) if row.is_numeral(index) => out.extend(text.bytes()),
                ValueRef::Text(text) => out.extend(json_string(text).bytes()),
                ValueRef::Blob(_) => out.extend(json_string(&value.to_string()).bytes()),
            }
        }
        out.push(b'}');
    }
}

/// A JSON string with no raw control code, even those that JSON would allow.
fn json_string(text: &str) -> String {
    let json = serde_json::Value::from(text).to_string();
    if !json.contains(is_unsafe) {
        return json;
    }
    let escape = |c: char| if is_unsafe(c) { format!("\\u{:04x}", c as u32) } else { c.into() };
    json.chars().map(escape).collect()
}
