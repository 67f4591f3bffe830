//! The cells of a table, written out as CSV for another thread to read.

use std::io::{self, Cursor, Read};
use std::thread::{Builder, JoinHandle};

use crossbeam_channel::{Receiver, Sender};
use puzzledb_games::model::{Error, Result};
use puzzledb_games::read::guard_if_it_looks_guarded;

/// How much text is handed over at once.
const CHUNK: usize = 1 << 17;

/// The decoders panic on some damaged files, so they run only on threads of their own, where that becomes an
/// error. A program's panic hook can tell those threads by their name.
fn decoder_thread<T: Send + 'static>(
    decode: impl FnOnce() -> T + Send + 'static,
) -> io::Result<JoinHandle<T>> {
    Builder::new().name("puzzledb-decoder".to_owned()).spawn(decode)
}

const DAMAGED: &str = "the file is damaged";

/// Runs what a decoder does before the first row.
pub(super) fn open_apart<T: Send + 'static>(
    open: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    decoder_thread(open)?.join().map_err(|_| Error::input(DAMAGED))?
}

/// CSV from which an import reads each cell's very text.
pub(super) struct Transcript {
    text: Vec<u8>,
    sender: Sender<Result<Vec<u8>>>,
}

impl Transcript {
    /// Runs `write` on a thread of its own, which ends with an error once nobody reads.
    pub(super) fn spawn(
        write: impl FnOnce(&mut Self) -> Result<()> + Send + 'static,
    ) -> Result<impl Read + Send> {
        let (sender, receiver) = crossbeam_channel::bounded(8);
        let thread = decoder_thread(move || {
            let mut transcript = Self { text: Vec::new(), sender };
            let written = write(&mut transcript);
            // The rows before a fault go first, so that it is reported on its own line.
            if let Err(error) = transcript.send().and(written) {
                transcript.sender.send(Err(error)).ok();
            }
        })?;
        Ok(Reader { chunk: Cursor::default(), receiver, thread: Some(thread) })
    }

    /// Adds a row, whose fields are written by [`push_text`] or need no quotes.
    pub(super) fn row(&mut self, fields: &str) -> Result<()> {
        self.text.extend(fields.as_bytes());
        self.text.push(b'\n');
        if self.text.len() >= CHUNK { self.send() } else { Ok(()) }
    }

    fn send(&mut self) -> Result<()> {
        let text = std::mem::replace(&mut self.text, Vec::with_capacity(CHUNK + CHUNK / 8));
        self.sender.send(Ok(text)).map_err(|_| Error::interrupted())
    }
}

/// Appends text as one field. It has quotes wherever a reader could take it for anything else: for several
/// fields under any delimiter, for JSON, or for R's missing value.
pub(super) fn push_text(text: &str, row: &mut String) {
    let is_special = |byte: u8| {
        (byte < b' ') | b"\"',;|[{".iter().fold(false, |any, &special| any | (byte == special))
    };
    if !text.bytes().fold(text == "NA", |any, byte| any | is_special(byte)) {
        return row.push_str(text);
    }
    row.extend(["\"", &guard_if_it_looks_guarded(text).replace('"', "\"\""), "\""]);
}

struct Reader {
    chunk: Cursor<Vec<u8>>,
    receiver: Receiver<Result<Vec<u8>>>,
    thread: Option<JoinHandle<()>>,
}

impl Read for Reader {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while self.chunk.position() == self.chunk.get_ref().len() as u64 {
            let Ok(chunk) = self.receiver.recv() else {
                // A panic must not pass for the end of the file.
                return match self.thread.take().map(|thread| thread.join()) {
                    Some(Err(_)) => Err(io::Error::other(DAMAGED)),
                    _ => Ok(0),
                };
            };
            self.chunk =
                Cursor::new(chunk.map_err(|error| io::Error::other(error.message().marked()))?);
        }
        self.chunk.read(out)
    }
}

/// `A` for column 0, and `AA` for column 26.
pub(super) fn column_letters(index: u32) -> String {
    let before = (index / 26).checked_sub(1).map(column_letters).unwrap_or_default();
    format!("{before}{}", char::from(b'A' + (index % 26) as u8))
}
