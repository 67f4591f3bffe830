//! The rows of a Parquet file.

use std::io::Read;

use parquet::basic::{self, Compression, ConvertedType};
use parquet::errors::ParquetError;
use parquet::file::reader::{ChunkReader, FileReader, SerializedFileReader};
use parquet::schema::types::Type;
use puzzledb_games::model::{Error, Result, quote};
use rustc_hash::FxHashSet;

use super::parquet_column::Column;
use super::parquet_value::is_in_nanoseconds;
use super::transcript::{Transcript, column_letters, open_apart, push_text};

/// The file as CSV, and whether that has a header. Columns that are merely numbered get none.
pub(crate) fn read_parquet(
    file: impl ChunkReader + 'static,
) -> Result<(Box<dyn Read + Send>, bool)> {
    transcribe(Box::new(open_apart(|| SerializedFileReader::new(file).map_err(damaged))?))
}

fn transcribe(reader: Box<dyn FileReader>) -> Result<(Box<dyn Read + Send>, bool)> {
    refuse_what_is_not_read(&*reader)?;
    let mut fields = reader.metadata().file_metadata().schema().get_fields().to_vec();
    fields.retain(|field| !is_row_number(field));
    let mut earlier = FxHashSet::default();
    if let Some(twin) = fields.iter().find(|field| !earlier.insert(field.name())) {
        return Err(Error::input(format!("two columns are called {}", quote(twin.name()))));
    }
    let names: Vec<_> = fields
        .iter()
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
        for group in 0..reader.num_row_groups() {
            let group = reader.get_row_group(group).map_err(damaged)?;
            let columns = fields.iter().map(|field| Column::new(field, &*group));
            let mut columns = columns.collect::<Result<Vec<_>, _>>().map_err(damaged)?;
            for _ in 0..if columns.is_empty() { 0 } else { group.metadata().num_rows() } {
                line.clear();
                for column in &mut columns {
                    column.push_next(&mut line).map_err(damaged)?;
                    line.push(',');
                }
                line.pop();
                transcript.row(&line)?;
            }
        }
        Ok(())
    })?;
    Ok((Box::new(text), has_header))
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
