//! Rows to CSV, by the `csv` crate.

use std::io::Write;

use csv::{Terminator, WriterBuilder};

use super::guard::guard;
use crate::model::{ValueRef, printable};

/// What is kept from acting on whoever opens the text.
#[derive(Clone, Copy)]
pub(super) struct Escaping {
    pub(super) formulas: bool,
    pub(super) control_codes: bool,
}

pub(super) fn write_csv<'v>(
    rows: impl Iterator<Item: Iterator<Item = ValueRef<'v>> + Clone>,
    escaping: Escaping,
    out: &mut Vec<u8>,
) {
    // Rows of digits and plain words, which most are, need no writer.
    let mut rows = rows.peekable();
    while !escaping.control_codes && rows.next_if(|row| join_if_plain(row.clone(), out)).is_some() {
    }
    write_quoted(rows, escaping, out).expect("a vector takes any rows");
}

fn write_quoted<'v>(
    rows: impl Iterator<Item: Iterator<Item = ValueRef<'v>>>,
    escaping: Escaping,
    out: &mut Vec<u8>,
) -> csv::Result<()> {
    let mut writer = WriterBuilder::new().terminator(Terminator::Any(b'\n')).from_writer(out);
    let (mut record, mut number) = (csv::ByteRecord::new(), Vec::new());
    for row in rows {
        record.clear();
        for value in row {
            let ValueRef::Text(text) = value else {
                number.clear();
                plain(value, &mut number);
                record.push_field(&number);
                continue;
            };
            let text = if escaping.formulas && !is_plain(text) { guard(text) } else { text.into() };
            match escaping.control_codes {
                true => record.push_field(printable(&text).as_bytes()),
                false => record.push_field(text.as_bytes()),
            }
        }
        writer.write_byte_record(&record)?;
    }
    Ok(writer.flush()?)
}

/// Appends a row if none of it needs quotes or a guard, and says whether it did.
#[inline]
fn join_if_plain<'v>(mut row: impl Iterator<Item = ValueRef<'v>>, out: &mut Vec<u8>) -> bool {
    let start = out.len();
    let is_all_plain = row.all(|value| {
        match value {
            ValueRef::Text(text) if is_plain(text) => out.extend(text.as_bytes()),
            ValueRef::Text(_) => return false,
            _ => plain(value, out),
        }
        out.push(b',');
        true
    });
    // A lone empty field needs quotes, since readers skip an empty line.
    if !is_all_plain || out.len() <= start + 1 {
        out.truncate(start);
        return false;
    }
    out.pop();
    out.push(b'\n');
    true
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
    use crate::engine::Rng;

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
            let texts: Vec<String> = (0..2 * width).map(&mut text).collect();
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
