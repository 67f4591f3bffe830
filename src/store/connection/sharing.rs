//! How a reader keeps out of a writer's way.

use std::sync::atomic::Ordering;

use puzzledb_games::model::Result;

use super::store::Store;

impl Store {
    /// Runs a job that only reads, in the middle of one that writes, so that Ctrl-C stops it.
    pub(crate) fn stoppably<T>(&self, job: impl FnOnce() -> Result<T>) -> Result<T> {
        let before = self.watch.is_stoppable.swap(true, Ordering::Relaxed);
        let result = job();
        self.watch.is_stoppable.store(before, Ordering::Relaxed);
        result
    }

    /// Runs a job that only reads, and may take long. Once it has kept a writer waiting for about as long
    /// as the file takes to copy, it is stopped and run again on a copy.
    pub(crate) fn giving_way<T>(&self, mut job: impl FnMut(&Self) -> Result<T>) -> Result<T> {
        if !self.connection.is_autocommit() {
            return job(self);
        }
        self.stoppably(|| {
            self.watch.allow_restart(true);
            let result = job(self);
            self.watch.allow_restart(false);
            if !self.watch.gave_way.swap(false, Ordering::Relaxed) || result.is_ok() {
                return result;
            }
            match self.private_copy() {
                Ok(copy) => copy.watched(|| job(&copy)),
                // With no room for a copy, it is the writer that has to wait.
                Err(_) => job(self),
            }
        })
    }

    /// A [`Self::snapshot`] that gives way in the same manner.
    pub(crate) fn long_snapshot<T>(&self, mut job: impl FnMut(&Self) -> Result<T>) -> Result<T> {
        self.giving_way(|db| db.snapshot(|| job(db)))
    }

    /// Runs `job` in the middle of a [`Self::snapshot`] with no lock held, and then starts a new one.
    /// Whatever may block, or take long without reading, belongs in here.
    pub(crate) fn unlocked<T>(&self, job: impl FnOnce() -> Result<T>) -> Result<T> {
        self.batch("COMMIT")?;
        let value = job();
        self.batch("BEGIN").and(value)
    }

    /// Whether a program has begun to write.
    pub(crate) fn has_writer(&self) -> bool {
        self.watch.file.has_writer()
    }
}
