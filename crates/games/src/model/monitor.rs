//! How a job talks to whoever started it, and how it is called off.

use std::fmt::Display;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use puzzledb_engine::Budget;

use super::error::{Error, Result};
use super::message::Message;
use super::outcome::Solved;

/// Hears how jobs are going. It is called from any thread, and by default ignores everything.
pub trait Observer: Send + Sync {
    /// Something that the user should know, such as how an ambiguous file was read.
    fn note(&self, _message: &Message) {}

    /// Whether progress is shown. If not, jobs do not spend time counting their totals.
    fn is_watching(&self) -> bool {
        false
    }

    /// A stage begins, of `total` steps if that is known.
    fn start(&self, _stage: &str, _total: Option<u64>) {}

    /// So many more steps of the stage are done.
    fn advance(&self, _steps: u64) {}

    /// Progress within one long step.
    fn detail(&self, _text: &str) {}

    /// The stage is over.
    fn finish(&self) {}

    /// A run of one kind's solver has ended, whether or not it finished, and stored this.
    fn solved(&self, _solved: &Solved) {}
}

struct Silent;

impl Observer for Silent {}

/// An [`Observer`], and the means to call a job off. Clones share both.
///
/// ```
/// use puzzledb::{Access, Database, ErrorKind, Monitor};
///
/// let (folder, monitor) = (tempfile::tempdir()?, Monitor::default());
/// let db = Database::open_with(folder.path().join("puzzles.db"), Access::Write, &monitor)?;
/// let endless = "WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM n) SELECT max(x) FROM n";
/// std::thread::spawn(move || monitor.cancel());
/// assert_eq!(db.sql(endless, &[]).unwrap_err().kind(), ErrorKind::Interrupted);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Monitor {
    observer: Arc<dyn Observer>,
    cancelled: Arc<AtomicBool>,
}

impl Default for Monitor {
    fn default() -> Self {
        Self::new(Arc::new(Silent))
    }
}

impl Monitor {
    /// A monitor that tells `observer`.
    pub fn new(observer: Arc<dyn Observer>) -> Self {
        Self { observer, cancelled: Arc::default() }
    }

    /// A monitor that is called off with this one, but tells another observer.
    #[must_use]
    pub fn observed_by(&self, observer: Arc<dyn Observer>) -> Self {
        Self { observer, cancelled: self.cancelled.clone() }
    }

    /// Calls off the jobs under this monitor, and any that start before [`Self::reset`]. Each keeps
    /// what it had committed, and fails with [`ErrorKind::Interrupted`](super::ErrorKind).
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// The flag that [`Self::cancel`] sets, for a signal handler to set instead.
    pub fn cancel_flag(&self) -> Arc<AtomicBool> {
        self.cancelled.clone()
    }

    /// Lets jobs run again.
    pub fn reset(&self) {
        self.cancelled.store(false, Ordering::Relaxed);
    }

    /// Whether jobs are called off.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    /// The default budget, which also ends when jobs are called off.
    pub fn budget(&self) -> Budget {
        Budget::default().with_cancel(self.cancelled.clone())
    }

    /// Fails once the job has been called off.
    #[doc(hidden)]
    pub fn check(&self) -> Result<()> {
        if self.is_cancelled() { Err(Error::interrupted()) } else { Ok(()) }
    }

    #[doc(hidden)]
    pub fn observer(&self) -> &dyn Observer {
        &*self.observer
    }

    #[doc(hidden)]
    pub fn note(&self, message: impl Display) {
        self.observer.note(&Message::new(message));
    }

    /// Runs `job` as a stage of `total` steps.
    #[doc(hidden)]
    pub fn stage<T>(&self, name: &str, total: Option<u64>, job: impl FnOnce() -> T) -> T {
        self.observer.start(name, total);
        let value = job();
        self.observer.finish();
        value
    }

    /// A stage's total, counted only if someone would see it.
    #[doc(hidden)]
    pub fn total(&self, count: impl FnOnce() -> Result<u64>) -> Result<Option<u64>> {
        self.observer.is_watching().then(count).transpose()
    }

    #[doc(hidden)]
    pub fn advance(&self, steps: usize) {
        self.observer.advance(steps as u64);
    }
}
