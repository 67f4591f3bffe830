//! A file's columns, and its rows one group after another.

use parquet::basic::{self, Compression};
use parquet::errors::ParquetError;
use parquet::file::metadata::ParquetMetaData;
use parquet::file::reader::{ChunkReader, FileReader, SerializedFileReader};
use puzzledb_games::model::{Error, Result, bail, fault, quote};
use puzzledb_games::read::{Content, Field, FieldType};
use rustc_hash::FxHashSet;

use super::super::decoding::{Outlet, in_background};
use super::arrow_schema::durations;
use super::column::Column;
use super::leaf::Leaf;
use super::pandas::Pandas;
use super::value::Meaning;

/// How pandas's name for an index that has none starts.
const INDEX: &str = "__index_level_";

/// An index of numbers that has no name is a first column with none, as in CSV, if the caller `keeps_index`.
pub(crate) fn read_parquet(file: impl ChunkReader + 'static, keeps_index: bool) -> Result<Content> {
    let (names, rows) = in_background(move |out| {
        decode(&SerializedFileReader::new(file).map_err(damaged)?, keeps_index, out)
    })?;
    Ok(Content::Table { names, rows })
}

fn decode(file: &dyn FileReader, keeps_index: bool, out: &mut Outlet<Vec<String>>) -> Result<()> {
    refuse_other_codecs(file.metadata())?;
    let schema = file.metadata().file_metadata().schema_descr();
    let mut columns = Column::all(schema.root_schema()).map_err(damaged)?;
    let pandas = Pandas::new(note(file.metadata(), "pandas"));
    let meanings = meanings(file.metadata(), &pandas, &columns)?;
    let is_unnamed = |(name, column): &(String, Column)| {
        let is_number = |leaf: usize| {
            meanings[leaf] == Meaning::Plain
                && schema.column(leaf).physical_type() == basic::Type::INT64
        };
        name.starts_with(INDEX) && column.leaves.clone().all(is_number)
    };
    columns.retain(|column| keeps_index || !is_unnamed(column));
    columns.sort_by_key(|column| !is_unnamed(column));
    let mut range = pandas.range_index(file.metadata().file_metadata().num_rows());
    if let Some(range) =
        range.as_mut().filter(|it| columns.iter().any(|(name, _)| *name == it.name))
    {
        range.name.clear();
    }
    range.take_if(|it| it.name.is_empty() && !keeps_index);
    let mut earlier = FxHashSet::default();
    if let Some((twin, _)) = columns.iter().find(|(name, _)| !earlier.insert(name)) {
        bail!("two columns are called {}", quote(twin));
    }
    if columns.is_empty() {
        bail!("found no columns, expected at least one");
    }
    let name = |column: &(String, Column)| match &column.0 {
        _ if is_unnamed(column) => String::new(),
        name if name.starts_with(INDEX) => "index".to_owned(),
        name => name.clone(),
    };
    out.begin(range.iter().map(|it| it.name.clone()).chain(columns.iter().map(name)).collect());
    for group in 0..file.num_row_groups() {
        let group = file.get_row_group(group).map_err(damaged)?;
        if group.metadata().num_rows() == 0 {
            continue;
        }
        let leaf = |(at, &meaning)| Ok(Leaf::new(group.get_column_reader(at)?, meaning));
        let leaves: Result<Vec<_>, _> = meanings.iter().enumerate().map(leaf).collect();
        let mut leaves = leaves.map_err(damaged)?;
        for _ in 0..group.metadata().num_rows() {
            if let Some(value) = range.as_mut().and_then(|it| it.values.next()) {
                out.rows
                    .push(Field { text: itoa::Buffer::new().format(value), of: FieldType::Number });
            }
            for (name, column) in &columns {
                let pushed = out.rows.push_with(|text| column.write_next(&mut leaves, text));
                pushed.map_err(|error| damaged(error).within(format!("column {}", quote(name))))?;
            }
            out.end_row()?;
        }
    }
    Ok(())
}

/// What the program that wrote the file says under `key`.
fn note<'a>(metadata: &'a ParquetMetaData, key: &str) -> Option<&'a str> {
    metadata.file_metadata().key_value_metadata()?.iter().find(|it| it.key == key)?.value.as_deref()
}

/// What the values of each leaf stand for.
fn meanings(
    metadata: &ParquetMetaData,
    pandas: &Pandas,
    columns: &[(String, Column)],
) -> Result<Vec<Meaning>> {
    let leaves = metadata.file_metadata().schema_descr().columns();
    let mut meanings = Vec::from_iter(leaves.iter().map(|it| Meaning::of(it)));
    for (name, column) in columns {
        if let [meaning @ Meaning::Plain] = &mut meanings[column.leaves.clone()] {
            *meaning = pandas.period(name)?.unwrap_or(Meaning::Plain);
        }
    }
    for (name, units) in note(metadata, "ARROW:schema").and_then(durations).unwrap_or_default() {
        let is_same = |it: &&(String, Column)| it.0 == name && it.1.leaves.len() == units.len();
        let leaves = columns.iter().find(is_same).map_or(0..0, |it| it.1.leaves.clone());
        for (meaning, decimals) in meanings[leaves].iter_mut().zip(units) {
            if let (Meaning::Plain, Some(decimals)) = (*meaning, decimals) {
                *meaning = Meaning::Duration { decimals };
            }
        }
    }
    Ok(meanings)
}

fn damaged(error: ParquetError) -> Error {
    fault!("the Parquet file is cut short, damaged or malformed ({error})")
}

fn refuse_other_codecs(metadata: &ParquetMetaData) -> Result<()> {
    metadata.row_groups().iter().flat_map(|group| group.columns()).try_for_each(|chunk| {
        let codec = match chunk.compression() {
            Compression::BROTLI(_) => "brotli",
            Compression::LZO => "LZO",
            _ => return Ok(()),
        };
        let name = quote(&chunk.column_path().string());
        Err(fault!("the column {name} is compressed with {codec}; use snappy, zstd, gzip or lz4"))
    })
}
