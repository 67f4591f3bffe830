//! Rows to Parquet, by the `parquet` crate.
//!
//! A Parquet column has one type, which the crate must know before it starts a file, but any SQL value may
//! follow any other. So each row group is encoded in the narrowest types that have served so far, and waits
//! in a temporary file. At the end it is copied out, or encoded again where a column's type has changed.

mod chunk;

use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use bytes::Bytes;
use crossbeam_channel::Sender;
use parquet::column::writer::ColumnCloseResult;
use parquet::errors::ParquetError;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::{ColumnDescPtr, Type};
use puzzledb_games::model::{Column, Error, Result, RowSink, Rows};
use tempfile::SpooledTempFile;

use super::format::{Format, distinct_names};
use chunk::{Chunk, Storage, encode};

/// The size of a row group before compression. One is filled while another is encoded.
const GROUP_BYTES: usize = 16 << 20;

/// The [`RowSink`] of Parquet. It takes one result, and the file is complete when that ends.
///
/// Each column gets the narrowest of `INT64`, `DOUBLE` and text that holds its [`ColumnType`] and all of
/// its values. A column of nothing but blobs is binary.
pub struct ParquetWriter<W> {
    out: W,
    file: Option<File>,
    has_begun: bool,
}

impl<W> ParquetWriter<W> {
    /// Writes to `out`.
    pub fn new(out: W) -> Self {
        Self { out, file: None, has_begun: false }
    }

    /// Gives back what it writes to.
    pub fn into_inner(self) -> W {
        self.out
    }
}

impl<W: Write> RowSink for ParquetWriter<W> {
    fn begin(&mut self, columns: &[Column]) -> Result<()> {
        if std::mem::replace(&mut self.has_begun, true) {
            return Err(Format::Parquet.second_result());
        }
        self.file = Some(File::new(columns)?);
        Ok(())
    }

    fn write(&mut self, rows: &Rows) -> Result<()> {
        if self.file.as_mut().is_some_and(|file| !file.write(rows)) {
            // Ending it gives the encoder's error.
            return self.end();
        }
        Ok(())
    }

    fn end(&mut self) -> Result<()> {
        self.file.take().map_or(Ok(()), |file| file.end(&mut self.out))
    }
}

struct File {
    names: Vec<String>,
    /// The row group that is being filled, and about how many bytes it has.
    group: Vec<Chunk>,
    bytes: usize,
    full_groups: Sender<Vec<Chunk>>,
    encoder: JoinHandle<io::Result<Spool>>,
}

impl File {
    fn new(columns: &[Column]) -> Result<Self> {
        let (full_groups, groups) = crossbeam_channel::bounded(0);
        let encoder = thread::Builder::new().spawn(move || {
            let mut spool = Spool { file: SpooledTempFile::new(4 << 20), groups: Vec::new() };
            groups.iter().try_for_each(|group| spool.add(group)).map(|()| spool)
        })?;
        let group = columns.iter().map(|column| Chunk::new(column.declared)).collect();
        Ok(Self { names: distinct_names(columns), group, bytes: 0, full_groups, encoder })
    }

    /// Says whether the encoder is still at work.
    fn write(&mut self, rows: &Rows) -> bool {
        for row in rows.iter() {
            for (at, chunk) in self.group.iter_mut().enumerate() {
                chunk.push(row.at(at), row.is_numeral(at));
            }
        }
        self.bytes += rows.bytes();
        self.bytes < GROUP_BYTES || self.end_group()
    }

    fn end_group(&mut self) -> bool {
        std::mem::take(&mut self.bytes) == 0
            || self.full_groups.send(self.group.iter_mut().map(Chunk::take).collect()).is_ok()
    }

    fn end(mut self, out: &mut dyn Write) -> Result<()> {
        self.end_group();
        drop(self.full_groups);
        let spool = self.encoder.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        let spool = spool.map_err(|error| Error::from(error).within("a temporary file"))?;
        let storages: Vec<_> = self.group.iter().map(Chunk::storage).collect();
        Ok(spool.write_file(&self.names, &storages, out)?)
    }
}

