//! Rows to text.

use std::borrow::Cow;
use std::io::Write;

use unicode_width::UnicodeWidthStr;

use super::Format;
use super::text::{guard, is_unsafe, markdown, printable};
use crate::error::Result;
use crate::rows::{Rows, Value};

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
pub(crate) struct Encoded {
    text: Vec<u8>,
    /// A table's rows, which wait for the widths of its columns.
    rows: Rows,
    pub(crate) count: u64,
}

impl Encoded {
    /// Whether it is worth writing.
    pub(crate) fn is_full(&self) -> bool {
        self.text.len() >= 1 << 18 || self.rows.is_full()
    }
}

impl Encoder {
    pub(crate) fn start(&self) -> Encoded {
        Encoded { text: Vec::new(), rows: Rows::new(self.keys.len()), count: 0 }
    }

    #[inline]
    pub(crate) fn push<'v>(&self, encoded: &mut Encoded, row: impl Iterator<Item = Value<'v>>) {
        let out = &mut encoded.text;
        encoded.count += 1;
        match self.style.format {
            Format::Table => _ = encoded.rows.extend(row),
            Format::Csv => self.csv(row, out),
            Format::Markdown => {
                let cells: Vec<_> = row.map(|value| markdown(&value.to_string())).collect();
                out.extend(format!("| {} |\n", cells.join(" | ")).bytes());
            }
            Format::Json => {
                out.extend(b",\n");
                self.object(row, out);
            }
            Format::Jsonl => {
                self.object(row, out);
                out.push(b'\n');
            }
        }
    }

    fn csv<'v>(&self, row: impl Iterator<Item = Value<'v>>, out: &mut Vec<u8>) {
        let start = out.len();
        row.for_each(|value| {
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
        });
        out.pop();
        // Readers skip an empty line.
        out.extend(if out.len() == start { &b"\"\"\n"[..] } else { b"\n" });
    }

    fn object<'v>(&self, row: impl Iterator<Item = Value<'v>>, out: &mut Vec<u8>) {
        for (index, (key, value)) in self.keys.iter().zip(row).enumerate() {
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
#[inline]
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
    pending: Encoded,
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
        let pending = encoder.start();
        Self { out, encoder, columns, pending, widths: Vec::new(), started: false, any_rows: false }
    }

    pub(crate) fn encoder(&self) -> Encoder {
        self.encoder.clone()
    }

    pub(crate) fn row<'v>(&mut self, values: impl IntoIterator<Item = Value<'v>>) -> Result<()> {
        self.encoder.push(&mut self.pending, values.into_iter());
        if self.pending.is_full() { self.flush() } else { Ok(()) }
    }

    /// Writes the rows given so far.
    pub(crate) fn flush(&mut self) -> Result<()> {
        if self.pending.count > 0 {
            let pending = std::mem::replace(&mut self.pending, self.encoder.start());
            self.write(&pending)?;
        }
        Ok(self.out.flush()?)
    }

    /// Writes rows that [`Self::encoder`] has prepared.
    pub(crate) fn write(&mut self, Encoded { text, rows, .. }: &Encoded) -> Result<()> {
        if !std::mem::replace(&mut self.started, true) {
            self.header(rows)?;
        }
        rows.iter().try_for_each(|row| self.table_row(row.values()))?;
        // The first object of an array has no comma before it.
        let first = !text.is_empty() && !std::mem::replace(&mut self.any_rows, true);
        let skipped = usize::from(first && self.encoder.style.format == Format::Json);
        Ok(self.out.write_all(&text[skipped..])?)
    }

    pub(crate) fn finish(mut self) -> Result<()> {
        self.flush()?;
        self.write(&self.encoder.start())?;
        if self.encoder.style.format == Format::Json {
            self.out.write_all(if self.any_rows { b"\n]\n" } else { b"]\n" })?;
        }
        Ok(self.out.flush()?)
    }

    /// Writes the header. A table takes its widths from `first`, its first rows.
    fn header(&mut self, first: &Rows) -> Result<()> {
        let mut names = self.encoder.start();
        self.encoder.push(&mut names, self.columns.iter().map(Value::from));
        match self.encoder.style.format {
            Format::Json => self.out.write_all(b"[")?,
            Format::Jsonl => {}
            Format::Csv => self.write(&names)?,
            Format::Markdown => {
                self.encoder.push(&mut names, self.columns.iter().map(|_| Value::Text("---")));
                self.write(&names)?;
            }
            Format::Table => {
                self.widths = vec![(0, false); self.columns.len()];
                for row in names.rows.iter().chain(first.iter()) {
                    for ((width, numeric), value) in self.widths.iter_mut().zip(row.values()) {
                        *width = printable(&value.to_string()).width().min(MAX_PADDING).max(*width);
                        *numeric |= matches!(value, Value::Integer(_) | Value::Real(_));
                    }
                }
                let rules: Vec<_> =
                    self.widths.iter().map(|(width, _)| "-".repeat(*width)).collect();
                self.encoder.push(&mut names, rules.iter().map(Value::from));
                self.write(&names)?;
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
