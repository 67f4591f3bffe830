//! Rows of SQL values in one buffer, as they pass between files, threads and the database.

use std::fmt::{self, Display, Write};

use xxhash_rust::xxh3::Xxh3;

use crate::engine::literal::quote;
use crate::error::{Error, Result};

/// One value of a row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Value<'a> {
    Null,
    Integer(i64),
    Real(f64),
    Text(&'a str),
    Blob(&'a [u8]),
}

impl<'a> Value<'a> {
    /// A number if it prints back the same, otherwise text: `007` and 81 digits stay as they are.
    pub(crate) fn guess(text: &'a str) -> Self {
        let integer = text.parse().ok().map(Self::Integer);
        let real = || text.parse().ok().filter(|real: &f64| real.is_finite()).map(Self::Real);
        integer
            .or_else(real)
            .filter(|number| number.to_string() == text)
            .unwrap_or(Self::Text(text))
    }

    /// The value if it is not NULL, read by `read`.
    pub(crate) fn optional<T>(self, read: impl FnOnce(Self) -> Result<T>) -> Result<Option<T>> {
        if self == Self::Null { Ok(None) } else { read(self).map(Some) }
    }

    pub(crate) fn text(self) -> Result<&'a str> {
        if let Self::Text(text) = self { Ok(text) } else { Err(self.expected("text")) }
    }

    pub(crate) fn integer<T: TryFrom<i64>>(self) -> Result<T> {
        let Self::Integer(integer) = self else { return Err(self.expected("a whole number")) };
        integer.try_into().map_err(|_| self.expected("a number in range"))
    }

    pub(crate) fn real(self) -> Result<f64> {
        match self {
            Self::Real(real) => Ok(real),
            Self::Integer(integer) => Ok(integer as f64),
            _ => Err(self.expected("a number")),
        }
    }

    fn expected(self, what: &str) -> Error {
        Error::input(format!("found {}, expected {what}", quote(&self.to_string())))
    }
}

impl Display for Value<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Null => Ok(()),
            Self::Integer(integer) => out.write_str(itoa::Buffer::new().format(integer)),
            Self::Real(real) => match serde_json::Number::from_f64(real) {
                Some(number) => number.fmt(out),
                None => real.fmt(out),
            },
            Self::Text(text) => out.write_str(text),
            Self::Blob(bytes) => bytes.iter().try_for_each(|byte| write!(out, "{byte:02X}")),
        }
    }
}

macro_rules! value_from {
    ($($type:ty => $make:expr),*) => {$(
        impl<'a> From<$type> for Value<'a> {
            fn from(value: $type) -> Self {
                $make(value)
            }
        }
    )*};
}

value_from!(
    i64 => Value::Integer,
    i32 => |value: i32| Value::Integer(value.into()),
    u32 => |value: u32| Value::Integer(value.into()),
    u64 => |value: u64| value.try_into().map_or(Value::Real(value as f64), Value::Integer),
    usize => |value: usize| Value::from(value as u64),
    bool => |value: bool| Value::Integer(value.into()),
    f64 => Value::Real,
    &'a str => Value::Text,
    &'a String => |value: &'a String| Value::Text(value),
    &'a [u8] => Value::Blob
);

impl<'a, T: Into<Value<'a>>> From<Option<T>> for Value<'a> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

/// Text and blobs are a start and a length. SQLite holds no value longer than the latter can say.
#[derive(Clone, Copy, Debug)]
enum Slot {
    Null,
    Integer(i64),
    Real(f64),
    Text(usize, u32),
    Blob(usize, u32),
}

fn length(bytes: usize) -> u32 {
    u32::try_from(bytes).expect("every limit keeps a value under 4 GiB")
}

/// Rows of a fixed width, filled a value at a time.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rows {
    width: usize,
    slots: Vec<Slot>,
    text: String,
    blobs: Vec<u8>,
}

impl Rows {
    pub(crate) fn new(width: usize) -> Self {
        Self { width, ..Self::default() }
    }

    /// Hands the rows over, and leaves room for as many again.
    pub(crate) fn take(&mut self) -> Self {
        let (slots, text) = (Vec::with_capacity(self.slots.len()), self.text.len());
        let empty = Self { slots, text: String::with_capacity(text), ..Self::new(self.width) };
        std::mem::replace(self, empty)
    }

