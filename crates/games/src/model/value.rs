//! SQL values, owned and borrowed.

use std::borrow::Cow;
use std::fmt::{self, Display};

use super::error::{Error, Result};
use super::text::quote;

/// One of SQLite's five kinds of value.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[serde(untagged)]
pub enum Value {
    /// `NULL`.
    Null,
    /// `INTEGER`.
    Integer(i64),
    /// `REAL`.
    Real(f64),
    /// `TEXT`.
    Text(String),
    /// `BLOB`.
    Blob(Vec<u8>),
}

/// A [`Value`] that borrows its text or bytes. It prints as it would in a table, NULL as nothing.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(untagged)]
pub enum ValueRef<'a> {
    /// `NULL`.
    Null,
    /// `INTEGER`.
    Integer(i64),
    /// `REAL`.
    Real(f64),
    /// `TEXT`.
    Text(&'a str),
    /// `BLOB`.
    Blob(&'a [u8]),
}

impl<'a> ValueRef<'a> {
    /// A number if it prints back the same, otherwise text: `007` and 81 digits stay as they are.
    pub fn guess(text: &'a str) -> Self {
        let integer = text.parse().ok().map(Self::Integer);
        let real = || text.parse().ok().filter(|real: &f64| real.is_finite()).map(Self::Real);
        integer
            .or_else(real)
            .filter(|number| number.to_string() == text)
            .unwrap_or(Self::Text(text))
    }

    /// Text that SQLite holds, which need not be UTF-8.
    #[doc(hidden)]
    #[inline]
    pub fn of_bytes(bytes: &'a [u8]) -> Self {
        str::from_utf8(bytes).map_or(Self::Blob(bytes), Self::Text)
    }

    /// It as it prints; but bytes that are UTF-8, as `readfile` gives them, are that text.
    #[doc(hidden)]
    #[inline]
    pub fn as_text(self) -> Cow<'a, str> {
        match self {
            Self::Text(text) => text.into(),
            Self::Blob(bytes) if let Ok(text) = str::from_utf8(bytes) => text.into(),
            _ => self.to_string().into(),
        }
    }

    /// Text that is wholly a number becomes that number, as it does for SQLite's own functions.
    #[doc(hidden)]
    pub fn numeric(self) -> Self {
        let Self::Text(text) = self else { return self };
        let text = text.trim_matches([' ', '\t', '\n', '\x0B', '\x0C', '\r']);
        // Rust also reads `inf` and `nan`.
        let real = || {
            text.parse().ok().filter(|_| text.ends_with(|c: char| c.is_ascii_digit() || c == '.'))
        };
        text.parse().ok().map(Self::Integer).or_else(|| real().map(Self::Real)).unwrap_or(self)
    }

    /// The value if it is not NULL, read by `read`.
    #[doc(hidden)]
    #[inline]
    pub fn optional<T>(self, read: impl FnOnce(Self) -> Result<T>) -> Result<Option<T>> {
        if self == Self::Null { Ok(None) } else { read(self).map(Some) }
    }

    #[doc(hidden)]
    #[inline]
    pub fn text(self) -> Result<&'a str> {
        if let Self::Text(text) = self { Ok(text) } else { Err(self.expected("text")) }
    }

    #[doc(hidden)]
    #[inline]
    pub fn integer<T: TryFrom<i64>>(self) -> Result<T> {
        let Self::Integer(integer) = self else { return Err(self.expected("a whole number")) };
        integer.try_into().map_err(|_| self.expected("a number in range"))
    }

    /// A whole number in a range, also if it is written as text or with a point.
    pub(crate) fn whole(self, range: std::ops::RangeInclusive<i64>) -> Result<i64> {
        let number = puzzledb_engine::literal::integer(&self.as_text()).ok();
        number.filter(|number| range.contains(number)).ok_or_else(|| match *range.end() {
            i64::MAX => self.expected(&format!("a whole number, {} or more", range.start())),
            end => self.expected(&format!("a whole number from {} to {end}", range.start())),
        })
    }

    #[doc(hidden)]
    pub fn real(self) -> Result<f64> {
        match self {
            Self::Real(real) => Ok(real),
            Self::Integer(integer) => Ok(integer as f64),
            _ => Err(self.expected("a number")),
        }
    }

    #[cold]
    fn expected(self, what: &str) -> Error {
        Error::input(format!("found {}, expected {what}", quote(&self.to_string())))
    }
}

impl Display for ValueRef<'_> {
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
        impl<'a> From<$type> for ValueRef<'a> {
            fn from(value: $type) -> Self {
                $make(value)
            }
        }
    )*};
}

value_from!(
    i64 => ValueRef::Integer,
    i32 => |value: i32| ValueRef::Integer(value.into()),
    u32 => |value: u32| ValueRef::Integer(value.into()),
    u64 => |value: u64| value.try_into().map_or(ValueRef::Real(value as f64), ValueRef::Integer),
    usize => |value: usize| ValueRef::from(value as u64),
    bool => |value: bool| ValueRef::Integer(value.into()),
    f64 => ValueRef::Real,
    &'a str => ValueRef::Text,
    &'a String => |value: &'a String| ValueRef::Text(value),
    &'a [u8] => ValueRef::Blob
);

impl<'a, T: Into<ValueRef<'a>>> From<Option<T>> for ValueRef<'a> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

impl<'a> From<&'a Value> for ValueRef<'a> {
    fn from(value: &'a Value) -> Self {
        match value {
            Value::Null => Self::Null,
            Value::Integer(integer) => Self::Integer(*integer),
            Value::Real(real) => Self::Real(*real),
            Value::Text(text) => Self::Text(text),
            Value::Blob(bytes) => Self::Blob(bytes),
        }
    }
}

impl Value {
    /// A copy of a number, text, bytes, a [`ValueRef`], or an `Option` of one of them.
    pub fn of<'a>(value: impl Into<ValueRef<'a>>) -> Self {
        match value.into() {
            ValueRef::Null => Self::Null,
            ValueRef::Integer(integer) => Self::Integer(integer),
            ValueRef::Real(real) => Self::Real(real),
            ValueRef::Text(text) => Self::Text(text.to_owned()),
            ValueRef::Blob(bytes) => Self::Blob(bytes.to_owned()),
        }
    }
}
