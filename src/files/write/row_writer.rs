//! Rows in whichever format is asked for, to a stream or to a file.

use std::io::{self, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;
use puzzledb_games::model::{Column, OPTION, Result, RowSink, Rows, bail};

use super::ending::Ending;
use super::file::OutputFile;
use super::format::Format;
use super::parquet::ParquetWriter;
use super::text_writer::{Style, TextWriter};
use super::xlsx::XlsxWriter;

/// The [`RowSink`] of any [`Format`].
pub struct RowWriter<W> {
    writer: Writer<W>,
}

enum Writer<W> {
    Text(TextWriter<W>),
    Parquet(Box<ParquetWriter<W>>),
    Xlsx(Box<XlsxWriter<W>>),
}

impl<W: Write> RowWriter<W> {
    /// Writes to `out`, in a [`Format`] or a whole [`Style`]. A terminal takes only text.
    pub fn new(out: W, style: impl Into<Style>) -> Result<Self> {
        let style = style.into();
        let writer = match style.format {
            format if format.is_text() => Writer::Text(TextWriter::new(out, style)),
            format if style.terminal => {
                let name = format.name();
                bail!(Usage, "a terminal cannot show {name}; give {OPTION}output FILE.{name}");
            }
            Format::Xlsx => Writer::Xlsx(Box::new(XlsxWriter::new(out))),
            _ => Writer::Parquet(Box::new(ParquetWriter::new(out))),
        };
        Ok(Self { writer })
    }

    /// Gives back what it writes to.
    pub fn into_inner(self) -> W {
        match self.writer {
            Writer::Text(writer) => writer.into_inner(),
            Writer::Parquet(writer) => writer.into_inner(),
            Writer::Xlsx(writer) => writer.into_inner(),
        }
    }

    fn sink(&mut self) -> &mut dyn RowSink {
        match &mut self.writer {
            Writer::Text(writer) => writer,
            Writer::Parquet(writer) => &mut **writer,
            Writer::Xlsx(writer) => &mut **writer,
        }
    }
}

impl<W: Write> RowSink for RowWriter<W> {
    fn begin(&mut self, columns: &[Column]) -> Result<()> {
        self.sink().begin(columns)
    }

    fn write(&mut self, rows: &Rows) -> Result<()> {
        self.sink().write(rows)
    }

    fn flush(&mut self) -> Result<()> {
        self.sink().flush()
    }

    fn end(&mut self) -> Result<()> {
        self.sink().end()
    }
}

/// A file of rows, which replaces the old one only at [`RowFile::finish`].
///
/// ```
/// use puzzledb::{Database, Format, Query, RowFile};
///
/// let folder = tempfile::tempdir()?;
/// let (db, path) = (folder.path().join("puzzles.db"), folder.path().join("squares.parquet"));
/// let mut file = RowFile::create(&path, Format::for_path(&path, None)?, [db.as_path()])?;
/// Database::open(&db)?.select(&Query::new("VALUES (1), (4), (9)"), &[], &mut file)?;
/// assert_eq!(file.finish()?, 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct RowFile {
    writer: RowWriter<Packing>,
    has_result: bool,
    rows: u64,
}

impl RowFile {
    /// Starts writing `path` as an [`OutputFile`], gzipped if it ends in `.gz`. It fails if the ending
    /// promises another format.
    pub fn create<'a>(
        path: &Path,
        style: impl Into<Style>,
        protected: impl IntoIterator<Item = &'a Path>,
    ) -> Result<Self> {
        let style = Style { terminal: false, width: None, ..style.into() };
        Format::for_path(path, Some(style.format))?;
        let file = OutputFile::create(path, protected)?;
        let packing = match Ending::of(path).is_gzipped {
            true => Packing::Gzip(Box::new(GzEncoder::new(file, Compression::new(2)))),
            false => Packing::Plain(file),
        };
        Ok(Self { writer: RowWriter::new(packing, style)?, has_result: false, rows: 0 })
    }

    /// Whether it has been given a whole result, be it one of no rows.
    pub fn has_result(&self) -> bool {
        self.has_result
    }

    /// Puts the file in place, and returns how many rows it has. It fails if there was no result. If it is
    /// dropped without this, the old file stays.
    pub fn finish(self) -> Result<u64> {
        if !self.has_result {
            bail!("there is no result to write");
        }
        let file = match self.writer.into_inner() {
            Packing::Plain(file) => file,
            Packing::Gzip(encoder) => encoder.finish()?,
        };
        file.finish().map(|()| self.rows)
    }
}

impl RowSink for RowFile {
    fn begin(&mut self, columns: &[Column]) -> Result<()> {
        self.has_result = false;
        self.writer.begin(columns)
    }

    fn write(&mut self, rows: &Rows) -> Result<()> {
        self.rows += rows.len() as u64;
        self.writer.write(rows)
    }

    fn flush(&mut self) -> Result<()> {
        self.writer.flush()
    }

    fn end(&mut self) -> Result<()> {
        self.writer.end().map(|()| self.has_result = true)
    }
}

enum Packing {
    Plain(OutputFile),
    Gzip(Box<GzEncoder<OutputFile>>),
}

impl Packing {
    fn stream(&mut self) -> &mut dyn Write {
        match self {
            Self::Plain(file) => file,
            Self::Gzip(encoder) => encoder,
        }
    }
}

impl Write for Packing {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream().flush()
    }
}