    pub(crate) fn clear(&mut self) {
        self.slots.clear();
        self.text.clear();
        self.blobs.clear();
    }

    #[inline(always)]
    pub(crate) fn push<'a>(&mut self, value: impl Into<Value<'a>>) -> &mut Self {
        let slot = match value.into() {
            Value::Null => Slot::Null,
            Value::Integer(integer) => Slot::Integer(integer),
            Value::Real(real) => Slot::Real(real),
            Value::Text(text) => return self.push_with(|out| out.push_str(text)),
            Value::Blob(bytes) => {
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

    pub(crate) fn push_display(&mut self, value: impl Display) -> &mut Self {
        self.push_with(|out| write!(out, "{value}").expect("a string takes any text"))
    }

    pub(crate) fn extend<'a>(&mut self, values: impl IntoIterator<Item = Value<'a>>) -> &mut Self {
        for value in values {
            self.push(value);
        }
        self
    }

    pub(crate) fn len(&self) -> usize {
        self.slots.len().checked_div(self.width).unwrap_or(0)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    /// About how many bytes the rows take as text.
    pub(crate) fn bytes(&self) -> usize {
        self.text.len() + self.blobs.len() + 4 * self.slots.len()
    }

    /// Whether the rows are worth sending on. They then still fit in a core's own cache.
    pub(crate) fn is_full(&self) -> bool {
        self.bytes() >= 1 << 18
    }

    pub(crate) fn row(&self, index: usize) -> Row<'_> {
        Row { rows: self, slots: &self.slots[index * self.width..][..self.width] }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Row<'_>> {
        (0..self.len()).map(|index| self.row(index))
    }
}

/// One row, or its last values.
#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    rows: &'a Rows,
    slots: &'a [Slot],
}

impl<'a> Row<'a> {
    #[inline(always)]
    pub(crate) fn at(self, index: usize) -> Value<'a> {
        match self.slots[index] {
            Slot::Null => Value::Null,
            Slot::Integer(integer) => Value::Integer(integer),
            Slot::Real(real) => Value::Real(real),
            Slot::Text(start, length) => {
                Value::Text(&self.rows.text[start..start + length as usize])
            }
            Slot::Blob(start, length) => Value::Blob(&self.rows.blobs[start..][..length as usize]),
        }
    }

    /// The values, to take apart with a pattern that names each. `N` must be the row's width.
    pub(crate) fn array<const N: usize>(self) -> [Value<'a>; N] {
        assert_eq!(self.slots.len(), N, "a pattern must name every column");
        std::array::from_fn(|index| self.at(index))
    }

    /// The first `N` values, and the rest of the row.
    pub(crate) fn split<const N: usize>(self) -> ([Value<'a>; N], Self) {
        (std::array::from_fn(|index| self.at(index)), Self { slots: &self.slots[N..], ..self })
    }

    #[inline]
    pub(crate) fn values(self) -> impl Iterator<Item = Value<'a>> {
        (0..self.slots.len()).map(move |index| self.at(index))
    }
}

/// A fingerprint of rows that does not depend on how they were batched. Databases keep it, so
/// the way it is computed must not change.
#[derive(Default)]
pub(crate) struct Digest {
    shapes: Xxh3,
    text: Xxh3,
    blobs: Xxh3,
}

impl Digest {
    pub(crate) fn add(&mut self, rows: &Rows) {
        let mut shapes = Vec::with_capacity(9 * rows.slots.len());
        for slot in &rows.slots {
            let (tag, word) = match *slot {
                Slot::Null => (0, 0),
                Slot::Integer(integer) => (1, integer as u64),
                Slot::Real(real) => (2, real.to_bits()),
                Slot::Text(_, length) => (3, length.into()),
                Slot::Blob(_, length) => (4, length.into()),
            };
            shapes.push(tag);
            shapes.extend(word.to_le_bytes());
        }
        self.shapes.update(&shapes);
        self.text.update(rows.text.as_bytes());
        self.blobs.update(&rows.blobs);
    }

    pub(crate) fn finish(&self) -> String {
        let parts =
            [&self.shapes, &self.text, &self.blobs].map(|part| part.digest128().to_le_bytes());
        format!("{:032x}", xxhash_rust::xxh3::xxh3_128(parts.as_flattened()))
    }
}
