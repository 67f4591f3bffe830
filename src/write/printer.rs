//! Rows to text.

use std::borrow::Cow;
use std::io::Write;

use unicode_width::UnicodeWidthStr;

use super::Format;
use super::text::{guard, is_unsafe, markdown, printable};
use crate::error::Result;
use crate::rows::{Row, Rows, Value};

/// The widest that a table's column is padded to. Longer values stick out and are never cut.
const MAX_PADDING: usize = 100;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Style {
    pub(crate) format: Format,
    /// Leaves formulas unguarded in CSV.
    pub(crate) raw: bool,
    /// Spells out control codes even in CSV.
    pub(crate) terminal: bool,
}

/// Turns rows into text, on any thread.
#[derive(Clone)]
pub(crate) struct Encoder {
    style: Style,
    /// For JSON, each column's `"name":`.
    keys: Vec<String>,
}

/// Rows made ready for a [`Printer`].
pub(crate) enum Encoded {
    Text(Vec<u8>),
    /// A table's rows, which wait for the widths of its columns.
    Rows(Rows),
}

impl Encoder {
    pub(crate) fn encode(&self, rows: &Rows) -> Encoded {
        let mut out = Vec::with_capacity(rows.bytes());
        for row in rows.iter() {
            match self.style.format {
                Format::Table => return Encoded::Rows(rows.clone()),
                Format::Csv => self.csv(row, &mut out),
                Format::Markdown => {
                    let cells: Vec<_> = row.values().map(|v| markdown(&v.to_string())).collect();
                    out.extend(format!("| {} |\n", cells.join(" | ")).bytes());
                }
                Format::Json => {
                    out.extend(b",\n");
                    self.object(row, &mut out);
                }
                Format::Jsonl => {
                    self.object(row, &mut out);
                    out.push(b'\n');
                }
            }
        }
        Encoded::Text(out)
    }

    fn csv(&self, row: Row, out: &mut Vec<u8>) {
        let start = out.len();
        for value in row.values() {
            match value {
                Value::Text(text) if !self.style.terminal && is_plain(text) => {
                    out.extend(text.as_bytes())
                }
                Value::Text(text) => {
                    let text = if self.style.raw { text.into() } else { guard(text) };
                    csv_field(
                        &if self.style.terminal { printable(&text) } else { Cow::from(&*text) },
                        out,
                    );
                }
                _ => plain(value, out),
            }
            out.push(b',');
        }
        out.pop();
        // Readers skip an empty line.
        out.extend(if out.len() == start { &b"\"\"\n"[..] } else { b"\n" });
    }

    fn object(&self, row: Row, out: &mut Vec<u8>) {
        for (index, (key, value)) in self.keys.iter().zip(row.values()).enumerate() {
            out.push(if index == 0 { b'{' } else { b',' });
            out.extend(key.bytes());
            match value {
                Value::Integer(_) => plain(value, out),
                Value::Real(real) if real.is_finite() => plain(value, out),
                Value::Null | Value::Real(_) => out.extend(b"null"),
                Value::Text(text) => out.extend(json_string(text).bytes()),
                Value::Blob(_) => out.extend(json_string(&value.to_string()).bytes()),
            }
        }
        out.push(b'}');
    }
}

/// Appends a value that needs no quotes.
fn plain(value: Value, out: &mut Vec<u8>) {
    match value {
        Value::Null => {}
        Value::Integer(integer) => out.extend(itoa::Buffer::new().format(integer).as_bytes()),
        _ => write!(out, "{value}").expect("a vector takes any bytes"),
    }
}

/// Whether CSV text surely needs neither quotes nor a guard, as most does not.
#[inline]
fn is_plain(text: &str) -> bool {
    // Every byte that needs quotes sorts at or below the comma.
    let least = |bytes: &[u8]| bytes.iter().fold(u8::MAX, |least, &byte| least.min(byte));
    let (chunks, rest) = text.as_bytes().as_chunks::<16>();
    let mut lanes = [u8::MAX; 16];
    for chunk in chunks {
        lanes = std::array::from_fn(|lane| lanes[lane].min(chunk[lane]));
    }
    least(&lanes).min(least(rest)) > b',' && !matches!(text.as_bytes(), [b'-' | b'=' | b'@', ..])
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

/// Writes one result: a header, then rows as they come.
pub(crate) struct Printer<'a> {
    out: &'a mut dyn Write,
    encoder: Encoder,
    columns: Vec<String>,
    /// Rows given one at a time, not yet written.
    pending: Rows,
    /// A table's columns: the width, and whether they hold numbers. Set by the first rows.
    widths: Vec<(usize, bool)>,
    started: bool,
    any_rows: bool,
}

