//! Carrying a query's rows to a sink that may block, such as a pipe into a pager.
//!
//! The query runs on a thread of its own and normally waits for the sink. When that would keep a writer
//! waiting too, the query runs on into a temporary file, which the sink reads once the lock is free.

use std::sync::atomic::Ordering;

use crossbeam_channel::{SendTimeoutError, Sender};
use puzzledb_games::model::{Column, Error, ErrorKind, Result, RowSink, Rows};

use crate::store::connection::spool::{Spool, Spooled};
use crate::store::connection::store::{Store, explained};
use crate::store::connection::watch::GLANCE;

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
    db: &mut Store,
    sink: &mut dyn RowSink,
    job: impl FnOnce(&Store, &mut dyn RowSink) -> Result<T> + Send,
) -> Relayed<T> {
    let ((sender, calls), watch, writes) =
        (crossbeam_channel::bounded::<Call>(4), db.watch.clone(), db.writable);
    watch.is_abandoned.store(false, Ordering::Relaxed);
    std::thread::scope(|scope| {
        let worker = scope.spawn(move || {
            let db = &*db;
            let mut outlet = Outlet { db, sender, backlog: None };
            (job(db, &mut outlet), outlet.backlog)
        });
        let mut delivered = calls.iter().try_for_each(|call| call.make(sink));
        watch.is_abandoned.store(delivered.is_err() && !writes, Ordering::Relaxed);
        drop(calls);
        let (job, backlog) = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        if let Some(backlog) = backlog {
            delivered = delivered.and_then(|()| backlog.replay(sink));
        }
        Relayed { job, sink: delivered }
    })
}

/// The job's end of a relay.
struct Outlet<'a> {
    db: &'a Store,
    sender: Sender<Call>,
    backlog: Option<Backlog>,
}

impl Outlet<'_> {
    fn send(&mut self, mut call: Call) -> Result<()> {
        loop {
            if let Some(backlog) = &mut self.backlog {
                return backlog.push(call);
            }
            match self.sender.send_timeout(call, GLANCE) {
                Ok(()) | Err(SendTimeoutError::Disconnected(_)) => return Ok(()),
                Err(SendTimeoutError::Timeout(_)) if self.db.watch.is_over() => {
                    return Err(Error::interrupted());
                }
                Err(SendTimeoutError::Timeout(unsent)) => call = unsent,
            }
            let holds_lock =
                self.db.connection.transaction_state(Some(rusqlite::MAIN_DB)).map_err(explained)?
                    != rusqlite::TransactionState::None;
            if holds_lock && (self.db.writable || self.db.has_writer()) {
                self.backlog = Some(Backlog::new(self.db.watch.file.bytes()));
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
struct Backlog {
    calls: Vec<Postponed>,
    spool: Spool,
    /// How many bytes that may take. A query may have no end.
    room: u64,
}

enum Postponed {
    Call(Call),
    Write(Spooled),
}

impl Backlog {
    fn new(database_bytes: u64) -> Self {
        Self { calls: Vec::new(), spool: Spool::default(), room: (4 * database_bytes).max(1 << 30) }
    }

    fn push(&mut self, call: Call) -> Result<()> {
        if self.spool.bytes() > self.room {
            return Err(Error::new(
                ErrorKind::Io,
                "a writer is waiting, and the rows not yet read are too many to set aside",
            ));
        }
        self.calls.push(match call {
            Call::Write(rows) => Postponed::Write(self.spool.push(&rows)?),
            call => Postponed::Call(call),
        });
        Ok(())
    }

    fn replay(self, sink: &mut dyn RowSink) -> Result<()> {
        self.calls.into_iter().try_for_each(|postponed| match postponed {
            Postponed::Call(call) => call.make(sink),
            Postponed::Write(place) => sink.write(&self.spool.read(place)?),
        })
    }
}
