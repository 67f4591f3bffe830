//! How a job talks to whoever started it, and how it is called off.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::engine::Budget;
use crate::error::{Error, Result};

/// Receives a job's remarks and progress. By default it ignores them.
pub(crate) trait Observer: Send + Sync {
    /// Something the user should know.
    fn note(&self, _message: &str) {}
    /// Whether progress is shown, so that a total is worth counting.
    fn is_watching(&self) -> bool {
        false
    }
    /// A stage of `total` steps begins.
    fn start(&self, _label: &str, _total: Option<u64>) {}
    fn advance(&self, _steps: u64) {}
    /// Progress within one long step.
    fn detail(&self, _text: &str) {}
    fn finish(&self) {}
}

struct Silent;

impl Observer for Silent {}

/// An [`Observer`] and a cancel flag.
#[derive(Clone)]
pub(crate) struct Monitor {
    pub(crate) observer: Arc<dyn Observer>,
    pub(crate) cancel: Arc<AtomicBool>,
}

impl Default for Monitor {
    fn default() -> Self {
        Self { observer: Arc::new(Silent), cancel: Arc::default() }
    }
}

impl std::ops::Deref for Monitor {
    type Target = dyn Observer;

    fn deref(&self) -> &Self::Target {
        &*self.observer
    }
}

impl Monitor {
    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.load(Ordering::Relaxed)
    }

    /// Fails once the job has been called off.
    pub(crate) fn check(&self) -> Result<()> {
        if self.is_cancelled() { Err(Error::interrupted()) } else { Ok(()) }
    }

    /// The default budget, which ends when the job is called off.
    pub(crate) fn budget(&self) -> Budget {
        Budget::default().with_cancel(self.cancel.clone())
    }
}

/// The number of threads that jobs use unless told otherwise.
pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
