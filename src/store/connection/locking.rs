//! Transactions, and how a writer gets its turn.
//!
//! The file keeps SQLite's rollback journal, so whatever is committed is in the file itself. The price
//! is that a commit needs every reader gone, and that SQLite lets no new reader in while a commit waits.
//! So no writer here waits that way for long: it lets go, and tries again.

use std::sync::atomic::Ordering;
use std::time::Duration;

use puzzledb_games::model::Result;
use rusqlite::ErrorCode;
use rusqlite::config::DbConfig;

use super::store::{RUNNING, Store, explained};
use super::watch::Waiter;

/// How long a transaction that has done its work waits for readers before it is undone.
const AT_COMMIT: Duration = Duration::from_millis(250);

/// How long a waiting writer keeps new readers out at each try, and lets them in between two.
const TRY: Duration = Duration::from_millis(50);
const PAUSE: Duration = Duration::from_millis(100);

/// One try in so many is longer, or readers that overlap would never leave a gap.
const LONG_TRY: (u32, Duration) = (32, Duration::from_secs(1));

const TRIGGERS: DbConfig = DbConfig::SQLITE_DBCONFIG_ENABLE_TRIGGER;

/// Begins a write transaction.
pub(crate) type Begin<'a> = &'a dyn Fn() -> Result<()>;

impl Store {
    /// Runs `job` on one unchanging view of the database.
    pub(crate) fn snapshot<T>(&self, job: impl FnOnce() -> Result<T>) -> Result<T> {
        self.enclosed(&|| self.batch("BEGIN"), job, || self.batch("COMMIT"))
    }

    /// Runs a short `job` as one write transaction, with the file to itself.
    pub(crate) fn transaction<T>(&self, job: impl FnOnce() -> Result<T>) -> Result<T> {
        self.enclosed(&|| self.begin_alone(), job, || self.commit())
    }

    /// Runs `job` as one write transaction that queries run beside. If one of them holds up the commit,
    /// the transaction is undone and `job` runs once more, with the file to itself.
    pub(crate) fn beside_readers<T>(&self, mut job: impl FnMut() -> Result<T>) -> Result<T> {
        if self.is_enclosed() {
            return job();
        }
        self.again_if_held_up(|begin| self.enclosed(begin, &mut job, || self.commit()))
    }

    /// The same, for a job that writes many rows. Triggers are off, so it does their upkeep.
    pub(crate) fn bulk<T>(&self, mut job: impl FnMut() -> Result<T>) -> Result<T> {
        self.with_triggers(false, || {
            self.beside_readers(|| self.forget_statistics().and_then(|()| job()))
        })
    }

    /// Runs a part of a [`Self::bulk`] job with triggers on, as a user's edit is.
    pub(crate) fn editing<T>(&self, job: impl FnOnce() -> Result<T>) -> Result<T> {
        self.with_triggers(true, job)
    }

    fn with_triggers<T>(&self, on: bool, job: impl FnOnce() -> Result<T>) -> Result<T> {
        let before = self.connection.db_config(TRIGGERS).map_err(explained)?;
        self.enable_triggers(on)?;
        let result = job();
        self.enable_triggers(before).and(result)
    }

    pub(crate) fn enable_triggers(&self, on: bool) -> Result<()> {
        self.connection.set_db_config(TRIGGERS, on).map(drop).map_err(explained)
    }

    /// A function that SQL calls is inside the transaction of its statement.
    fn is_enclosed(&self) -> bool {
        !self.connection.is_autocommit() || RUNNING.is_set() && self.connection.is_busy()
    }

    fn enclosed<T>(
        &self,
        begin: Begin,
        job: impl FnOnce() -> Result<T>,
        commit: impl FnOnce() -> Result<()>,
    ) -> Result<T> {
        if self.is_enclosed() {
            return job();
        }
        begin()?;
        let result = job().and_then(|value| commit().map(|()| value));
        self.roll_back();
        result
    }

