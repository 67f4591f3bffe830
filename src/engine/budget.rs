//! How long a search may run, how much it may hold, and how to call it off.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Why a search ended before it had proved its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stop {
    /// The timeout passed.
    #[error("time ran out")]
    Time,
    /// Going on would need more memory than allowed.
    #[error("memory ran out")]
    Memory,
    /// The cancel flag was raised.
    #[error("interrupted")]
    Cancelled,
}

/// The resources of one search. The default has no timeout and 2 GB of memory.
///
/// ```
/// use puzzledb::engine::{Budget, Stop};
/// use std::time::Duration;
///
/// assert_eq!(Budget::default().check(), Ok(()));
/// assert_eq!(Budget::default().with_timeout(Duration::ZERO).check(), Err(Stop::Time));
/// ```
#[derive(Clone, Debug)]
pub struct Budget {
    clock: Option<(Instant, Duration)>,
    memory: usize,
    cancel: Option<Arc<AtomicBool>>,
}

impl Default for Budget {
    fn default() -> Self {
        Self { clock: None, memory: 2_000_000_000, cancel: None }
    }
}

impl Budget {
    /// Allows `timeout`, counted from now.
    #[must_use]
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { clock: Some((Instant::now(), timeout)), ..self }
    }

    /// Allows `bytes` of working memory.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Stops the search once `flag` is true.
    #[must_use]
    pub fn with_cancel(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancel: Some(flag), ..self }
    }

    /// The same budget with its timeout counted from now, for the next puzzle of a batch.
    #[must_use]
    pub fn restarted(&self) -> Self {
        match self.clock {
            Some((_, timeout)) => self.clone().with_timeout(timeout),
            None => self.clone(),
        }
    }

    /// The working memory allowed, in bytes.
    pub fn memory(&self) -> usize {
        self.memory
    }

    /// Whether the search may go on. This reads the clock, so call it every few thousand steps.
    pub fn check(&self) -> Result<(), Stop> {
        if self.cancel.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            return Err(Stop::Cancelled);
        }
        match self.clock {
            Some((start, timeout)) if start.elapsed() >= timeout => Err(Stop::Time),
            _ => Ok(()),
        }
    }

    /// Whether the search may hold `bytes` in all.
    pub fn fits(&self, bytes: usize) -> Result<(), Stop> {
        if bytes <= self.memory { Ok(()) } else { Err(Stop::Memory) }
    }
}
