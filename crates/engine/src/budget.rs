//! How long a search may run, how much it may hold, and how to call it off.

use std::cell::Cell;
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
/// # mod puzzledb { pub use puzzledb_engine as engine; }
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
    poll: Option<fn(Duration) -> bool>,
}

impl Default for Budget {
    fn default() -> Self {
        Self { clock: None, memory: 2_000_000_000, cancel: None, poll: None }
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

    /// Stops a search that has a timeout once `is_called_off`, which is told how long it has run. That is for
    /// a caller who has no flag to raise, and must be asked on its own thread.
    #[doc(hidden)]
    #[must_use]
    pub fn with_poll(self, is_called_off: fn(Duration) -> bool) -> Self {
        Self { poll: Some(is_called_off), ..self }
    }

    /// The same budget with its timeout counted from now, for the next puzzle of a batch.
    #[must_use]
    pub fn restarted(&self) -> Self {
        match self.clock {
            Some((_, timeout)) => self.clone().with_timeout(timeout),
            None => self.clone(),
        }
    }

    /// The same budget with `grace` added to its timeout.
    #[doc(hidden)]
    pub fn extended(&self, grace: Duration) -> Self {
        let clock = self.clock.map(|(start, timeout)| (start, timeout.saturating_add(grace)));
        Self { clock, ..self.clone() }
    }

    /// The same budget, ending within `timeout` from now if it would not already.
    #[doc(hidden)]
    pub fn at_most(&self, timeout: Duration) -> Self {
        let left = self.clock.map(|(start, allowed)| allowed.saturating_sub(start.elapsed()));
        self.clone().with_timeout(left.map_or(timeout, |left| left.min(timeout)))
    }

    /// What is left of the budget once `bytes` are held.
    #[doc(hidden)]
    pub fn less(&self, bytes: usize) -> Result<Self, Stop> {
        Ok(self.clone().with_memory(self.memory.checked_sub(bytes).ok_or(Stop::Memory)?))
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
        match self.clock.map(|(start, timeout)| (start.elapsed(), timeout)) {
            Some((elapsed, timeout)) if elapsed >= timeout => Err(Stop::Time),
            Some((elapsed, _)) if self.poll.is_some_and(|poll| poll(elapsed)) => {
                Err(Stop::Cancelled)
            }
            _ => Ok(()),
        }
    }

    /// Whether the search may hold `bytes` in all.
    pub fn fits(&self, bytes: usize) -> Result<(), Stop> {
        if bytes <= self.memory { Ok(()) } else { Err(Stop::Memory) }
    }
}

/// Reads the clock by the work done, so that a search whose steps grow with its input still stops
/// on time. A unit of work is one turn of an inner loop.
pub struct Pace<'a> {
    budget: &'a Budget,
    period: usize,
    spent: Cell<usize>,
}

impl<'a> Pace<'a> {
    /// Looks at the budget within milliseconds, even if each unit misses the cache.
    #[doc(hidden)]
    pub fn new(budget: &'a Budget) -> Self {
        Self::every(1 << 16, budget)
    }

    pub(crate) fn every(period: usize, budget: &'a Budget) -> Self {
        Self { budget, period, spent: Cell::new(0) }
    }

    #[inline]
    #[doc(hidden)]
    pub fn spend(&self, work: usize) -> Result<(), Stop> {
        self.spend_holding(work, || 0)
    }

    /// The same for a search that grows: whenever it reads the clock, it also weighs the `bytes` held.
    #[inline]
    pub(crate) fn spend_holding(
        &self,
        work: usize,
        bytes: impl FnOnce() -> usize,
    ) -> Result<(), Stop> {
        self.spent.set(self.spent.get() + work);
        if self.spent.get() < self.period {
            return Ok(());
        }
        self.spent.set(0);
        self.budget.check().and(self.budget.fits(bytes()))
    }
}

/// Drops what a search held. Freeing millions of small blocks takes seconds, which would fall after
/// the timeout, so if there are that many another thread does it.
pub fn discard(held: impl Send + 'static, blocks: usize) {
    if blocks > 1 << 20 {
        // If no thread can be started, `held` is dropped here.
        drop(std::thread::Builder::new().spawn(move || drop(held)));
    }
}
