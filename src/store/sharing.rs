//! Keeping readers and writers out of each other's way.

use std::sync::atomic::Ordering;

use super::db::Db;
use super::journal::{is_busy, is_in_wal};
use super::watch::Waiter;
use crate::model::{Emit, Error, Result};

impl Db {
    /// Enters WAL mode, so that queries run beside a long job that writes.
    pub(crate) fn welcome_readers(&self) -> Result<()> {
        if !self.writable || !self.may_use_wal()? {
            return Ok(());
        }
        // SQLite does not always call the busy handler for this change.
        let mut waiter = Waiter::new(&self.watch);
        loop {
            match self.connection.execute_batch("PRAGMA journal_mode = WAL") {
                Err(error) if is_busy(&error) && waiter.wait(false) => {}
                Err(error) => return Err(self.failure(error)),
                // A power cut may then lose the last commits, but cannot damage the file.
                Ok(()) => return self.batch("PRAGMA synchronous = NORMAL"),
            }
        }
    }

    /// A long write transaction that queries run beside. Triggers are off, so the job does their upkeep.
    pub(crate) fn bulk<T>(&self, job: impl FnOnce() -> Result<T>) -> Result<T> {
        self.welcome_readers()?;
        self.enable_triggers(false)?;
        let job = || self.forget_statistics().and_then(|()| job());
        let result = self.flushing(|| self.transaction(job));
        self.enable_triggers(true).and(result)
    }

    /// Within [`Self::bulk`], has `write` take all that `read` emits. In WAL mode `read` has a thread
    /// and a connection of its own, so it must not depend on what this transaction has written.
    pub(crate) fn reading_beside<T: Send, R: Send>(
        &self,
        read: impl FnOnce(&Self, Emit<T>) -> Result<R> + Send,
        mut write: impl FnMut(T) -> Result<()>,
    ) -> Result<R> {
        if !is_in_wal(&self.connection)? {
            return read(self, &mut write);
        }
        let (reader, (sender, items)) = (self.reader()?, crossbeam_channel::bounded(8));
        std::thread::scope(|scope| {
            let reading = scope.spawn(move || {
                read(&reader, &mut |item| sender.send(item).map_err(|_| Error::interrupted()))
            });
            items.into_iter().try_for_each(write)?;
            reading.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }

    /// Runs a job that only reads, in the middle of one that writes, so that Ctrl-C stops it.
    pub(crate) fn stoppably<T>(&self, job: impl FnOnce() -> Result<T>) -> Result<T> {
        let before = self.watch.is_stoppable.swap(true, Ordering::Relaxed);
        let result = job();
        self.watch.is_stoppable.store(before, Ordering::Relaxed);
        result
    }

    /// A shard is made to be worked on from another machine, so it never does.
    fn may_use_wal(&self) -> Result<bool> {
        Ok(self.watch.file.can_use_wal() && self.shard()?.is_none())
    }

    /// Runs a job that only reads, and may take long. If a writer comes to wait for it, it is stopped
    /// and run once more, beside that writer.
    pub(crate) fn giving_way<T>(&self, mut job: impl FnMut() -> Result<T>) -> Result<T> {
        if !self.connection.is_autocommit() {
            return job();
        }
        let may_use_wal = self.may_use_wal()?;
        self.watch.can_restart.store(may_use_wal, Ordering::Relaxed);
        let result = job();
        self.watch.can_restart.store(false, Ordering::Relaxed);
        if !self.watch.gave_way.swap(false, Ordering::Relaxed) || result.is_ok() {
            return result;
        }
        self.watch.make_way(may_use_wal);
        job()
    }

    /// A [`Self::snapshot`] that gives way in the same manner.
    pub(crate) fn long_snapshot<T>(&self, mut job: impl FnMut() -> Result<T>) -> Result<T> {
        self.giving_way(|| self.snapshot(&mut job))
    }

    /// Runs `job` in the middle of a [`Self::snapshot`] with no lock held, and then starts a new one.
    /// Whatever may block, or take long without reading, belongs in here.
    pub(crate) fn unlocked<T>(&self, job: impl FnOnce() -> Result<T>) -> Result<T> {
        let may_use_wal = self.watch.sees_writer().then(|| self.may_use_wal()).transpose()?;
        self.batch("COMMIT")?;
        // The snapshots of several threads overlap, and would never leave a writer a gap.
        may_use_wal.inspect(|&may_use_wal| self.watch.make_way(may_use_wal));
        let value = job();
        self.batch("BEGIN").and(value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Monitor;
    use crate::store::Access;

    /// A file on a network stays out of WAL mode, where a second connection would wait for the first.
    #[test]
    fn reading_beside_a_writer_gives_the_same_in_either_journal_mode() {
        for mode in ["DELETE", "WAL"] {
            let dir = tempfile::tempdir().unwrap();
            let db =
                Db::open(&dir.path().join("a.db"), Access::Write, &Monitor::default()).unwrap();
            db.batch(&format!("PRAGMA journal_mode = {mode}")).unwrap();
            db.batch("CREATE TABLE step AS SELECT 3 AS n; CREATE TABLE multiple (n)").unwrap();
            db.batch("BEGIN EXCLUSIVE").unwrap();
            let read = |reader: &Db, emit: Emit<i64>| {
                let step = reader.integer("SELECT n FROM step", &[])?.unwrap();
                (1..=100).try_for_each(|n| emit(n * step)).map(|()| step)
            };
            let write =
                |n: i64| db.execute("INSERT INTO multiple VALUES (?)", &[n.into()]).map(drop);
            assert_eq!(db.reading_beside(read, write).unwrap(), 3, "{mode}");
            let sum = db.integer("SELECT sum(n) FROM multiple", &[]).unwrap();
            assert_eq!(sum, Some(15_150), "{mode}");

            let failed_write = db.reading_beside(read, |_| Err(Error::input("no room")));
            assert_eq!(failed_write.unwrap_err().to_string(), "no room", "{mode}");
            let failed_read =
                db.reading_beside(|_, _| Err::<(), _>(Error::input("bad row")), write);
            assert_eq!(failed_read.unwrap_err().to_string(), "bad row", "{mode}");
        }
    }
}
