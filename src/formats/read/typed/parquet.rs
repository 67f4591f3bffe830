//! The rows of a Parquet file.

use std::fmt::Write;
use std::fs::File;
use std::io::Read;

use parquet::basic::{self, Compression, ConvertedType, LogicalType, TimeUnit};
use parquet::errors::ParquetError;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::Field;
use parquet::schema::types::Type;

use super::transcript::{Transcript, push_text};
use crate::formats::write::column_letters;
use crate::model::{Error, Result, ValueRef, quote};

/// The file as CSV, and whether that has a header. Columns that are merely numbered get none.
pub(in crate::formats::read) fn read_parquet(file: File) -> Result<(impl Read + Send, bool)> {
    let reader = SerializedFileReader::new(file).map_err(damaged)?;
    refuse_what_is_not_read(&reader)?;
    let fields = reader.metadata().file_metadata().schema().get_fields().to_vec();
    let is_kept: Vec<bool> = fields.iter().map(|field| !is_row_number(field)).collect();
    let names: Vec<_> = (fields.iter().filter(|field| !is_row_number(field)))
        .map(|field| if is_index(field) { "index" } else { field.name() }.to_owned())
        .collect();
    let has_header = !only_count(&names);
    let text = Transcript::spawn(move |transcript| {
        let mut line = String::new();
        if has_header {
            for name in &names {
                push_text(name, &mut line);
                line.push(',');
            }
            line.pop();
            transcript.row(&line)?;
        }
        for row in reader {
            line.clear();
            let row = row.map_err(damaged)?;
            for (at, (_, value)) in row.get_column_iter().enumerate().filter(|it| is_kept[it.0]) {
                push_field(value, &fields[at], &mut line);
                line.push(',');
            }
            line.pop();
            transcript.row(&line)?;
        }
        Ok(())
    });
    Ok((text, has_header))
}

/// Whether names go `0`, `1`, `2` or `a`, `b`, `c`, as over a matrix, where they could be taken for cells.
fn only_count(names: &[String]) -> bool {
    let counts_from =
        |first: usize| names.iter().zip(first..).all(|(name, k)| *name == k.to_string());
    let is_lettered =
        (names.iter().zip(0..)).all(|(name, k)| name.eq_ignore_ascii_case(&column_letters(k)));
    counts_from(0) || counts_from(1) || is_lettered && names.len() > 1
}

fn damaged(error: ParquetError) -> Error {
    Error::input(format!("the Parquet file is cut short or damaged ({error})"))
}

fn refuse_what_is_not_read(reader: &dyn FileReader) -> Result<()> {
    let mut chunks = reader.metadata().row_groups().iter().flat_map(|group| group.columns());
    chunks.try_for_each(|chunk| {
        let fault = match (chunk.compression(), chunk.column_descr().converted_type()) {
            (Compression::BROTLI(_), _) => {
                "is compressed with brotli; use snappy, zstd, gzip or lz4"
            }
            (Compression::LZO, _) => "is compressed with LZO; use snappy, zstd, gzip or lz4",
            (_, ConvertedType::INTERVAL) => "holds intervals; cast them to text or to a number",
            _ => return Ok(()),
        };
        Err(Error::input(format!("the column {} {fault}", quote(&chunk.column_path().string()))))
    })
}

/// Whether it is what pandas calls an index that has no name.
fn is_index(field: &Type) -> bool {
    field.name().starts_with("__index_level_")
}

fn is_row_number(field: &Type) -> bool {
    is_index(field)
        && field.is_primitive()
        && field.get_physical_type() == basic::Type::INT64
        && !is_in_nanoseconds(field)
}

/// Whether it holds times that the decoder takes for integers.
fn is_in_nanoseconds(field: &Type) -> bool {
    matches!(
        field.get_basic_info().logical_type_ref(),
        Some(LogicalType::Timestamp(time) | LogicalType::Time(time)) if time.unit == TimeUnit::NANOS
    )
}

fn push_field(value: &Field, field: &Type, line: &mut String) {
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
        Field::Long(integer) => line.push_str(itoa::Buffer::new().format(*integer)),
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
