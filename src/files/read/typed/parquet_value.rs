//! Parquet's values as text: numbers and times as pandas writes them, lists and structures as JSON.

use std::fmt::Write;

use parquet::basic::{LogicalType, TimeUnit};
use parquet::record::Field;
use parquet::schema::types::Type;
use puzzledb_games::model::ValueRef;

use super::transcript::push_text;

/// Whether it holds times that the decoder takes for integers.
pub(super) fn is_in_nanoseconds(field: &Type) -> bool {
    matches!(
        field.get_basic_info().logical_type_ref(),
        Some(LogicalType::Timestamp(time) | LogicalType::Time(time)) if time.unit == TimeUnit::NANOS
    )
}

/// Appends a value of the column `field`, as one field of CSV.
pub(super) fn push_field(value: &Field, field: &Type, line: &mut String) {
    match value {
        Field::Null => {}
        Field::Str(text) => push_text(text, line),
        Field::Long(nanoseconds) if is_in_nanoseconds(field) => {
            let time = match field.get_basic_info().logical_type_ref() {
                Some(LogicalType::Time(_)) => Field::TimeMicros,
                _ => Field::TimestampMicros,
            };
            line.push_str(&plain(&time(nanoseconds.div_euclid(1000))));
        }
        _ if value.is_primitive() => push_text(&plain(value), line),
        _ => {
            let mut json = String::new();
            push_json(value, &mut json);
            push_text(&json, line);
        }
    }
}

/// A value that is neither a list nor a structure, as pandas would write it in CSV.
fn plain(value: &Field) -> String {
    match value {
        Field::Str(text) => text.clone(),
        Field::Bytes(bytes) => match str::from_utf8(bytes.data()) {
            Ok(text) if !text.contains('\0') => text.to_owned(),
            _ => ValueRef::Blob(bytes.data()).to_string(),
        },
        Field::Double(real) => ValueRef::Real(*real).to_string(),
        // The shortest digits that give the same float, so that 0.1 is not 0.10000000149.
        Field::Float(real) => format!("{real:?}"),
        Field::Decimal(_) => value.to_string().trim_end_matches('.').to_owned(),
        _ if is_time(value) => {
            let text = value.to_string();
            let (whole, fraction) = text.split_once('.').unwrap_or((&text, ""));
            match fraction.trim_end_matches(" +00:00").trim_end_matches('0') {
                "" => whole.to_owned(),
                fraction => format!("{whole}.{fraction}"),
            }
        }
        _ => value.to_string(),
    }
}

fn is_time(value: &Field) -> bool {
    use Field::*;
    matches!(value, TimeMillis(_) | TimeMicros(_) | TimestampMillis(_) | TimestampMicros(_))
}

/// Appends JSON, but for the keys of a map, which stay lists or numbers as they do in Python.
fn push_json(value: &Field, out: &mut String) {
    fn each<T>(
        [open, close]: [char; 2],
        items: impl IntoIterator<Item = T>,
        out: &mut String,
        push: impl Fn(T, &mut String),
    ) {
        out.push(open);
        for (index, item) in items.into_iter().enumerate() {
            out.extend((index > 0).then_some(','));
            push(item, out);
        }
        out.push(close);
    }
    let string = |text: &str| serde_json::Value::from(text).to_string();
    match value {
        Field::ListInternal(list) => each(['[', ']'], list.elements(), out, push_json),
        Field::Group(row) => each(['{', '}'], row.get_column_iter(), out, |(key, value), out| {
            out.extend([&string(key), ":"]);
            push_json(value, out);
        }),
        Field::MapInternal(map) => each(['{', '}'], map.entries(), out, |(key, value), out| {
            push_json(key, out);
            out.push(':');
            push_json(value, out);
        }),
        Field::Double(real) if !real.is_finite() => out.push_str("null"),
        Field::Float(real) if !real.is_finite() => out.push_str("null"),
        Field::Double(_) | Field::Float(_) | Field::Decimal(_) => out.push_str(&plain(value)),
        Field::Str(_) | Field::Bytes(_) | Field::Date(_) => out.push_str(&string(&plain(value))),
        _ if is_time(value) => out.push_str(&string(&plain(value))),
        _ => write!(out, "{value}").expect("a string takes any text"),
    }
}
