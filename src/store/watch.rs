//! What a connection looks out for while it works or waits: the end of its job, and writers that it is
//! holding up.
//!
//! Outside WAL mode a writer must wait for every reader. A reader that entered that mode just in case
//! would change the file, so it does so only once a writer is there.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use rusqlite::Connection;

use super::journal::{OpenFile, is_busy, is_in_wal};
use crate::engine::Budget;
use crate::model::{Error, Monitor};

/// How long to wait for another program's lock.
const PATIENCE: Duration = Duration::from_secs(3600);
const PAUSE: Duration = Duration::from_millis(5);

/// How often a reader looks for writers.
pub(super) const GLANCE: Duration = Duration::from_millis(50);

/// How long a reader that has made way for a writer tries to enter WAL mode.
const COURTESY: Duration = Duration::from_millis(300);

/// One connection's. SQLite consults it from its callbacks.
pub(super) struct Watch {
    monitor: Monitor,
    /// Whether a statement is stopped when the job is called off. A writer's are not, since it must
    /// commit what is finished.
    pub(super) is_stoppable: AtomicBool,
    /// Whether nobody wants the result any more.
    pub(super) is_abandoned: AtomicBool,
    deadline: Mutex<Option<Instant>>,
    /// Why a function failed, until the statement that called it has failed too.
    fault: Mutex<Option<Error>>,
    /// Whether what is running can be stopped for a writer, and run again.
    pub(super) can_restart: AtomicBool,
    /// Whether it was.
    pub(super) gave_way: AtomicBool,
    pub(super) view_changes: ViewChanges,
    lookout: Mutex<Lookout>,
    pub(super) file: Arc<OpenFile>,
}

/// How many of the rows behind the views that can be edited a statement has changed.
#[derive(Default)]
pub(super) struct ViewChanges {
    pub(super) puzzles: AtomicU64,
    pub(super) attempts: AtomicU64,
}

impl ViewChanges {
    /// The count since the last call. Attempts that go with their puzzle are no part of it.
    pub(super) fn take(&self) -> u64 {
        let [puzzles, attempts] =
            [&self.puzzles, &self.attempts].map(|it| it.swap(0, Ordering::Relaxed));
        if puzzles > 0 { puzzles } else { attempts }
    }
}

struct Lookout {
    /// A second connection, opened at the first look.
    connection: Option<Connection>,
    /// When to look next; `None` once making way has proved useless.
    due: Option<Instant>,
}

impl Watch {
    pub(super) fn new(file: Arc<OpenFile>, monitor: &Monitor) -> Self {
        Self {
            monitor: monitor.clone(),
            is_stoppable: false.into(),
            is_abandoned: false.into(),
            deadline: Mutex::default(),
            fault: Mutex::default(),
            can_restart: false.into(),
            gave_way: false.into(),
            view_changes: ViewChanges::default(),
            lookout: Mutex::new(Lookout { connection: None, due: Some(Instant::now() + GLANCE) }),
            file,
        }
    }

    pub(super) fn set_deadline(&self, deadline: Option<Instant>) {
        *locked(&self.deadline) = deadline;
    }

    pub(super) fn is_late(&self) -> bool {
        locked(&self.deadline).is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// What a function may use: the time that its statement has left.
    pub(super) fn budget(&self) -> Budget {
        let left = locked(&self.deadline).map(|end| end.saturating_duration_since(Instant::now()));
        left.into_iter().fold(self.monitor.budget(), Budget::with_timeout)
    }

    pub(super) fn keep_fault(&self, fault: Error) {
        *locked(&self.fault) = Some(fault);
    }

    pub(super) fn take_fault(&self) -> Option<Error> {
        locked(&self.fault).take()
    }

    pub(super) fn is_over(&self) -> bool {
        self.monitor.is_cancelled() || self.is_abandoned.load(Ordering::Relaxed) || self.is_late()
    }

    /// Whether to stop the statement that is running.
    pub(super) fn interrupts(&self) -> bool {
        let can_restart = self.can_restart.load(Ordering::Relaxed);
        if can_restart && self.sees_writer() {
            self.gave_way.store(true, Ordering::Relaxed);
            return true;
        }
        (can_restart || self.is_stoppable.load(Ordering::Relaxed)) && self.is_over()
    }

    /// Whether a writer is at work that would have to wait for a reader. It looks once a [`GLANCE`].
    pub(super) fn sees_writer(&self) -> bool {
        let Lookout { connection, due } = &mut *locked(&self.lookout);
        if due.is_none_or(|due| Instant::now() < due) {
            return false;
        }
        *due = Some(Instant::now() + GLANCE);
        if connection.is_none() {
            *connection = self.file.impatient_connection().ok();
        }
        let Some(connection) = connection else { return false };
        // Taking the write lock and giving it back changes nothing.
        let probe = || {
            if is_in_wal(connection)? {
                Ok(())
            } else {
                connection.execute_batch("BEGIN IMMEDIATE; ROLLBACK")
            }
        };
        probe().is_err_and(|error| is_busy(&error))
    }

    /// Lets the writer that was seen go first, and enters WAL mode so that the next need not wait. Call
    /// it while holding no lock.
    pub(super) fn make_way(&self, may_use_wal: bool) {
        let (Lookout { connection, due }, start) = (&mut *locked(&self.lookout), Instant::now());
        let sql =
            if may_use_wal { "PRAGMA journal_mode = WAL" } else { "BEGIN IMMEDIATE; ROLLBACK" };
        while connection
            .as_ref()
            .is_some_and(|it| it.execute_batch(sql).is_err_and(|error| is_busy(&error)))
        {
            if start.elapsed() > COURTESY {
                // It is another program's, in a transaction that it keeps open.
                *due = None;
                return;
            }
            std::thread::sleep(PAUSE);
        }
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Waits for a lock, and says so once it has taken a while.
pub(super) struct Waiter {
    watch: Arc<Watch>,
    since: Instant,
    told: bool,
}

impl Waiter {
    pub(super) fn new(watch: &Arc<Watch>) -> Self {
        Self { watch: watch.clone(), since: Instant::now(), told: false }
    }

    /// Pauses, and says whether to try again.
    pub(super) fn wait(&mut self, first_try: bool) -> bool {
        if first_try {
            (self.since, self.told) = (Instant::now(), false);
        }
        let long = self.since.elapsed() > Duration::from_secs(1);
        if long && !std::mem::replace(&mut self.told, true) {
            self.watch.monitor.note("waiting for another program to release the database");
        }
        std::thread::sleep(PAUSE);
        // A job that is called off still gets a moment to commit what it has finished.
        self.since.elapsed() < PATIENCE && !self.watch.is_late() && !(long && self.watch.is_over())
    }
}
