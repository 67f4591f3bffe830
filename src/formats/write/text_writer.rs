//! Rows to text.

use std::borrow::Cow;
use std::io::Write;

use unicode_width::UnicodeWidthStr;

use super::format::{Format, distinct_names};
use super::guard::{guard, markdown};
use crate::model::{Column, Error, Result, RowSink, Rows, ValueRef, is_unsafe, printable};

/// The widest that a table's column is padded to. Longer values stick out and are never cut.
const MAX_PADDING: usize = 100;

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
}

impl From<Format> for Style {
    fn from(format: Format) -> Self {
        Self { format, ..Self::default() }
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
    /// How a table's columns are laid out, which its first rows decide.
    layout: Vec<Alignment>,
    has_header: bool,
    has_rows: bool,
    text: Vec<u8>,
}

#[derive(Clone, Copy, Default)]
struct Alignment {
    width: usize,
    is_numeric: bool,
}

impl<W: Write> RowSink for TextWriter<W> {
    fn begin(&mut self, columns: &[Column]) -> Result<()> {
        if !self.style.format.is_text() {
            let name = self.style.format.name();
            return Err(Error::usage(format!("{name} is not text; write it with a `RowWriter`")));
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
        for row in rows.iter() {
            self.row(row.values(), &mut text);
            self.has_rows = true;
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

    fn header(&mut self, first: &Rows, out: &mut Vec<u8>) {
        let rules: Vec<String> = match self.style.format {
            Format::Json => return out.push(b'['),
            Format::Jsonl | Format::Parquet | Format::Xlsx => return,
            Format::Csv => Vec::new(),
            Format::Markdown => vec!["---".to_owned(); self.names.len()],
            Format::Table => {
                self.layout = align(&self.names, first);
                self.layout.iter().map(|column| "-".repeat(column.width)).collect()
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
            Format::Table => self.aligned(row, out),
            Format::Csv => self.csv(row, out),
            Format::Markdown => {
                let cells: Vec<_> = row.map(|value| markdown(&value.to_string())).collect();
                out.extend(format!("| {} |\n", cells.join(" | ")).bytes());
            }
            Format::Json => {
                out.extend(if self.has_rows { &b",\n"[..] } else { b"\n" });
                self.object(row, out);
            }
            Format::Jsonl => {
                self.object(row, out);
                out.push(b'\n');
            }
            Format::Parquet | Format::Xlsx => {}
        }
    }

    fn aligned<'v>(&self, row: impl Iterator<Item = ValueRef<'v>>, out: &mut Vec<u8>) {
        let mut line = String::new();
        for (value, &Alignment { width, is_numeric }) in row.zip(&self.layout) {
            let text = value.to_string();
            let text = printable(&text);
            let padding = " ".repeat(width.saturating_sub(text.width()));
            line.extend(if is_numeric {
                [&*padding, &text, "  "]
            } else {
                [&*text, &padding, "  "]
            });
        }
        out.extend(line.trim_end().bytes().chain([b'\n']));
    }

    fn csv<'v>(&self, row: impl Iterator<Item = ValueRef<'v>>, out: &mut Vec<u8>) {
        let start = out.len();
        row.for_each(|value| {
            match value {
                ValueRef::Text(text) if !self.style.terminal && is_plain(text) => {
                    out.extend(text.as_bytes())
                }
                ValueRef::Text(text) => {
                    let text = if self.style.raw { text.into() } else { guard(text) };
                    csv_field(
                        &if self.style.terminal { printable(&text) } else { Cow::from(&*text) },
                        out,
                    );
                }
                _ => plain(value, out),
            }
            out.push(b',');
        });
        out.pop();
        // Readers skip an empty line.
        out.extend(if out.len() == start { &b"\"\"\n"[..] } else { b"\n" });
    }

    fn object<'v>(&self, row: impl Iterator<Item = ValueRef<'v>>, out: &mut Vec<u8>) {
        for (index, (key, value)) in self.keys.iter().zip(row).enumerate() {
            out.push(if index == 0 { b'{' } else { b',' });
            out.extend(key.bytes());
            match value {
                ValueRef::Integer(_) => plain(value, out),
                ValueRef::Real(real) if real.is_finite() => plain(value, out),
                ValueRef::Null | ValueRef::Real(_) => out.extend(b"null"),
                ValueRef::Text(text) => out.extend(json_string(text).bytes()),
                ValueRef::Blob(_) => out.extend(json_string(&value.to_string()).bytes()),
            }
        }
        out.push(b'}');
    }
}

fn align(names: &[String], rows: &Rows) -> Vec<Alignment> {
    let width = |text: &str| printable(text).width().min(MAX_PADDING);
    let mut layout: Vec<_> =
        names.iter().map(|name| Alignment { width: width(name), is_numeric: false }).collect();
    for row in rows.iter() {
        for (column, value) in layout.iter_mut().zip(row.values()) {
            column.width = column.width.max(width(&value.to_string()));
            column.is_numeric |= matches!(value, ValueRef::Integer(_) | ValueRef::Real(_));
        }
    }
    layout
}

/// Appends a value that needs no quotes.
#[inline]
fn plain(value: ValueRef, out: &mut Vec<u8>) {
    match value {
        ValueRef::Null => {}
        ValueRef::Integer(integer) => out.extend(itoa::Buffer::new().format(integer).as_bytes()),
        _ => write!(out, "{value}").expect("a vector takes any bytes"),
    }
}

/// Whether CSV text surely needs neither quotes nor a guard, as most does not.
#[inline]
fn is_plain(text: &str) -> bool {
    // Every byte that needs quotes sorts at or below the comma. A semicolon may start a formula.
    let rank = |byte: u8| if byte == b';' { 0 } else { byte };
    let least = |bytes: &[u8]| bytes.iter().fold(u8::MAX, |least, &byte| least.min(rank(byte)));
    let (chunks, rest) = text.as_bytes().as_chunks::<16>();
    let mut lanes = [u8::MAX; 16];
    for chunk in chunks {
        lanes = std::array::from_fn(|lane| lanes[lane].min(rank(chunk[lane])));
    }
    // The full-width signs start with the byte 0xEF.
    least(&lanes).min(least(rest)) > b','
        && !matches!(text.as_bytes(), [b'-' | b'=' | b'@' | 0xEF, ..])
}

fn csv_field(text: &str, out: &mut Vec<u8>) {
    let bytes = text.as_bytes();
    if !bytes.iter().any(|byte| b",\"\n\r".contains(byte)) {
        return out.extend(bytes);
    }
    out.push(b'"');
    let start = out.len();
    out.resize(start + 2 * bytes.len(), 0);
    let (_, _, written) = csv_core::quote(bytes, &mut out[start..], b'"', b'\\', true);
    out.truncate(start + written);
    out.push(b'"');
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
