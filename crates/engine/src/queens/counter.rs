//! Counting a window with the kernel that suits it.

use std::fmt;
use std::sync::{Arc, Mutex};

use super::meet::{self, Meeting, Plan};
use super::sweep::Sweeper;
use super::window::Window;
use crate::simd::Backend;
use crate::{Budget, Stop};

/// The working memory of both kernels.
#[derive(Default)]
pub struct Counter {
    sweeper: Sweeper,
    meeting: Meeting,
}

impl Counter {
    /// The number of solutions.
    pub fn count(
        &mut self,
        backend: Backend,
        window: &Window,
        budget: &Budget,
    ) -> Result<u64, Stop> {
        // Meeting lives on byte shuffles, which the portable back end can only imitate.
        if backend.width().is_some() && meet::suits(window) && budget.fits(meet::MEMORY).is_ok() {
            self.meet(backend, window, budget)
        } else {
            self.sweeper.count(backend, window, budget)
        }
    }

    /// The same by meeting in the middle, for a window with at least two ranks.
    pub fn meet(
        &mut self,
        backend: Backend,
        window: &Window,
        budget: &Budget,
    ) -> Result<u64, Stop> {
        budget.check()?;
        let Some(transposed) = window.transposed() else { return Ok(0) };
        match Plan::cheaper([window, &transposed]) {
            Ok(plan) => Ok(self.meeting.count(backend, &plan)),
            Err(parts) => parts.iter().map(|part| self.count(backend, part, budget)).sum(),
        }
    }
}

/// Counters between two pieces. Fresh memory would add much to the time of a short piece.
#[derive(Clone, Default)]
pub struct Spares(Arc<Mutex<Vec<Counter>>>);

impl Spares {
    pub fn take(&self) -> Counter {
        self.0.lock().ok().and_then(|mut spares| spares.pop()).unwrap_or_default()
    }

    pub fn give_back(&self, counter: Counter) {
        if let Ok(mut spares) = self.0.lock() {
            spares.push(counter);
        }
    }
}

impl fmt::Debug for Spares {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Spares").finish_non_exhaustive()
    }
}
