//! Some values of one column, and the bytes that Parquet keeps them as.
//!
//! The `parquet` crate's column writer takes each text as a counted buffer of its own and copies it
//! several times. Here a value is copied once, already in the encoding that Parquet calls PLAIN.

use crate::model::{ColumnType, ValueRef};

/// The type of a Parquet column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Storage {
    Integer,
    Real,
    Text,
    Blob,
}

/// What a value is. Each sort is a bit, so that a union says what a column has held.
const NULL: u8 = 0;
const INTEGER: u8 = 1;
/// An integer that a double cannot hold.
const LONG: u8 = 2;
const REAL: u8 = 4;
/// Text that stands for a real number. It keeps its spelling, in case the column turns out to be text.
const NUMERAL: u8 = 8;
const TEXT: u8 = 16;
const BLOB: u8 = 32;

/// The sorts of value that a column has held, or is declared to.
#[derive(Clone, Copy)]
pub(super) struct Sorts(u8);

impl Sorts {
    pub(super) fn declared(declared: ColumnType) -> Self {
        Self(match declared {
            ColumnType::Integer => INTEGER,
            ColumnType::Real => REAL,
            ColumnType::Text => TEXT,
            ColumnType::Any | ColumnType::Numeric => NULL,
        })
    }

    pub(super) fn add(&mut self, page: &Page) {
        self.0 |= page.union();
    }

    /// The narrowest type that loses none of them; `None` while there has been nothing but NULL.
    pub(super) fn storage(self) -> Option<Storage> {
        let are_only = |sorts: u8| self.0 & !sorts == 0;
        match self.0 {
            NULL => None,
            BLOB => Some(Storage::Blob),
            _ if are_only(INTEGER | LONG) => Some(Storage::Integer),
            _ if are_only(INTEGER | REAL | NUMERAL) => Some(Storage::Real),
            _ => Some(Storage::Text),
        }
    }
}

/// Values of any sort, each in the PLAIN encoding of its own type.
#[derive(Default, PartialEq)]
pub(super) struct Page {
    /// One for each row.
    pub(super) sorts: Vec<u8>,
    pub(super) bytes: Vec<u8>,
}

impl Page {
    #[inline]
    pub(super) fn push(&mut self, value: ValueRef, declared: ColumnType) {
        let out = &mut self.bytes;
        self.sorts.push(match value {
            ValueRef::Null => NULL,
            ValueRef::Integer(integer) => {
                out.extend(integer.to_le_bytes());
                if integer.unsigned_abs() > 1 << f64::MANTISSA_DIGITS { LONG } else { INTEGER }
            }
            ValueRef::Real(real) => {
                out.extend(real.to_le_bytes());
                REAL
            }
            ValueRef::Text(text) => {
                push_counted(text.as_bytes(), out);
                if declared.number_in(text).is_some() { NUMERAL } else { TEXT }
            }
            ValueRef::Blob(bytes) => {
                push_counted(bytes, out);
                BLOB
            }
        });
    }

    pub(super) fn clear(&mut self) {
        self.sorts.clear();
        self.bytes.clear();
    }

    fn union(&self) -> u8 {
        self.sorts.iter().fold(NULL, |union, sort| union | sort)
    }

    /// Appends the body of a data page: which rows have a value, then those values as `storage`.
    pub(super) fn encode(&self, storage: Storage, out: &mut Vec<u8>) {
        push_counted(&self.definition_levels(), out);
        let ready = match storage {
            Storage::Integer => INTEGER | LONG,
            Storage::Real => REAL,
            Storage::Text => TEXT | NUMERAL,
            Storage::Blob => BLOB,
        };
        if self.union() & !ready == 0 {
            return out.extend(&self.bytes);
        }
        for value in self.values() {
            let real = match value {
                _ if storage == Storage::Text => {
                    push_counted(value.to_string().as_bytes(), out);
                    continue;
                }
                ValueRef::Text(numeral) => numeral.parse().ok(),
                number => number.real().ok(),
            };
            out.extend(real.expect("only numbers widen to a real").to_le_bytes());
        }
    }

    /// A bit for each row, as one run of Parquet's hybrid of repeated and packed values.
    fn definition_levels(&self) -> Vec<u8> {
        let rows = self.sorts.len();
        if !self.sorts.contains(&NULL) {
            return [varint(rows << 1), vec![1]].concat();
        }
        let packed = self.sorts.chunks(8).map(|eight| {
            eight.iter().rev().fold(0, |byte, &sort| byte << 1 | u8::from(sort != NULL))
        });
        varint(rows.div_ceil(8) << 1 | 1).into_iter().chain(packed).collect()
    }

    /// The values that are not NULL.
    fn values(&self) -> impl Iterator<Item = ValueRef<'_>> {
        const WHOLE: &str = "a page holds what was pushed";
        let mut rest = &self.bytes[..];
        self.sorts.iter().filter(|&&sort| sort != NULL).map(move |&sort| {
            if matches!(sort, INTEGER | LONG | REAL) {
                let word;
                (word, rest) = rest.split_first_chunk().expect(WHOLE);
                return match sort {
                    REAL => ValueRef::Real(f64::from_le_bytes(*word)),
                    _ => ValueRef::Integer(i64::from_le_bytes(*word)),
                };
            }
            let (length, after) = rest.split_first_chunk().expect(WHOLE);
            let bytes;
            (bytes, rest) = after.split_at(u32::from_le_bytes(*length) as usize);
            match sort {
                BLOB => ValueRef::Blob(bytes),
                _ => ValueRef::Text(str::from_utf8(bytes).expect(WHOLE)),
            }
        })
    }
}

/// Appends bytes after their length, which SQLite's limit on a value keeps under 4 GiB.
#[inline]
fn push_counted(bytes: &[u8], out: &mut Vec<u8>) {
    out.extend((bytes.len() as u32).to_le_bytes());
    out.extend(bytes);
}

fn varint(mut number: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
    bytes
}
