//! What a stored value stands for, and its text.

use std::fmt::Write;

use chrono::{Datelike, NaiveDate};
use parquet::basic::{self, ConvertedType, LogicalType, TimeUnit};
use parquet::data_type::{Decimal, Int96};
use parquet::errors::Result;
use parquet::record::Field;
use parquet::schema::types::ColumnDescriptor;
use puzzledb_games::model::ValueRef;
use puzzledb_games::read::FieldType;

/// A value of one of Parquet's physical types.
#[derive(Clone, Copy)]
pub(super) enum Stored<'a> {
    Bool(bool),
    Int32(i32),
    Int64(i64),
    Int96(Int96),
    Float(f32),
    Double(f64),
    Bytes(&'a [u8]),
}

/// A leaf's logical type. Times count in units of a second with so many `decimals`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    /// A number, or bytes that may be text.
    Plain,
    Truth,
    String,
    Unsigned,
    Decimal {
        precision: i32,
        scale: i32,
    },
    Float16,
    Uuid,
    Date,
    /// These three count from the start of 1970.
    Month,
    Quarter,
    Year,
    Time {
        decimals: u32,
        is_utc: bool,
    },
    Timestamp {
        decimals: u32,
        is_utc: bool,
    },
    Duration {
        decimals: u32,
    },
    Interval,
}

impl Meaning {
    pub(super) fn of(leaf: &ColumnDescriptor) -> Self {
        use ConvertedType::*;
        let decimals = |unit: &TimeUnit| match unit {
            TimeUnit::MILLIS => 3,
            TimeUnit::MICROS => 6,
            TimeUnit::NANOS => 9,
        };
        match (leaf.logical_type_ref(), leaf.converted_type()) {
            (Some(LogicalType::Time(it)), _) => {
                Self::Time { decimals: decimals(&it.unit), is_utc: it.is_adjusted_to_u_t_c }
            }
            (Some(LogicalType::Timestamp(it)), _) => {
                Self::Timestamp { decimals: decimals(&it.unit), is_utc: it.is_adjusted_to_u_t_c }
            }
            (Some(LogicalType::Float16), _) => Self::Float16,
            (Some(LogicalType::Uuid), _) => Self::Uuid,
            (_, UTF8 | ENUM | JSON) => Self::String,
            (_, UINT_8 | UINT_16 | UINT_32 | UINT_64) => Self::Unsigned,
            (_, DECIMAL) => {
                Self::Decimal { precision: leaf.type_precision(), scale: leaf.type_scale() }
            }
            (_, DATE) => Self::Date,
            (_, TIME_MILLIS) => Self::Time { decimals: 3, is_utc: false },
            (_, TIME_MICROS) => Self::Time { decimals: 6, is_utc: false },
            (_, TIMESTAMP_MILLIS) => Self::Timestamp { decimals: 3, is_utc: true },
            (_, TIMESTAMP_MICROS) => Self::Timestamp { decimals: 6, is_utc: true },
            (_, INTERVAL) => Self::Interval,
            _ if leaf.physical_type() == basic::Type::BOOLEAN => Self::Truth,
            _ => Self::Plain,
        }
    }

    /// Appends the text of a value, and gives its type.
    #[inline]
    pub(super) fn write(self, value: Stored, out: &mut String) -> Result<FieldType> {
        Ok(match (self, value) {
            (Self::String, Stored::Bytes(bytes)) => text(str::from_utf8(bytes)?, out),
            (Self::Unsigned, Stored::Int32(bits)) => whole(bits.cast_unsigned(), out),
            (Self::Unsigned, Stored::Int64(bits)) => whole(bits.cast_unsigned(), out),
            // DuckDB and PostgreSQL store their infinite dates so.
            (Self::Date, Stored::Int32(i32::MAX))
            | (Self::Timestamp { .. }, Stored::Int64(i64::MAX)) => text("infinity", out),
            (Self::Date, Stored::Int32(..=-0x7FFF_FFFF))
            | (Self::Timestamp { .. }, Stored::Int64(..=-0x7FFF_FFFF_FFFF_FFFF)) => {
                text("-infinity", out)
            }
            (_, Stored::Int32(number)) => self.write_integer(number.into(), out),
            (_, Stored::Int64(number)) => self.write_integer(number, out),
            (_, Stored::Int96(time)) => {
                // Spark counts microseconds, which reach further than nanoseconds do.
                let rest =
                    (u64::from(time.data()[1]) << 32 | u64::from(time.data()[0])).cast_signed();
                let nanoseconds = i128::from(time.to_micros()) * 1000 + i128::from(rest % 1000);
                text(&timestamp(nanoseconds, 9), out)
            }
            (_, Stored::Bool(truth)) => text(if truth { "true" } else { "false" }, out),
            (_, Stored::Float(real)) if real.is_nan() => FieldType::Null,
            (_, Stored::Double(real)) if real.is_nan() => FieldType::Null,
            // The shortest digits that give the same float, so that 0.1 is not 0.10000000149.
            (_, Stored::Float(real)) => number(format_args!("{real:?}"), out),
            (_, Stored::Double(real)) => number(ValueRef::Real(real), out),
            (Self::Float16, Stored::Bytes(&[low, high])) => {
                self.write(Stored::Double(half::f16::from_le_bytes([low, high]).to_f64()), out)?
            }
            (_, Stored::Bytes(bytes)) => self.write_bytes(bytes, out),
        })
    }

