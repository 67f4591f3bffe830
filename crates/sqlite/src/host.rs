//! What a connection keeps between calls, and the limits within which each call runs.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use puzzledb_engine::{Budget, Stop};
use puzzledb_games::model::{Error, ErrorKind, Monitor, Result, Rows, ValueRef, bail, fault};
use puzzledb_games::tables::{Kept, Tables};

use crate::api::Connection;
use crate::statement::{Statement, has_table};

pub struct Host {
    pub db: Connection,
    /// What each call may take.
    pub timeout: Cell<Duration>,
    pub memory: Cell<usize>,
    /// Whether one of our own queries is being stepped.
    is_reading: Cell<bool>,
    kept: Kept,
    monitor: Monitor,
}

/// Runs `work`, and makes an error of its panic.
#[inline]
pub fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let text =
            panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        Err(fault!("a fault in puzzledb: {}", text.unwrap_or("it panicked")))
    })
}

impl Host {
    pub fn new(db: Connection) -> Self {
        let (timeout, memory) = (Duration::from_secs(10).into(), 500_000_000.into());
        let (is_reading, kept, monitor) = Default::default();
        Self { db, timeout, memory, is_reading, kept, monitor }
    }

    /// Does some of a call's work, which has `spent` part of its time already. If the budget ends it, the error is
    /// the inner one, which does not name the call.
    #[inline]
    pub fn run<T>(
        &self,
        spent: Duration,
        work: impl FnOnce(&dyn Tables, &Budget) -> Result<T>,
    ) -> Result<Result<T>> {
        let budget = Budget::default().with_timeout(self.timeout.get().saturating_sub(spent));
        let budget = &budget.with_memory(self.memory.get()).with_poll(is_called_off);
        let outer =
            RUNNING.replace(Some(Running { db: self.db, asked: None, is_called_off: false }));
        let done = guarded(|| work(&Reader { host: self, budget }, budget));
        let end = budget.check();
        RUNNING.set(outer);
        match end {
            Ok(()) => Ok(done),
            Err(Stop::Time) => bail!(
                "time ran out after {} s; `SELECT puzzledb_timeout(SECONDS)` allows more",
                self.timeout.get().as_secs_f64()
            ),
            Err(stop) => Err(stop.into()),
        }
    }
}

/// The call that this thread is in.
#[derive(Clone, Copy)]
struct Running {
    db: Connection,
    /// When SQLite was last asked whether to go on, and what it said.
    asked: Option<Instant>,
    is_called_off: bool,
}

thread_local!(static RUNNING: Cell<Option<Running>> = const { Cell::new(None) });

/// How often a search asks.
const GLANCE: Duration = Duration::from_millis(10);

/// A query fails once `sqlite3_interrupt` has been called, which 3.40 has no other way to tell. This one has
/// enough steps to run a progress handler too, which is how Datasette keeps its time limit.
const PROBE: &str = "WITH RECURSIVE c (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c LIMIT 200) SELECT max(n) FROM c";

fn is_called_off(elapsed: Duration) -> bool {
    if elapsed < GLANCE {
        return false;
    }
    let Some(mut running) = RUNNING.get() else { return false };
    if !running.is_called_off && running.asked.is_none_or(|then| then.elapsed() >= GLANCE) {
        let probe = Statement::new(running.db, PROBE, &[]).and_then(|mut probe| probe.step());
        running.is_called_off = probe.is_err_and(|fault| fault.kind() == ErrorKind::Interrupted);
        running.asked = Some(Instant::now());
        RUNNING.set(Some(running));
    }
    running.is_called_off
}

/// The host's tables, as one call reads them.
struct Reader<'a> {
    host: &'a Host,
    budget: &'a Budget,
}

impl Reader<'_> {
    /// Someone else's view may stand in for one of our tables, and call the function that reads it.
    fn step(&self, statement: &mut Statement) -> Result<bool> {
        if self.host.is_reading.replace(true) {
            bail!(Database, "it is called by a view that it reads");
        }
        let has_row = statement.step();
        self.host.is_reading.set(false);
        has_row
    }
}

impl Tables for Reader<'_> {
    fn scan(
        &self,
        sql: &str,
        parameters: &[ValueRef],
        rows: &mut Rows,
        enough: &mut dyn FnMut(&mut Rows) -> bool,
    ) -> Result<()> {
        let mut statement = Statement::new(self.host.db, sql, parameters)?;
        *rows = Rows::new(statement.width());
        while self.step(&mut statement)? {
            rows.extend(statement.row());
            if enough(rows) {
                break;
            }
            // A value takes four times the bytes that it counts for.
            let allowed = self.budget.fits(4 * rows.bytes()).and_then(|()| self.budget.check());
            allowed.map_err(|stop| Error::from(stop).into_kind(ErrorKind::Database))?;
        }
        Ok(())
    }

    fn has_table(&self, name: &str) -> Result<bool> {
        Ok(has_table(self.host.db, "main", name)? || has_table(self.host.db, "temp", name)?)
    }

    fn kept(&self) -> &Kept {
        &self.host.kept
    }

    fn monitor(&self) -> &Monitor {
        &self.host.monitor
    }

    fn budget(&self) -> Budget {
        self.budget.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_error() {
        let fault = guarded::<()>(|| panic!("cell {} is off the grid", 81)).unwrap_err();
        assert_eq!(fault.to_string(), "a fault in puzzledb: cell 81 is off the grid");
    }
}
