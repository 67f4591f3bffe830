//! What is inside a file: gzip is taken off, Parquet and workbooks are decoded, and other files that are not
//! text are named.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek};
use std::path::Path;
use std::sync::Arc;

use puzzledb_games::model::{Error, OPTION, Result, bail, fault};
use puzzledb_games::read::{Bytes, Content};

use super::parquet::read_parquet;
use super::workbook::read_workbook;

/// How files that are not read begin, and what to do about each.
const NOT_READ: [(&[u8], &str); 8] = [
    (b"\xD0\xCF\x11\xE0", "an Excel 97 workbook, or one with a password; save it as plain xlsx"),
    (b"ARROW1\0", "an Arrow or Feather file; save it as Parquet"),
    (b"\xFF\xFF\xFF\xFF", "perhaps an Arrow stream; save it as Parquet"),
    (b"\x93NUMPY", "a NumPy array; save it with numpy.savetxt"),
    (b"\x28\xB5\x2F\xFD", "compressed with zstd; pipe `zstd -dc FILE` into `-`"),
    (b"\xFD7zXZ", "compressed with xz; pipe `xz -dc FILE` into `-`"),
    (b"BZh91AY", "compressed with bzip2; pipe `bzip2 -dc FILE` into `-`"),
    (b"%PDF-", "a PDF document; save its puzzles as CSV"),
];

/// Where all of a stream can be had at once.
pub(super) enum Whole<'a> {
    File(&'a Path),
    Memory(Arc<[u8]>),
}

pub(super) fn unpack(
    bytes: Bytes,
    mut whole: Option<Whole>,
    sheet: Option<&str>,
    keeps_index: bool,
) -> Result<Content> {
    let (mut start, mut bytes) = look_ahead(bytes)?;
    if start.starts_with(b"\x1F\x8B") {
        (start, bytes) = look_ahead(Box::new(Gunzip(flate2::read::MultiGzDecoder::new(bytes))))?;
        whole = None;
    }
    if let Some((_, advice)) = NOT_READ.iter().find(|(magic, _)| start.starts_with(magic)) {
        bail!("this is {advice}");
    }
    match start[..] {
        _ if start.starts_with(b"SQLite format 3\0") => Err(fault!(
            "this is a SQLite database; open it with {OPTION}db, or export its table as CSV"
        )),
        [b'P', b'A', b'R', b'E', ..] if start.contains(&0) => {
            Err(Error::input("this is an encrypted Parquet file; save it without encryption"))
        }
        [b'P', b'K', 3, 4, ..] => read_workbook(seekable(bytes, whole)?, sheet),
        _ if sheet.is_some() => Err(fault!("this is no workbook, so it has no {OPTION}sheet")),
        [b'P', b'A', b'R', b'1', 0x15, ..] => match whole {
            Some(Whole::Memory(all)) => read_parquet(bytes::Bytes::from_owner(all), keeps_index),
            whole => read_parquet(seekable(bytes, whole)?, keeps_index),
        },
        _ => Ok(Content::Text { bytes, start }),
    }
}

/// The first bytes of a stream, and the whole stream again. It does not wait past a first line.
fn look_ahead(mut bytes: Bytes) -> io::Result<(Vec<u8>, Bytes)> {
    let (mut start, mut length) = (vec![0; 16], 0);
    while length < start.len() && !start[..length].contains(&b'\n') {
        match bytes.read(&mut start[length..])? {
            0 => break,
            count => length += count,
        }
    }
    start.truncate(length);
    Ok((start.clone(), Box::new(Cursor::new(start).chain(bytes))))
}

/// Both formats are read from their end, so a stream goes to a temporary file first.
fn seekable(mut bytes: Bytes, whole: Option<Whole>) -> io::Result<File> {
    if let Some(Whole::File(path)) = whole {
        return File::open(path);
    }
    let mut file = tempfile::tempfile()?;
    io::copy(&mut bytes, &mut file)?;
    file.rewind().map(|()| file)
}

struct Gunzip(flate2::read::MultiGzDecoder<Bytes>);

impl Read for Gunzip {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.0.read(out).map_err(|error| match error.raw_os_error() {
            Some(_) => error,
            None => io::Error::other(format!("the gzip data is truncated or damaged ({error})")),
        })
    }
}
