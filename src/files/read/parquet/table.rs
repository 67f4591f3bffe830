//! A file's columns, and its rows one group after another.

use parquet::basic::{self, Compression};
use parquet::errors::ParquetError;
use parquet::file::metadata::ParquetMetaData;
use parquet::file::reader::{ChunkReader, FileReader, SerializedFileReader};
use puzzledb_games::model::{Error, Result, bail, fault, quote};
use puzzledb_games::read::Content;
use rustc_hash::FxHashSet;

use super::super::decoding::{Outlet, in_background};
use super::arrow_schema::durations;
use super::column::Column;
use super::leaf::Leaf;
use super::value::Meaning;

/// How pandas's name for an index that has none starts.
const INDEX: &str = "__index_level_";

pub(crate) fn read_parquet(file: impl ChunkReader + 'static) -> Result<Content> {
    let (names, rows) =
        in_background(|out| decode(&SerializedFileReader::new(file).map_err(damaged)?, out))?;
    Ok(Content::Table { names, rows })
}

fn decode(file: &dyn FileReader, out: &mut Outlet<Vec<String>>) -> Result<()> {
    refuse_other_codecs(file.metadata())?;
    let schema = file.metadata().file_metadata().schema_descr();
    let mut columns = Column::all(schema.root_schema()).map_err(damaged)?;
    let meanings = meanings(file.metadata(), &columns);
    columns.retain(|(name, column)| {
        let is_number = |leaf: usize| {
            meanings[leaf] == Meaning::Plain
                && schema.column(leaf).physical_type() == basic::Type::INT64
        };
        !(name.starts_with(INDEX) && column.leaves.clone().all(is_number))
    });
    let mut earlier = FxHashSet::default();
    if let Some((twin, _)) = columns.iter().find(|(name, _)| !earlier.insert(name)) {
        bail!("two columns are called {}", quote(twin));
    }
    if columns.is_empty() {
        bail!("found no columns, expected at least one");
    }
    let name = |name: &String| match name.starts_with(INDEX) {
        true => "index".to_owned(),
        false => name.clone(),
    };
    out.begin(columns.iter().map(|column| name(&column.0)).collect());
    for group in 0..file.num_row_groups() {
        let group = file.get_row_group(group).map_err(damaged)?;
        if group.metadata().num_rows() == 0 {
            continue;
        }
        let leaf = |(at, &meaning)| Ok(Leaf::new(group.get_column_reader(at)?, meaning));
        let leaves: Result<Vec<_>, _> = meanings.iter().enumerate().map(leaf).collect();
        let mut leaves = leaves.map_err(damaged)?;
        for _ in 0..group.metadata().num_rows() {
            for (name, column) in &columns {
                let pushed = out.rows.push_with(|text| column.write_next(&mut leaves, text));
                pushed.map_err(|error| damaged(error).within(format!("column {}", quote(name))))?;
            }
            out.end_row()?;
        }
    }
    Ok(())
}

/// What the values of each leaf stand for.
fn meanings(metadata: &ParquetMetaData, columns: &[(String, Column)]) -> Vec<Meaning> {
    let file = metadata.file_metadata();
    let mut meanings: Vec<_> =
        file.schema_descr().columns().iter().map(|it| Meaning::of(it)).collect();
    let mut notes = file.key_value_metadata().into_iter().flatten();
    let arrow =
        notes.find(|note| note.key == "ARROW:schema").and_then(|note| note.value.as_deref());
    for (name, units) in arrow.and_then(durations).unwrap_or_default() {
        let is_same = |it: &&(String, Column)| it.0 == name && it.1.leaves.len() == units.len();
        let leaves = columns.iter().find(is_same).map_or(0..0, |it| it.1.leaves.clone());
        for (meaning, decimals) in meanings[leaves].iter_mut().zip(units) {
            if let (Meaning::Plain, Some(decimals)) = (*meaning, decimals) {
                *meaning = Meaning::Duration { decimals };
            }
        }
    }
    meanings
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