impl<'a> Printer<'a> {
    pub(crate) fn new(out: &'a mut dyn Write, style: Style, columns: &[impl AsRef<str>]) -> Self {
        let columns: Vec<String> = columns.iter().map(|name| name.as_ref().to_owned()).collect();
        let key = |(index, name): (usize, &String)| match columns[..index].contains(name) {
            true => json_string(&format!("{name}_{}", index + 1)) + ":",
            false => json_string(name) + ":",
        };
        let encoder = Encoder { style, keys: columns.iter().enumerate().map(key).collect() };
        let pending = Rows::new(columns.len());
        Self { out, encoder, columns, pending, widths: Vec::new(), started: false, any_rows: false }
    }

    pub(crate) fn encoder(&self) -> Encoder {
        self.encoder.clone()
    }

    pub(crate) fn row<'v>(&mut self, values: impl IntoIterator<Item = Value<'v>>) -> Result<()> {
        if self.pending.extend(values).is_full() { self.flush() } else { Ok(()) }
    }

    /// Writes the rows given so far.
    pub(crate) fn flush(&mut self) -> Result<()> {
        if !self.pending.is_empty() {
            let encoded = self.encoder.encode(&self.pending);
            self.pending.clear();
            self.write(encoded)?;
        }
        Ok(self.out.flush()?)
    }

    /// Writes rows that [`Self::encoder`] has prepared.
    pub(crate) fn write(&mut self, encoded: Encoded) -> Result<()> {
        if !std::mem::replace(&mut self.started, true) {
            self.header(&encoded)?;
        }
        match encoded {
            Encoded::Rows(rows) => rows.iter().try_for_each(|row| self.table_row(row.values())),
            Encoded::Text(text) if text.is_empty() => Ok(()),
            Encoded::Text(text) => {
                // The first object of an array has no comma before it.
                let first = !std::mem::replace(&mut self.any_rows, true);
                let skipped = usize::from(first && self.encoder.style.format == Format::Json);
                Ok(self.out.write_all(&text[skipped..])?)
            }
        }
    }

    pub(crate) fn finish(mut self) -> Result<()> {
        self.flush()?;
        self.write(Encoded::Text(Vec::new()))?;
        if self.encoder.style.format == Format::Json {
            self.out.write_all(if self.any_rows { b"\n]\n" } else { b"]\n" })?;
        }
        Ok(self.out.flush()?)
    }

    fn header(&mut self, first: &Encoded) -> Result<()> {
        let mut names = Rows::new(self.columns.len());
        names.extend(self.columns.iter().map(Value::from));
        match self.encoder.style.format {
            Format::Json => self.out.write_all(b"[")?,
            Format::Jsonl => {}
            Format::Csv => self.write(self.encoder.encode(&names))?,
            Format::Markdown => {
                names.extend(self.columns.iter().map(|_| Value::Text("---")));
                self.write(self.encoder.encode(&names))?;
            }
            Format::Table => {
                self.widths = vec![(0, false); self.columns.len()];
                let sample = if let Encoded::Rows(rows) = first { Some(rows) } else { None };
                for row in names.iter().chain(sample.into_iter().flat_map(Rows::iter)) {
                    for ((width, numeric), value) in self.widths.iter_mut().zip(row.values()) {
                        *width = printable(&value.to_string()).width().min(MAX_PADDING).max(*width);
                        *numeric |= matches!(value, Value::Integer(_) | Value::Real(_));
                    }
                }
                let rules: Vec<_> =
                    self.widths.iter().map(|(width, _)| "-".repeat(*width)).collect();
                self.table_row(names.row(0).values())?;
                self.table_row(rules.iter().map(Value::from))?;
            }
        }
        Ok(())
    }

    fn table_row<'v>(&mut self, values: impl Iterator<Item = Value<'v>>) -> Result<()> {
        let mut line = String::new();
        for (value, &(width, numeric)) in values.zip(&self.widths) {
            let text = value.to_string();
            let text = printable(&text);
            let padding = " ".repeat(width.saturating_sub(text.width()));
            line.extend(if numeric { [&*padding, &text, "  "] } else { [&*text, &padding, "  "] });
        }
        Ok(writeln!(self.out, "{}", line.trim_end())?)
    }
}