/// The row groups so far, in a temporary file once they are large.
struct Spool {
    file: SpooledTempFile,
    groups: Vec<Vec<Encoded>>,
}

/// A chunk in the [`Spool`].
#[derive(Clone)]
struct Encoded {
    storage: Storage,
    pages: Range<u64>,
    description: ColumnCloseResult,
    /// Its values as they came, if its type may change.
    values: Range<u64>,
}

impl Spool {
    fn add(&mut self, group: Vec<Chunk>) -> io::Result<()> {
        // An export has its longest columns more than once, as the puzzle's and as the result's.
        let twins: Vec<_> =
            (0..group.len()).map(|at| group[..at].iter().position(|it| *it == group[at])).collect();
        let mut encoded: Vec<Encoded> = Vec::new();
        for (chunk, twin) in group.into_iter().zip(twins) {
            if let Some(twin) = twin {
                encoded.push(encoded[twin].clone());
                continue;
            }
            let storage = chunk.storage();
            let values = self.keep(if chunk.may_change_type() { &chunk.values } else { &[] })?;
            let (pages, description) = encode(&chunk.values.into(), storage)?;
            encoded.push(Encoded { storage, pages: self.keep(&pages)?, description, values });
        }
        self.groups.push(encoded);
        Ok(())
    }

    fn keep(&mut self, bytes: &[u8]) -> io::Result<Range<u64>> {
        let start = self.file.seek(SeekFrom::End(0))?;
        self.file.write_all(bytes).map(|()| start..start + bytes.len() as u64)
    }

    fn fetch(&mut self, place: Range<u64>) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; (place.end - place.start) as usize];
        self.file.seek(SeekFrom::Start(place.start))?;
        self.file.read_exact(&mut bytes).map(|()| bytes)
    }

    fn write_file(
        mut self,
        names: &[String],
        storages: &[Storage],
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let fields = names.iter().zip(storages).map(|(name, storage)| storage.field(name));
        let root =
            Type::group_type_builder("schema").with_fields(fields.collect::<Result<_, _>>()?);
        let properties = WriterProperties::builder().set_offset_index_disabled(true).build();
        // The writer asks for an output that can go to another thread, so `out` is fed from a buffer.
        let mut writer =
            SerializedFileWriter::new(Vec::new(), Arc::new(root.build()?), Arc::new(properties))?;
        let columns = writer.schema_descr().columns().to_vec();
        for chunks in std::mem::take(&mut self.groups) {
            let mut group = writer.next_row_group()?;
            for ((chunk, &storage), column) in chunks.into_iter().zip(storages).zip(&columns) {
                let (pages, description) = if chunk.storage == storage {
                    (self.fetch(chunk.pages)?, chunk.description)
                } else {
                    encode(&self.fetch(chunk.values)?.into(), storage)?
                };
                group.append_column(&Bytes::from(pages), assigned(description, column)?)?;
            }
            group.close()?;
            out.write_all(writer.inner())?;
            writer.inner_mut().clear();
        }
        out.write_all(&writer.into_inner()?)?;
        out.flush()
    }
}

/// The description of a chunk, which is encoded with no name, as part of `column`.
fn assigned(
    description: ColumnCloseResult,
    column: &ColumnDescPtr,
) -> Result<ColumnCloseResult, ParquetError> {
    let nameless = &description.metadata;
    let metadata = ColumnChunkMetaData::builder(column.clone())
        .set_compression_codec(nameless.compression_codec())
        .set_encodings_mask(*nameless.encodings_mask())
        .set_num_values(nameless.num_values())
        .set_total_compressed_size(nameless.compressed_size())
        .set_total_uncompressed_size(nameless.uncompressed_size())
        .build()?;
    Ok(ColumnCloseResult { metadata, ..description })
}