    /// Undoes the transaction that is open, if one is.
    pub(super) fn roll_back(&self) {
        if !self.connection.is_autocommit() {
            // If this fails too, the journal undoes the transaction at the next open.
            let _ = self.connection.execute_batch("ROLLBACK");
        }
    }

    /// Has `attempt` begin a transaction beside readers, and end it with [`Self::commit`]. If they hold
    /// it up, it gets a second chance with the file to itself.
    pub(crate) fn again_if_held_up<T>(
        &self,
        mut attempt: impl FnMut(Begin) -> Result<T>,
    ) -> Result<T> {
        let result =
            attempt(&|| self.batch("BEGIN IMMEDIATE").map(|()| self.watch.hurry(Some(AT_COMMIT))));
        let was_held_up = self.watch.was_held_up.load(Ordering::Relaxed);
        self.watch.hurry(None);
        if result.is_ok() || !was_held_up {
            return result;
        }
        self.roll_back();
        attempt(&|| self.begin_alone())
    }

    fn begin_alone(&self) -> Result<()> {
        let (mut waiter, (one_in, long_try)) = (Waiter::new(&self.watch), LONG_TRY);
        for tries in 1.. {
            match self.briefly(if tries % one_in == 0 { long_try } else { TRY }, "BEGIN EXCLUSIVE")
            {
                Err(error) if is_busy(&error) => {}
                begun => return begun.map_err(|error| self.failure(error)),
            }
            // Any change makes a journal, by which our own readers know to make way.
            let knocked = self.batch("BEGIN IMMEDIATE; PRAGMA user_version = 0");
            let goes_on = knocked.is_ok() && waiter.wait(PAUSE);
            self.roll_back();
            knocked?;
            if !goes_on {
                break;
            }
        }
        Err(self.locked_out())
    }

    /// Runs SQL that waits only so long for a lock.
    fn briefly(&self, patience: Duration, sql: &str) -> rusqlite::Result<()> {
        self.watch.hurry(Some(patience));
        let result = self.connection.execute_batch(sql);
        self.watch.hurry(None);
        result
    }

    pub(crate) fn commit(&self) -> Result<()> {
        self.connection.execute_batch("COMMIT").map_err(|error| self.sql_failure(error, ""))?;
        self.watch.hurry(None);
        self.empty_log()
    }

    /// Takes a file out of WAL mode, unless another program has it open that way.
    pub(super) fn leave_wal_mode(&self) -> Result<()> {
        if !self.watch.file.has_log() {
            return Ok(());
        }
        match self.briefly(TRY, "PRAGMA journal_mode = DELETE") {
            Err(error) if !is_busy(&error) => Err(explained(error)),
            _ => Ok(()),
        }
    }

    /// Where another program keeps the file in WAL mode, moves what is committed into the file itself,
    /// or says that it could not.
    pub(crate) fn empty_log(&self) -> Result<()> {
        if !self.watch.file.has_log() || !self.connection.is_autocommit() {
            return Ok(());
        }
        const LEFT: &str = "the latest work is in the `-wal` file beside the database, and a copy of \
            the database alone lacks it";
        let is_told = &self.watch.is_told_of_log;
        self.watch.hurry(Some(if is_told.load(Ordering::Relaxed) { TRY } else { LONG_TRY.1 }));
        let pages = self.connection.query_row("PRAGMA main.wal_checkpoint(FULL)", [], |row| {
            Ok([row.get::<_, i64>(1)?, row.get(2)?])
        });
        self.watch.hurry(None);
        let [logged, moved] = pages.map_err(|error| explained(error).within(LEFT))?;
        if (moved < logged || moved < 0) && !is_told.swap(true, Ordering::Relaxed) {
            self.monitor.note(format!("{LEFT} until the program that is reading it closes it"));
        }
        Ok(())
    }
}

fn is_busy(error: &rusqlite::Error) -> bool {
    error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy)
}
