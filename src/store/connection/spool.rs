//! Rows set aside in a temporary file, so that no lock is held while they are waited for.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

use puzzledb_games::model::{Error, Result, Rows, ValueRef};

/// The file is made when the first rows come, and goes with its last handle.
#[derive(Default)]
pub(crate) struct Spool {
    file: Option<File>,
    bytes: u64,
}

/// Where a [`Spool`] has some rows.
#[derive(Clone, Copy)]
pub(crate) struct Spooled {
    start: u64,
    bytes: usize,
    width: usize,
}

impl Spool {
    pub(crate) fn bytes(&self) -> u64 {
        self.bytes
    }

    pub(crate) fn push(&mut self, rows: &Rows) -> Result<Spooled> {
        let mut bytes = Vec::with_capacity(2 * rows.bytes());
        rows.iter().flat_map(|row| row.values()).for_each(|value| write_value(value, &mut bytes));
        let place = Spooled { start: self.bytes, bytes: bytes.len(), width: rows.width() };
        let mut write = || {
            let file = match &mut self.file {
                Some(file) => file,
                none => none.insert(tempfile::tempfile()?),
            };
            file.seek(SeekFrom::Start(place.start))?;
            file.write_all(&bytes)
        };
        write().map_err(in_temporary_file)?;
        self.bytes += place.bytes as u64;
        Ok(place)
    }

    pub(crate) fn read(&self, place: Spooled) -> Result<Rows> {
        let read = || {
            let (mut file, mut bytes) =
                (self.file.as_ref().ok_or_else(damaged)?, vec![0; place.bytes]);
            file.seek(SeekFrom::Start(place.start))?;
            file.read_exact(&mut bytes)?;
            let (mut rows, mut rest) = (Rows::new(place.width), &bytes[..]);
            while !rest.is_empty() {
                rows.push(read_value(&mut rest).ok_or_else(damaged)?);
            }
            Ok(rows)
        };
        read().map_err(in_temporary_file)
    }
}

fn damaged() -> io::Error {
    io::ErrorKind::InvalidData.into()
}

fn in_temporary_file(error: io::Error) -> Error {
    Error::from(error).within(format!("a temporary file in {}", std::env::temp_dir().display()))
}

/// A value is a letter for its type and eight bytes: the number, or the length of what follows.
fn write_value(value: ValueRef, out: &mut Vec<u8>) {
    let (letter, word, bytes) = match value {
        ValueRef::Null => (b'n', 0, &[][..]),
        ValueRef::Integer(integer) => (b'i', integer as u64, &[][..]),
        ValueRef::Real(real) => (b'r', real.to_bits(), &[][..]),
        ValueRef::Text(text) => (b't', text.len() as u64, text.as_bytes()),
        ValueRef::Blob(bytes) => (b'b', bytes.len() as u64, bytes),
    };
    out.push(letter);
    out.extend(word.to_le_bytes());
    out.extend(bytes);
}

fn read_value<'a>(rest: &mut &'a [u8]) -> Option<ValueRef<'a>> {
    let letter = *rest.split_off_first()?;
    let word = u64::from_le_bytes(rest.split_off(..8)?.try_into().ok()?);
    Some(match letter {
        b'i' => ValueRef::Integer(word as i64),
        b'r' => ValueRef::Real(f64::from_bits(word)),
        b't' => ValueRef::Text(std::str::from_utf8(rest.split_off(..word as usize)?).ok()?),
        b'b' => ValueRef::Blob(rest.split_off(..word as usize)?),
        _ => ValueRef::Null,
    })
}
