//! Carrying a query's rows to a sink that may block, such as a pipe into a pager.
//!
//! The query runs on a thread of its own and normally waits for the sink. When that would keep a writer
//! waiting too, the query runs on into a temporary file, which the sink reads once the lock is free.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, Write};
use std::sync::atomic::Ordering;

use crossbeam_channel::{SendTimeoutError, Sender};

use super::db::Db;
use super::watch::GLANCE;
use crate::model::{Column, Error, ErrorKind, Result, RowSink, Rows, ValueRef};

/// A call of a [`RowSink`], on its way.
enum Call {
    Begin(Vec<Column>),
    Write(Rows),
    End,
}

impl Call {
    fn make(&self, sink: &mut dyn RowSink) -> Result<()> {
        match self {
            Self::Begin(columns) => sink.begin(columns),
            Self::Write(rows) => sink.write(rows),
            Self::End => sink.end(),
        }
    }
}

/// What came of a job, and of its rows.
pub(crate) struct Relayed<T> {
    pub(crate) job: Result<T>,
    pub(crate) sink: Result<()>,
}

/// Runs `job` and gives its rows to `sink`. If the sink fails, a job that only reads is stopped, and
/// one that writes goes on to its end.
pub(crate) fn relay<T: Send>(
    db: &mut Db,
    sink: &mut dyn RowSink,
    job: impl FnOnce(&Db, &mut dyn RowSink) -> Result<T> + Send,
) -> Relayed<T> {
    let ((sender, calls), watch, writes) =
        (crossbeam_channel::bounded::<Call>(4), db.watch.clone(), db.writable);
    watch.is_abandoned.store(false, Ordering::Relaxed);
    std::thread::scope(|scope| {
        let worker = scope.spawn(move || {
            let db = &*db;
            let mut outlet = Outlet { db, sender, spool: None };
            (job(db, &mut outlet), outlet.spool)
        });
        let mut delivered = calls.iter().try_for_each(|call| call.make(sink));
        watch.is_abandoned.store(delivered.is_err() && !writes, Ordering::Relaxed);
        drop(calls);
        let (job, spool) = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        if let Some(spool) = spool {
            delivered = delivered.and_then(|()| spool.replay(sink));
        }
        Relayed { job, sink: delivered }
    })
}

/// The job's end of a relay.
struct Outlet<'a> {
    db: &'a Db,
    sender: Sender<Call>,
    spool: Option<Spool>,
}

impl Outlet<'_> {
    fn send(&mut self, mut call: Call) -> Result<()> {
        loop {
            if let Some(spool) = &mut self.spool {
                return spool.push(call);
            }
            match self.sender.send_timeout(call, GLANCE) {
                Ok(()) | Err(SendTimeoutError::Disconnected(_)) => return Ok(()),
                Err(SendTimeoutError::Timeout(_)) if self.db.watch.is_over() => {
                    return Err(Error::interrupted());
                }
                Err(SendTimeoutError::Timeout(unsent)) => call = unsent,
            }
            let holds_lock = self.db.connection.transaction_state(Some(rusqlite::MAIN_DB))?
                != rusqlite::TransactionState::None;
            if holds_lock && (self.db.writable || self.db.watch.sees_writer()) {
                self.spool = Some(Spool::new(std::fs::metadata(self.db.path())?.len())?);
            }
        }
    }
}

impl RowSink for Outlet<'_> {
    fn begin(&mut self, columns: &[Column]) -> Result<()> {
        self.send(Call::Begin(columns.to_vec()))
    }

    fn write(&mut self, rows: &Rows) -> Result<()> {
        self.send(Call::Write(rows.clone()))
    }

    fn end(&mut self) -> Result<()> {
        self.send(Call::End)
    }
}

/// Calls that are set aside, with their rows in a temporary file.
struct Spool {
    calls: Vec<Spooled>,
    file: BufWriter<File>,
    /// How many more bytes it takes. A query may have no end.
    room: u64,
}

enum Spooled {
    Call(Call),
    /// So many rows, which are next in the file.
    Rows {
        count: usize,
        width: usize,
    },
}

impl Spool {
    fn new(database_bytes: u64) -> Result<Self> {
        let file = BufWriter::new(tempfile::tempfile().map_err(in_temporary_file)?);
        Ok(Self { calls: Vec::new(), file, room: (4 * database_bytes).max(1 << 30) })
    }

    fn push(&mut self, call: Call) -> Result<()> {
        let Call::Write(rows) = call else {
            self.calls.push(Spooled::Call(call));
            return Ok(());
        };
        self.room = self.room.checked_sub(rows.bytes() as u64).ok_or_else(|| {
            Error::new(
                ErrorKind::Io,
                "a writer is waiting, and the rows not yet read are too many to set aside",
            )
        })?;
        let mut values = rows.iter().flat_map(|row| row.values());
        values
            .try_for_each(|value| write_value(value, &mut self.file))
            .map_err(in_temporary_file)?;
        self.calls.push(Spooled::Rows { count: rows.len(), width: rows.width() });
        Ok(())
    }

    fn replay(self, sink: &mut dyn RowSink) -> Result<()> {
        let mut file =
            self.file.into_inner().map_err(|error| in_temporary_file(error.into_error()))?;
        file.rewind()?;
        let (mut file, mut bytes) = (BufReader::new(file), Vec::new());
        for spooled in self.calls {
            match spooled {
                Spooled::Call(call) => call.make(sink)?,
                Spooled::Rows { count, width } => {
                    let mut rows = Rows::new(width);
                    for _ in 0..count * width {
                        rows.push(read_value(&mut file, &mut bytes).map_err(in_temporary_file)?);
                    }
                    sink.write(&rows)?;
                }
            }
        }
        Ok(())
    }
}

fn in_temporary_file(error: io::Error) -> Error {
    Error::from(error).within("a temporary file")
}

/// A value is a letter for its type and eight bytes: the number, or the length of what follows.
fn write_value(value: ValueRef, out: &mut impl Write) -> io::Result<()> {
    let (letter, word, bytes) = match value {
        ValueRef::Null => (b'n', 0, &[][..]),
        ValueRef::Integer(integer) => (b'i', integer as u64, &[][..]),
        ValueRef::Real(real) => (b'r', real.to_bits(), &[][..]),
        ValueRef::Text(text) => (b't', text.len() as u64, text.as_bytes()),
        ValueRef::Blob(bytes) => (b'b', bytes.len() as u64, bytes),
    };
    [&[letter][..], &word.to_le_bytes(), bytes].iter().try_for_each(|part| out.write_all(part))
}

fn read_value<'a>(input: &mut impl Read, bytes: &'a mut Vec<u8>) -> io::Result<ValueRef<'a>> {
    let mut head = [0; 9];
    input.read_exact(&mut head)?;
    let [letter, word @ ..] = head;
    let word = u64::from_le_bytes(word);
    if matches!(letter, b't' | b'b') {
        bytes.resize(word as usize, 0);
        input.read_exact(bytes)?;
    }
    Ok(match letter {
        b'i' => ValueRef::Integer(word as i64),
        b'r' => ValueRef::Real(f64::from_bits(word)),
        b't' => ValueRef::Text(std::str::from_utf8(bytes).map_err(io::Error::other)?),
        b'b' => ValueRef::Blob(bytes),
        _ => ValueRef::Null,
    })
}