    fn write_integer(self, integer: i64, out: &mut String) -> FieldType {
        let zone = |is_utc| if is_utc { "+00:00" } else { "" };
        let year = |parts| 1970 + i128::from(integer).div_euclid(parts);
        match self {
            Self::Decimal { .. } => self.write_bytes(&integer.to_be_bytes(), out),
            Self::Date => text(&date(integer), out),
            Self::Month => text(&format!("{}-{:02}", year(12), integer.rem_euclid(12) + 1), out),
            Self::Quarter => text(&format!("{}Q{}", year(4), integer.rem_euclid(4) + 1), out),
            Self::Year => whole(year(1), out),
            Self::Time { decimals, is_utc } => {
                text(&(clock(integer.into(), decimals) + zone(is_utc)), out)
            }
            Self::Timestamp { decimals, is_utc } => {
                text(&(timestamp(integer.into(), decimals) + zone(is_utc)), out)
            }
            Self::Duration { decimals } => number(seconds(integer.into(), decimals), out),
            _ => whole(integer, out),
        }
    }

    fn write_bytes(self, bytes: &[u8], out: &mut String) -> FieldType {
        match (self, bytes.as_chunks()) {
            (Self::Decimal { precision, scale }, _) => {
                let decimal = Decimal::from_bytes(bytes.to_vec().into(), precision, scale);
                let digits = Field::Decimal(decimal).to_string();
                let significant = digits.trim_matches(['-', '0', '.']).replace('.', "").len();
                out.push_str(digits.trim_end_matches('.'));
                // A double would round it.
                let is_long = scale > 0 && significant > f64::DIGITS as usize;
                if is_long { FieldType::Text } else { FieldType::Number }
            }
            (Self::Uuid, _) if bytes.len() == 16 => {
                let parts = [0..4, 4..6, 6..8, 8..10, 10..16];
                let parts = parts.map(|part| ValueRef::Blob(&bytes[part]).to_string());
                text(&parts.join("-").to_lowercase(), out)
            }
            (Self::Interval, (&[months, days, milliseconds], [])) => {
                let [months, days, milliseconds] =
                    [months, days, milliseconds].map(|it| i128::from(u32::from_le_bytes(it)));
                match months {
                    0 => number(seconds(days * DAY * 1000 + milliseconds, 3), out),
                    _ => text(&format!("P{months}M{days}DT{}S", seconds(milliseconds, 3)), out),
                }
            }
            // Older programs do not mark their strings.
            _ => match str::from_utf8(bytes) {
                Ok(string) if !string.contains('\0') => text(string, out),
                _ => {
                    text(&ValueRef::Blob(bytes).to_string(), out);
                    FieldType::Bytes
                }
            },
        }
    }
}

fn text(text: &str, out: &mut String) -> FieldType {
    out.push_str(text);
    FieldType::Text
}

fn whole(integer: impl itoa::Integer, out: &mut String) -> FieldType {
    out.push_str(itoa::Buffer::new().format(integer));
    FieldType::Number
}

fn number(number: impl std::fmt::Display, out: &mut String) -> FieldType {
    write!(out, "{number}").expect("a string takes any text");
    FieldType::Number
}

/// The seconds of a day.
const DAY: i128 = 86_400;

/// A count of units as its sign, its whole seconds, and its fraction with the point if it has one.
fn split(count: i128, decimals: u32) -> (&'static str, i128, String) {
    let unit = 10i128.pow(decimals);
    let fraction = format!(".{:01$}", count.abs() % unit, decimals as usize);
    let fraction = fraction.trim_end_matches('0').trim_end_matches('.');
    (if count < 0 { "-" } else { "" }, count.abs() / unit, fraction.to_owned())
}

fn seconds(count: i128, decimals: u32) -> String {
    let (sign, seconds, fraction) = split(count, decimals);
    format!("{sign}{seconds}{fraction}")
}

fn clock(count: i128, decimals: u32) -> String {
    let (sign, seconds, fraction) = split(count, decimals);
    format!("{sign}{:02}:{:02}:{:02}{fraction}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

fn timestamp(count: i128, decimals: u32) -> String {
    let day = DAY * 10i128.pow(decimals);
    format!("{} {}", date(count.div_euclid(day) as i64), clock(count.rem_euclid(day), decimals))
}

/// The date so many days after 1970. The calendar repeats every 400 years, so any number has one.
fn date(days: i64) -> String {
    const CYCLE: i64 = 146_097;
    let date =
        NaiveDate::from_epoch_days(days.rem_euclid(CYCLE) as i32).expect("it is before 2370");
    let year = i64::from(date.year()) + 400 * days.div_euclid(CYCLE);
    let sign = if year < 0 { "-" } else { "" };
    format!("{sign}{:04}-{:02}-{:02}", year.abs(), date.month(), date.day())
}
