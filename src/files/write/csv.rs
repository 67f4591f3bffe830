//! Rows to CSV. The `csv` crate writes all text but that which surely needs no quotes, such as a grid of
//! digits, which is faster to copy.

use std::borrow::Cow;
use std::io::Write;
use std::ops::Range;

use csv::{Terminator, Writer, WriterBuilder};
use puzzledb_games::model::{ValueRef, printable};
use puzzledb_games::read::guard;

/// What is kept from acting on whoever opens the text.
#[derive(Clone, Copy)]
pub(super) struct Escaping {
    pub(super) formulas: bool,
    pub(super) control_codes: bool,
}

pub(super) fn write_csv<'v>(
    rows: impl Iterator<Item: Iterator<Item = ValueRef<'v>>>,
    escaping: Escaping,
    out: &mut Vec<u8>,
) {
    let mut writer =
        WriterBuilder::new().terminator(Terminator::Any(b'\n')).from_writer(Vec::new());
    // For each column, the last value that took work to write, and where its text is. Most repeat.
    let mut worked: Vec<(ValueRef, Range<usize>)> = Vec::new();
    for row in rows {
        let start = out.len();
        for (column, value) in row.enumerate() {
            match value {
                ValueRef::Text(text)
                    if text.is_empty() || !escaping.control_codes && is_plain(text) =>
                {
                    out.extend(text.as_bytes())
                }
                ValueRef::Null | ValueRef::Integer(_) => plain(value, out),
                _ => match worked.get(column).filter(|(last, _)| is_same(*last, value)) {
                    Some((_, text)) => out.extend_from_within(text.clone()),
                    None => {
                        let from = out.len();
                        escaped(value, escaping, &mut writer, out);
                        worked.resize(worked.len().max(column + 1), (ValueRef::Null, 0..0));
                        worked[column] = (value, from..out.len());
                    }
                },
            }
            out.push(b',');
        }
        out.pop();
        // Readers skip an empty line.
        if out.len() == start {
            out.extend(field(&mut writer, ""));
        }
        out.push(b'\n');
    }
}

/// 0.0 and -0.0 are equal, but are not written alike.
fn is_same(one: ValueRef, other: ValueRef) -> bool {
    match (one, other) {
        (ValueRef::Real(one), ValueRef::Real(other)) => one.to_bits() == other.to_bits(),
        _ => one == other,
    }
}

fn escaped(value: ValueRef, escaping: Escaping, writer: &mut Writer<Vec<u8>>, out: &mut Vec<u8>) {
    let ValueRef::Text(text) = value else { return plain(value, out) };
    let text = if escaping.formulas { guard(text) } else { text.into() };
    let text = if escaping.control_codes { printable(&text) } else { Cow::from(&*text) };
    out.extend(field(writer, &text));
}

/// Text as the writer quotes it.
fn field<'w>(writer: &'w mut Writer<Vec<u8>>, text: &str) -> &'w [u8] {
    let start = writer.get_ref().len();
    writer.write_record([text]).expect("a vector takes any record");
    writer.flush().expect("a vector takes any bytes");
    let written = writer.get_ref();
    &written[start..written.len() - 1]
}

/// Appends a value that needs no quotes.
#[inline]
pub(super) fn plain(value: ValueRef, out: &mut Vec<u8>) {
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

#[cfg(test)]
mod tests {
    use super::*;
    use puzzledb_engine::Rng;

    #[test]
    fn the_short_cut_writes_what_the_csv_crate_and_the_guard_would() {
        let symbols: Vec<char> = ",;\"\n\r\t=+-@＝＠' é".chars().collect();
        for seed in 0..20_000 {
            let mut rng = Rng::new(seed, 0);
            let width = 1 + rng.below(2);
            let mut text = |_| {
                let length = [0, 1, 3, 40][rng.below(4)];
                let symbol = |_| {
                    if rng.below(length + 2) == 0 { symbols[rng.below(symbols.len())] } else { 'a' }
                };
                (0..length).map(symbol).collect()
            };
            let mut texts: Vec<String> = (0..2 * width).map(&mut text).collect();
            texts.extend_from_within(width..);
            let mut expected = csv::Writer::from_writer(Vec::new());
            for row in texts.chunks(width) {
                expected.write_record(row.iter().map(|text| guard(text).into_owned())).unwrap();
            }
            let (rows, mut out) =
                (texts.chunks(width).map(|row| row.iter().map(ValueRef::from)), Vec::new());
            write_csv(rows, Escaping { formulas: true, control_codes: false }, &mut out);
            assert_eq!(out, expected.into_inner().unwrap(), "{texts:?}");
        }
    }
}
