//! Rows of SQL values in one buffer, as they pass between files, threads and the database.

use std::fmt::{Display, Write};

use xxhash_rust::xxh3::Xxh3;

use super::value::ValueRef;

/// Text and blobs are a start and a length. SQLite holds no value longer than the latter can say.
#[derive(Clone, Copy, Debug)]
enum Slot {
    Null,
    Integer(i64),
    Real(f64),
    Text(usize, u32),
    /// A decimal number that is given as text, to keep its spelling.
    Numeral(usize, u32),
    Blob(usize, u32),
}

#[inline]
fn length(bytes: usize) -> u32 {
    u32::try_from(bytes).expect("every limit keeps a value under 4 GiB")
}

/// Some rows of one width, in one buffer.
#[derive(Clone, Debug, Default)]
pub struct Rows {
    width: usize,
    slots: Vec<Slot>,
    text: String,
    blobs: Vec<u8>,
}

impl Rows {
    #[doc(hidden)]
    pub fn new(width: usize) -> Self {
        Self { width, ..Self::default() }
    }

    /// No rows yet, with room for so many and so many bytes of text.
    #[doc(hidden)]
    pub fn with_room(width: usize, rows: usize, text: usize) -> Self {
        Self {
            slots: Vec::with_capacity(width * rows),
            text: String::with_capacity(text),
            ..Self::new(width)
        }
    }

    /// Hands the rows over, and leaves room for as many again.
    #[doc(hidden)]
    pub fn take(&mut self) -> Self {
        std::mem::replace(self, Self::with_room(self.width, self.len(), self.text.len()))
    }

    #[doc(hidden)]
    pub fn clear(&mut self) {
        self.slots.clear();
        self.text.clear();
        self.blobs.clear();
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn push<'a>(&mut self, value: impl Into<ValueRef<'a>>) -> &mut Self {
        let slot = match value.into() {
            ValueRef::Null => Slot::Null,
            ValueRef::Integer(integer) => Slot::Integer(integer),
            ValueRef::Real(real) => Slot::Real(real),
            ValueRef::Text(text) => return self.push_with(|out| out.push_str(text)),
            ValueRef::Blob(bytes) => {
                self.blobs.extend(bytes);
                Slot::Blob(self.blobs.len() - bytes.len(), length(bytes.len()))
            }
        };
        self.slots.push(slot);
        self
    }

    /// Pushes the text that `write` appends, without a string in between.
    #[inline]
    pub(crate) fn push_with(&mut self, write: impl FnOnce(&mut String)) -> &mut Self {
        let start = self.text.len();
        write(&mut self.text);
        self.slots.push(Slot::Text(start, length(self.text.len() - start)));
        self
    }

    /// Pushes a number of JSON: as text if it would not print back the same, as `4.50` would not.
    #[doc(hidden)]
    pub fn push_number(&mut self, json: &str) -> &mut Self {
        match ValueRef::guess(json) {
            ValueRef::Text(_) if json.contains('.') => {
                self.slots.push(Slot::Numeral(self.text.len(), length(json.len())));
                self.text.push_str(json);
                self
            }
            value => self.push(value),
        }
    }

    /// Pushes the value in a column of another row.
    #[doc(hidden)]
    pub fn push_from(&mut self, row: Row, column: usize) -> &mut Self {
        match row.at(column) {
            ValueRef::Text(json) if row.is_numeral(column) => self.push_number(json),
            value => self.push(value),
        }
    }

    #[doc(hidden)]
    pub fn push_display(&mut self, value: impl Display) -> &mut Self {
        self.push_with(|out| write!(out, "{value}").expect("a string takes any text"))
    }

    #[doc(hidden)]
    #[inline]
    pub fn extend<'a>(&mut self, values: impl IntoIterator<Item = ValueRef<'a>>) -> &mut Self {
        for value in values {
            self.push(value);
        }
        self
    }

    #[doc(hidden)]
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    #[inline]
    pub fn len(&self) -> usize {
        self.slots.len().checked_div(self.width).unwrap_or(0)
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    /// About how many bytes the rows take as text.
    #[doc(hidden)]
    #[inline]
    pub fn bytes(&self) -> usize {
        self.text.len() + self.blobs.len() + 4 * self.slots.len()
    }

    /// Whether any text has the character that stands for bytes that were not UTF-8.
    #[doc(hidden)]
    pub fn has_replaced_text(&self) -> bool {
        !self.text.is_ascii() && self.text.contains(char::REPLACEMENT_CHARACTER)
    }

    /// Whether the rows are worth sending on. They then still fit in a core's own cache.
    #[doc(hidden)]
    #[inline]
    pub fn is_full(&self) -> bool {
        self.bytes() >= 1 << 18
    }

    /// Whether two rows are alike in a column. Long text is taken to differ, unread.
    #[inline(always)]
    #[doc(hidden)]
    pub fn is_plainly_same(&self, rows: [usize; 2], column: usize) -> bool {
        let bytes = |start: usize, length: u32| &self.text.as_bytes()[start..][..length as usize];
        match (self.slots[rows[0] * self.width + column], self.slots[rows[1] * self.width + column])
        {
            (Slot::Null, Slot::Null) => true,
            (Slot::Integer(a), Slot::Integer(b)) => a == b,
            (Slot::Real(a), Slot::Real(b)) => a.to_bits() == b.to_bits(),
            (Slot::Text(a, length @ ..64), Slot::Text(b, other)) => {
                bytes(a, length) == bytes(b, other)
            }
            _ => false,
        }
    }

    #[inline]
    #[doc(hidden)]
    pub fn row(&self, index: usize) -> Row<'_> {
        Row { rows: self, slots: &self.slots[index * self.width..][..self.width] }
    }

    /// The rows, in order.
    pub fn iter(&self) -> impl Iterator<Item = Row<'_>> {
        (0..self.len()).map(|index| self.row(index))
    }
}

