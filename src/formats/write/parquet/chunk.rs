//! Compressed pages, gathered into the part of a column that one row group holds.

use std::io::{self, Read, Seek, SeekFrom, Write};

use parquet::basic::Encoding;
use parquet::column::page::{self, CompressedPage, PageWriter};
use parquet::file::writer::{SerializedPageWriter, TrackedWrite};
use tempfile::SpooledTempFile;
use zstd::zstd_safe::{CParameter, ParamSwitch};

use super::page::{Page, Storage};
use crate::model::{Error, Result};

/// Turns pages into the bytes that the file holds.
pub(super) struct Packer {
    compressor: zstd::bulk::Compressor<'static>,
    body: Vec<u8>,
}

/// A page with its header, compressed.
pub(super) struct Packed {
    bytes: Vec<u8>,
    unpacked_size: usize,
}

impl Packer {
    pub(super) fn new() -> Result<Self> {
        // Grids have few symbols and few repeats, so the search for repeats is hasty, and the Huffman
        // coding that such a level would leave out stays.
        let mut compressor = zstd::bulk::Compressor::new(-300)?;
        compressor.set_parameter(CParameter::LiteralCompressionMode(ParamSwitch::Enable))?;
        compressor.set_parameter(CParameter::MinMatch(7))?;
        Ok(Self { compressor, body: Vec::new() })
    }

    pub(super) fn pack(&mut self, page: &Page, storage: Storage) -> Result<Packed> {
        self.body.clear();
        page.encode(storage, &mut self.body);
        let page = page::Page::DataPage {
            buf: self.compressor.compress(&self.body)?.into(),
            num_values: page.sorts.len() as u32,
            encoding: Encoding::PLAIN,
            def_level_encoding: Encoding::RLE,
            rep_level_encoding: Encoding::RLE,
            statistics: None,
        };
        let mut out = TrackedWrite::new(Vec::new());
        let written = SerializedPageWriter::new(&mut out)
            .write_page(CompressedPage::new(page, self.body.len()))
            .map_err(io::Error::from)?;
        let bytes = out.into_inner().map_err(io::Error::from)?;
        Ok(Packed { bytes, unpacked_size: written.uncompressed_size })
    }
}

/// A column's pages in one row group.
#[derive(Default)]
pub(super) struct Chunk {
    /// The type of its values; `None` if all are NULL, which suits any type.
    pub(super) storage: Option<Storage>,
    /// The pages, until they are written.
    pub(super) bytes: Vec<u8>,
    /// Where they are in the file, once they are written.
    pub(super) offset: u64,
    pub(super) size: usize,
    pub(super) unpacked_size: usize,
    /// The same pages as they came, unless they are text, which never has to widen.
    pub(super) originals: Vec<Kept>,
}

impl Chunk {
    pub(super) fn push(&mut self, page: &Packed) {
        self.bytes.extend(&page.bytes);
        self.size += page.bytes.len();
        self.unpacked_size += page.unpacked_size;
    }
}

/// Pages that are set aside, in a temporary file once they are many.
pub(super) struct Originals {
    file: SpooledTempFile,
    size: u64,
}

/// Where a page is among the [`Originals`].
pub(super) struct Kept {
    offset: u64,
    rows: usize,
    bytes: usize,
}

impl Originals {
    pub(super) fn new() -> Self {
        Self { file: SpooledTempFile::new(4 << 20), size: 0 }
    }

    /// Sets a page aside. None may come after the first has been fetched.
    pub(super) fn keep(&mut self, page: &Page) -> Result<Kept> {
        let kept = Kept { offset: self.size, rows: page.sorts.len(), bytes: page.bytes.len() };
        for part in [&page.sorts, &page.bytes] {
            self.file.write_all(part).map_err(in_temporary_file)?;
            self.size += part.len() as u64;
        }
        Ok(kept)
    }

    pub(super) fn fetch(&mut self, kept: &Kept) -> Result<Page> {
        let mut page = Page { sorts: vec![0; kept.rows], bytes: vec![0; kept.bytes] };
        self.file.seek(SeekFrom::Start(kept.offset)).map_err(in_temporary_file)?;
        for part in [&mut page.sorts, &mut page.bytes] {
            self.file.read_exact(part).map_err(in_temporary_file)?;
        }
        Ok(page)
    }
}

fn in_temporary_file(error: io::Error) -> Error {
    Error::from(error).within("a temporary file")
}
