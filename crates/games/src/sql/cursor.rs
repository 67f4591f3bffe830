//! Going through the rows of a table-valued function.
//!
//! SQLite asks for a row at a time, and a search calls back. So a long search has a thread of its own, which
//! runs only while the cursor waits for it. It holds one batch of rows, and costs nothing past a `LIMIT`.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, bounded};
use puzzledb_engine::{Budget, Stop};
use xxhash_rust::xxh3::xxh3_64;

use super::function::{Found, Function, Search, TableFunction};
use crate::model::{Error, Result, Rows, Value, ValueRef, bail};
use crate::tables::Tables;

/// How long a search is waited for between looks at the budget.
const TICK: Duration = Duration::from_millis(5);

pub struct Cursor {
    table: &'static TableFunction,
    arguments: Vec<Value>,
    rows: Rows,
    /// The place of the current row among those, and among all.
    at: usize,
    number: i64,
    rest: Rest,
}

enum Rest {
    Nothing,
    Unstarted(Search),
    Running(Worker),
}

impl Cursor {
    /// It has no rows until it is started.
    pub fn new(table: &'static TableFunction) -> Self {
        let (arguments, rows) = Default::default();
        Self { table, arguments, rows, at: 0, number: 0, rest: Rest::Nothing }
    }

    /// Goes to the first row of a call. With a NULL argument there is none.
    pub fn start(
        &mut self,
        db: Option<&dyn Tables>,
        arguments: &[ValueRef],
        budget: &Budget,
    ) -> Result<()> {
        *self = Self::new(self.table);
        let Function { name, parameters, .. } = self.table.function;
        if arguments.len() != parameters.len() {
            bail!("an argument is missing, expected {name}({})", parameters.join(", "));
        }
        self.arguments = arguments.iter().copied().map(Value::of).collect();
        let Found { first, all } =
            self.table.function.call(db, arguments, budget)?.unwrap_or_default();
        (self.rows, self.rest) = (first, all.map_or(Rest::Nothing, Rest::Unstarted));
        Ok(())
    }

    /// Goes to the next row, and says whether that is still to be [fetched](Self::fetch).
    #[must_use]
    pub fn advance(&mut self) -> bool {
        (self.at, self.number) = (self.at + 1, self.number + 1);
        self.is_over() && !matches!(self.rest, Rest::Nothing)
    }

    pub fn fetch(&mut self, budget: &Budget) -> Result<()> {
        self.next_batch(budget).map_err(|fault| self.blame(fault))
    }

    fn next_batch(&mut self, budget: &Budget) -> Result<()> {
        let worker = match std::mem::replace(&mut self.rest, Rest::Nothing) {
            Rest::Nothing => return Ok(()),
            Rest::Unstarted(search) => Worker::start(search, self.rows.clone(), budget.memory())?,
            Rest::Running(worker) => worker,
        };
        let Batch { rows, is_last } = worker.next(budget)?;
        (self.rows, self.at) = (rows, 0);
        if !is_last {
            self.rest = Rest::Running(worker);
        }
        Ok(())
    }

    /// The error, after the call that raised it.
    pub fn blame(&self, fault: Error) -> Error {
        self.table.function.blame(&Vec::from_iter(self.arguments.iter().map(ValueRef::from)), fault)
    }

    pub fn is_over(&self) -> bool {
        self.at >= self.rows.len()
    }

    /// A value of the current row; or past its columns, an argument.
    pub fn column(&self, column: usize) -> ValueRef<'_> {
        match column.checked_sub(self.table.columns.len()) {
            _ if self.is_over() => ValueRef::Null,
            None => self.rows.row(self.at).at(column),
            Some(argument) => self.arguments.get(argument).map_or(ValueRef::Null, Into::into),
        }
    }

    /// SQLite takes rows with one rowid for one row, even if the two sides of an `OR` gave other arguments.
    pub fn rowid(&self) -> i64 {
        xxh3_64(format!("{:?}", self.arguments).as_bytes()).cast_signed().wrapping_add(self.number)
    }
}

struct Batch {
    rows: Rows,
    is_last: bool,
}

struct Worker {
    demands: Sender<()>,
    batches: Receiver<Result<Batch, Stop>>,
    cancel: Arc<AtomicBool>,
}

impl Worker {
    /// It leaves out the rows that were `given` already. Each batch is twice as long as the last, up to a size.
    fn start(search: Search, given: Rows, memory: usize) -> Result<Self> {
        let ((demands, demanded), (sender, batches)) = (bounded(1), bounded(1));
        let cancel = Arc::new(AtomicBool::new(false));
        let budget = Budget::default().with_memory(memory).with_cancel(cancel.clone());
        std::thread::Builder::new().spawn(move || {
            let (mut rows, mut wanted) = (Rows::new(1), given.len());
            let _ = demanded.recv();
            let end = search(&budget, &mut |solution| {
                if given.iter().all(|row| row.at(0) != ValueRef::Text(solution)) {
                    rows.push(solution);
                }
                if rows.len() == wanted || rows.is_full() {
                    wanted = 2 * rows.len();
                    // Once the cursor is gone these return at once, and the budget ends the search.
                    let _ = sender.send(Ok(Batch { rows: rows.take(), is_last: false }));
                    let _ = demanded.recv();
                }
            });
            let _ = sender.send(end.map(|()| Batch { rows, is_last: true }));
        })?;
        Ok(Self { demands, batches, cancel })
    }

    fn next(&self, budget: &Budget) -> Result<Batch> {
        let _ = self.demands.send(());
        loop {
            budget.check()?;
            match self.batches.recv_timeout(TICK) {
                Ok(batch) => return Ok(batch?),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(Error::input("the search broke off before its end"));
                }
            }
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.cancel.store(true, Ordering::Relaxed);
    }
}