/// One of some [`Rows`].
#[derive(Clone, Copy)]
pub struct Row<'a> {
    rows: &'a Rows,
    slots: &'a [Slot],
}

impl<'a> Row<'a> {
    /// The value in a column, from 0. It panics if there is no such column.
    #[inline(always)]
    pub fn at(self, index: usize) -> ValueRef<'a> {
        match self.slots[index] {
            Slot::Null => ValueRef::Null,
            Slot::Integer(integer) => ValueRef::Integer(integer),
            Slot::Real(real) => ValueRef::Real(real),
            Slot::Text(start, length) | Slot::Numeral(start, length) => {
                ValueRef::Text(&self.rows.text[start..start + length as usize])
            }
            Slot::Blob(start, length) => {
                ValueRef::Blob(&self.rows.blobs[start..][..length as usize])
            }
        }
    }

    /// Whether the text in a column stands for a decimal number, whose spelling it keeps, as `4.50` may. Only a
    /// [`Numeric`](super::ColumnType::Numeric) column has such text.
    #[inline]
    pub fn is_numeral(self, index: usize) -> bool {
        matches!(self.slots[index], Slot::Numeral(..))
    }

    /// The values in order, with each such text as its number.
    #[inline]
    pub fn numeric_values(self) -> impl Iterator<Item = ValueRef<'a>> {
        self.values().enumerate().map(move |(at, value)| match value {
            ValueRef::Text(text) if self.is_numeral(at) => {
                text.parse().map_or(value, ValueRef::Real)
            }
            _ => value,
        })
    }

    /// The values, to take apart with a pattern that names each. `N` must be the row's width.
    #[inline(always)]
    #[doc(hidden)]
    pub fn array<const N: usize>(self) -> [ValueRef<'a>; N] {
        assert_eq!(self.slots.len(), N, "a pattern must name every column");
        self.split().0
    }

    /// The first `N` values, and the rest of the row.
    #[inline(always)]
    #[doc(hidden)]
    pub fn split<const N: usize>(self) -> ([ValueRef<'a>; N], Self) {
        let mut values = [ValueRef::Null; N];
        for (index, value) in values.iter_mut().enumerate() {
            *value = self.at(index);
        }
        (values, Self { slots: &self.slots[N..], ..self })
    }

    /// The values, in order.
    #[inline]
    pub fn values(self) -> impl Iterator<Item = ValueRef<'a>> {
        (0..self.slots.len()).map(
            #[inline(always)]
            move |index| self.at(index),
        )
    }
}

/// Something that is written as some columns of a row: a puzzle, or an answer.
pub trait Tabular {
    const COLUMNS: &'static [&'static str];

    /// Pushes a value for each of [`Self::COLUMNS`].
    fn write(&self, row: &mut Rows);
}

/// A fingerprint of rows that does not depend on how they were batched. Databases keep it, so
/// the way it is computed must not change.
#[derive(Clone, Default)]
pub struct Digest {
    shapes: Xxh3,
    text: Xxh3,
    blobs: Xxh3,
}

impl Digest {
    pub fn add(&mut self, rows: &Rows) {
        let mut shapes = Vec::with_capacity(9 * rows.slots.len());
        for slot in &rows.slots {
            let (tag, word) = match *slot {
                Slot::Null => (0, 0),
                Slot::Integer(integer) => (1, integer as u64),
                Slot::Real(real) => (2, real.to_bits()),
                Slot::Text(_, length) | Slot::Numeral(_, length) => (3, length.into()),
                Slot::Blob(_, length) => (4, length.into()),
            };
            shapes.push(tag);
            shapes.extend(word.to_le_bytes());
        }
        self.shapes.update(&shapes);
        self.text.update(rows.text.as_bytes());
        self.blobs.update(&rows.blobs);
    }

    pub fn finish(&self) -> String {
        let parts =
            [&self.shapes, &self.text, &self.blobs].map(|part| part.digest128().to_le_bytes());
        format!("{:032x}", xxhash_rust::xxh3::xxh3_128(parts.as_flattened()))
    }
}
