//! Rows to Parquet, in one pass.
//!
//! A Parquet column has one type, but any SQL value may follow any other. Since the types are named
//! only at the end of the file, each chunk is written in the narrowest that has served so far. If a
//! later value needs a wider one, that column's earlier chunks are written again before the end.

mod chunk;
mod footer;
mod page;

use std::io::{self, Write};

use self::chunk::{Chunk, Originals, Packed, Packer};
use self::footer::{RowGroup, footer};
use self::page::{Page, Sorts, Storage};
use super::format::{Format, distinct_names};
use crate::model::{Column, ColumnType, Result, RowSink, Rows};

/// How many bytes of rows are cut into pages at once. They then still fit in a core's own cache.
const PAGES_BYTES: usize = 1 << 19;

/// The size of a row group before compression.
const GROUP_BYTES: usize = 64 << 20;

const MAGIC: &[u8] = b"PAR1";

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
        self.file.as_mut().map_or(Ok(()), |file| file.write(rows, &mut self.out))
    }

    fn end(&mut self) -> Result<()> {
        self.file.take().map_or(Ok(()), |file| file.end(&mut self.out))
    }
}

/// A column that is being written.
struct Field {
    name: String,
    declared: ColumnType,
    sorts: Sorts,
    page: Page,
    chunk: Chunk,
}

struct File {
    fields: Vec<Field>,
    /// The bytes of the rows that are in no chunk yet.
    waiting: usize,
    /// The rows in the fields' chunks.
    rows: usize,
    groups: Vec<RowGroup>,
    written: u64,
    packer: Packer,
    originals: Originals,
}

impl File {
    fn new(columns: &[Column]) -> Result<Self> {
        let fields = columns.iter().zip(distinct_names(columns)).map(|(column, name)| Field {
            name,
            declared: column.declared,
            sorts: Sorts::declared(column.declared),
            page: Page::default(),
            chunk: Chunk::default(),
        });
        Ok(Self {
            fields: fields.collect(),
            waiting: 0,
            rows: 0,
            groups: Vec::new(),
            written: 0,
            packer: Packer::new()?,
            originals: Originals::new(),
        })
    }

    fn write(&mut self, rows: &Rows, out: &mut dyn Write) -> Result<()> {
        for row in rows.iter() {
            for (field, value) in self.fields.iter_mut().zip(row.values()) {
                field.page.push(value, field.declared);
            }
        }
        self.waiting += rows.bytes();
        if self.waiting >= PAGES_BYTES { self.cut_pages(out) } else { Ok(()) }
    }

    fn cut_pages(&mut self, out: &mut dyn Write) -> Result<()> {
        if std::mem::take(&mut self.waiting) == 0 {
            return Ok(());
        }
        self.fields.iter_mut().for_each(|field| field.sorts.add(&field.page));
        let widens = |field: &Field| {
            field.chunk.storage.is_some_and(|old| Some(old) != field.sorts.storage())
        };
        let size: usize = self.fields.iter().map(|field| field.chunk.unpacked_size).sum();
        if size >= GROUP_BYTES || self.fields.iter().any(widens) {
            self.end_group(out)?;
        }

        // An export has its longest columns more than once, as the puzzle's and as the result's.
        let mut distinct: Vec<(&Page, Storage, Packed)> = Vec::new();
        self.rows += self.fields[0].page.sorts.len();
        for Field { page, chunk, sorts, .. } in &mut self.fields {
            chunk.storage = sorts.storage();
            if chunk.storage != Some(Storage::Text) {
                chunk.originals.push(self.originals.keep(page)?);
            }
            let storage = chunk.storage.unwrap_or(Storage::Text);
            match distinct.iter().find(|twin| twin.1 == storage && twin.0 == page) {
                Some((.., packed)) => chunk.push(packed),
                None => {
                    let packed = self.packer.pack(page, storage)?;
                    chunk.push(&packed);
                    distinct.push((page, storage, packed));
                }
            }
        }
        self.fields.iter_mut().for_each(|field| field.page.clear());
        Ok(())
    }

    fn end_group(&mut self, out: &mut dyn Write) -> Result<()> {
        if self.written == 0 {
            out.write_all(MAGIC)?;
            self.written = MAGIC.len() as u64;
        }
        if self.rows > 0 {
            let mut chunks = Vec::new();
            for field in &mut self.fields {
                chunks.push(place(std::mem::take(&mut field.chunk), &mut self.written, out)?);
            }
            self.groups.push(RowGroup { rows: std::mem::take(&mut self.rows), chunks });
        }
        Ok(())
    }

    fn end(mut self, out: &mut dyn Write) -> Result<()> {
        self.cut_pages(out)?;
        self.end_group(out)?;
        let columns: Vec<_> = (self.fields.iter())
            .map(|field| (&*field.name, field.sorts.storage().unwrap_or(Storage::Text)))
            .collect();
        for group in &mut self.groups {
            for (chunk, &(_, storage)) in group.chunks.iter_mut().zip(&columns) {
                if chunk.storage.is_some_and(|old| old != storage) {
                    let mut wider = Chunk::default();
                    for kept in &chunk.originals {
                        wider.push(&self.packer.pack(&self.originals.fetch(kept)?, storage)?);
                    }
                    *chunk = place(wider, &mut self.written, out)?;
                }
            }
        }
        out.write_all(&footer(&columns, &self.groups).map_err(io::Error::from)?)?;
        Ok(out.flush()?)
    }
}

/// Writes a chunk after the `written` bytes of the file.
fn place(chunk: Chunk, written: &mut u64, out: &mut dyn Write) -> Result<Chunk> {
    out.write_all(&chunk.bytes)?;
    let offset = std::mem::replace(written, *written + chunk.size as u64);
    Ok(Chunk { bytes: Vec::new(), offset, ..chunk })
}
