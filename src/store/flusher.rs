//! Sending a long job's log to the disk while the job goes on.
//!
//! In WAL mode a page is written twice, and SQLite waits for the disk after each time. A second thread
//! takes the first wait off the writer. Nothing depends on that thread: SQLite still syncs all that it must.

use std::fs::File;
use std::time::Duration;

use crossbeam_channel::RecvTimeoutError;

use super::db::Db;
use crate::model::Result;

/// A job that is shorter than this is left alone.
const FIRST_PAUSE: Duration = Duration::from_millis(100);
const PAUSE: Duration = Duration::from_millis(15);

impl Db {
    /// Runs a job that writes much.
    pub(crate) fn flushing<T>(&self, job: impl FnOnce() -> Result<T>) -> Result<T> {
        let (file, (running, ended)) = (&self.watch.file, crossbeam_channel::bounded::<()>(0));
        std::thread::scope(|scope| {
            scope.spawn(move || {
                let mut pause = FIRST_PAUSE;
                while ended.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                    // No lock is held on the log, so it can be opened and closed freely.
                    if let Ok(log) = File::options().write(true).open(file.log_path()) {
                        log.sync_data().ok();
                        pause = PAUSE;
                    }
                }
            });
            let _running = running;
            job()
        })
    }
}
