//! Running a user's statements: in time, and all together or not at all.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use puzzledb_games::model::{ErrorKind, OPTION, Result, RowSink, Rows, bail, fault};
use rusqlite::fallible_iterator::FallibleIterator;
use rusqlite::{Batch, ErrorCode, Statement};

use super::prepare::{Argument, RowLimit, needs_write};
use super::tokens::tokens;
use crate::store::connection::columns::columns_of;
use crate::store::connection::locking::Begin;
use crate::store::connection::store::{RUNNING, Store, copy_row, explained, to_sql};

/// How often to look whether a statement should stop.
pub(super) const GLANCE: Duration = Duration::from_millis(20);

/// The pragmas that fail, or do nothing, inside a transaction.
#[rustfmt::skip]
const OUTSIDE_PRAGMAS: [&str; 7] = [
    "FOREIGN_KEYS", "JOURNAL_MODE", "SYNCHRONOUS", "WAL_CHECKPOINT", "PAGE_SIZE", "AUTO_VACUUM",
    "TEMP_STORE",
];

/// What a statement has to do with transactions.
enum Role {
    Begin,
    Commit,
    Rollback,
    /// It cannot be part of one.
    Outside,
    Ordinary,
}

impl Role {
    fn of(statement: &str) -> Self {
        let words: Vec<_> = tokens(statement)
            .map(|(_, word)| word.to_ascii_uppercase())
            .take(4)
            .take_while(|word| word != ";")
            .collect();
        let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(&word.as_str()));
        match words.first().map_or("", String::as_str) {
            "BEGIN" => Self::Begin,
            "COMMIT" | "END" => Self::Commit,
            "ROLLBACK" if !has(&["TO"]) => Self::Rollback,
            "VACUUM" | "DETACH" => Self::Outside,
            "PRAGMA" if has(&OUTSIDE_PRAGMAS) => Self::Outside,
            _ => Self::Ordinary,
        }
    }
}

impl Store {
    /// Runs `job`, whose statements on this connection are stopped once `timeout` has passed, or the job
    /// is called off.
    pub(crate) fn within<T>(
        &self,
        timeout: Option<Duration>,
        job: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        self.watch.set_deadline(timeout.and_then(|timeout| Instant::now().checked_add(timeout)));
        let result = self.watched(job);
        let result = result.map_err(|error| match error.kind() {
            ErrorKind::Interrupted if self.watch.is_late() => fault!(
                "time ran out: the SQL took over {} s, its {OPTION}timeout",
                timeout.unwrap_or_default().as_secs_f64()
            ),
            _ => error,
        });
        self.watch.set_deadline(None);
        result
    }

    /// SQLite consults the watch once in thousands of steps, and a step that calls a function can be slow.
    /// So another thread consults it while `job` runs.
    pub(crate) fn watched<T>(&self, job: impl FnOnce() -> T) -> T {
        let (watch, handle) = (&*self.watch, self.connection.get_interrupt_handle());
        std::thread::scope(|scope| {
            let (_running, ended) = mpsc::channel::<()>();
            scope.spawn(move || {
                while ended.recv_timeout(GLANCE) == Err(RecvTimeoutError::Timeout) {
                    if watch.is_over() {
                        handle.interrupt();
                    }
                }
            });
            job()
        })
    }

    /// Runs compiled SQL, and returns how many rows it changed. No row of its may be over `max_bytes`.
    pub(crate) fn run_sql(
        &self,
        sql: &str,
        arguments: &[Argument],
        max_bytes: Option<usize>,
        sink: &mut dyn RowSink,
    ) -> Result<u64> {
        if self.writable {
            let mut script = Script { db: self, sql, arguments, max_bytes, sink };
            return RUNNING.set(self, || self.again_if_held_up(|begin| script.write(begin)));
        }
        let (mut done, mut is_first_try) = (0, true);
        self.giving_way(|db| {
            let mut script = Script { db, sql, arguments, max_bytes, sink };
            RUNNING
                .set(db, || script.read(&mut done, std::mem::take(&mut is_first_try)))
                .map(|()| 0)
        })
    }

    /// The same for a prompt, where a transaction outlasts the call. Sets `is_undone` if a failure ends
    /// that transaction, as an interruption or a full disk does.
    pub(crate) fn converse(
        &self,
        sql: &str,
        arguments: &[Argument],
        is_undone: &mut bool,
        sink: &mut dyn RowSink,
    ) -> Result<u64> {
        if !self.writable {
            return self.run_sql(sql, arguments, None, sink);
        }
        let mut script = Script { db: self, sql, arguments, max_bytes: None, sink };
        RUNNING
            .set(self, || script.converse(is_undone))
            .and_then(|changed| self.empty_log().map(|()| changed))
    }

    /// If SQL starts with `ROLLBACK`, begins a transaction for that to end, and says so.
    pub(crate) fn expect_rollback(&self, sql: &str) -> Result<bool> {
        let is_rollback = matches!(Role::of(sql), Role::Rollback);
        if is_rollback {
            self.batch("BEGIN")?;
        }
        Ok(is_rollback)
    }

    pub(crate) fn is_in_transaction(&self) -> bool {
        !self.connection.is_autocommit()
    }
}

struct Script<'a> {
    db: &'a Store,
    sql: &'a str,
    arguments: &'a [Argument],
    max_bytes: Option<usize>,
    sink: &'a mut dyn RowSink,
}

impl<'a> Script<'a> {
    /// Runs the statements after those that are `done`, and counts them. If it `may_restart`, one that
    /// has given no row yet is stopped for a writer.
    fn read(&mut self, done: &mut usize, may_restart: bool) -> Result<()> {
        let (db, mut statements) = (self.db, Batch::new(&self.db.connection, self.sql));
        for _ in 0..*done {
            self.next(&mut statements)?;
        }
        while let Some(mut statement) = self.next(&mut statements)? {
            if !statement.readonly() && statement.column_count() == 0 {
                return Err(needs_write());
            }
            db.watch.allow_restart(may_restart && !db.is_in_transaction());
            self.run(&mut statement)?;
            *done += 1;
        }
        Ok(())
    }

    /// The whole script is one transaction, in which its own become savepoints. A statement that cannot
    /// be in one runs before it, if it comes first, or else after it. A failure leaves the transaction
    /// open, and closing the connection undoes it.
    fn write(&mut self, begin: Begin) -> Result<u64> {
        let (db, mut statements) = (self.db, Batch::new(&self.db.connection, self.sql));
        let (mut changed, mut postponed) = (0, Vec::new());
        // What had been changed at the script's own BEGIN, while that is open.
        let mut at_begin = None;
        while let Some(mut statement) = self.next(&mut statements)? {
            let text = statement.expanded_sql().unwrap_or_default();
            let (role, is_first) = (Role::of(&text), db.connection.is_autocommit());
            if is_first && !matches!(role, Role::Outside) {
                begin()?;
            }
            match (role, at_begin) {
                (Role::Outside, _) if !is_first => postponed.push(text),
                (Role::Begin, None) => {
                    db.batch("SAVEPOINT puzzledb_script")?;
                    at_begin = Some(changed);
                }
                (Role::Commit, Some(_)) => {
                    db.batch("RELEASE puzzledb_script")?;
                    at_begin = None;
                }
                (Role::Rollback, Some(before)) => {
                    db.batch("ROLLBACK TO puzzledb_script; RELEASE puzzledb_script")?;
                    (changed, at_begin) = (before, None);
                }
                (Role::Begin, Some(_)) => {
                    bail!("SQL: BEGIN inside a transaction");
                }
                (Role::Commit | Role::Rollback, None) => {
                    bail!("SQL: COMMIT or ROLLBACK with no BEGIN before it");
                }
                (Role::Outside | Role::Ordinary, _) => changed += self.change(&mut statement)?,
            }
        }
        if at_begin.is_some() {
            bail!("the SQL begins a transaction and never commits it, so it is undone");
        }
        if !db.connection.is_autocommit() {
            db.commit()?;
        }
        for text in postponed {
            let prepared =
                db.connection.prepare(&text).map_err(|error| db.sql_failure(error, &text));
            let ran = prepared.and_then(|mut statement| self.run(&mut statement));
            ran.map_err(|error| {
                error.within(format!("the changes are made, but `{}` failed", text.trim()))
            })?;
        }
        Ok(changed)
    }

    /// Each statement takes effect by itself, unless the user has begun a transaction.
    fn converse(&mut self, is_undone: &mut bool) -> Result<u64> {
        let (db, mut statements, mut changed) =
            (self.db, Batch::new(&self.db.connection, self.sql), 0);
        while let Some(mut statement) = self.next(&mut statements)? {
            let was_in_transaction = db.is_in_transaction();
            let role = || Role::of(&statement.expanded_sql().unwrap_or_default());
            let ran = match !statement.readonly() && matches!(role(), Role::Ordinary) {
                true => db.beside_readers(|| self.change(&mut statement)),
                false => self.change(&mut statement),
            };
            changed +=
                ran.inspect_err(|_| *is_undone = was_in_transaction && !db.is_in_transaction())?;
        }
        Ok(changed)
    }

    /// Runs a statement, and returns how many rows it changed.
    fn change(&mut self, statement: &mut Statement) -> Result<u64> {
        let (connection, view_changes) = (&self.db.connection, &self.db.watch.view_changes);
        let (before, _) = (connection.total_changes(), view_changes.take());
        self.run(statement)?;
        Ok(match connection.changes() {
            _ if connection.total_changes() == before => 0,
            0 => view_changes.take(),
            changed => changed,
        })
    }

    /// The next statement, with its arguments bound.
    fn next(&self, statements: &mut Batch<'a, 'a>) -> Result<Option<Statement<'a>>> {
        let next = statements.next().map_err(|error| self.db.sql_failure(error, self.sql))?;
        let Some(mut statement) = next else { return Ok(None) };
        for index in 1..=statement.parameter_count() {
            let name = statement.parameter_name(index).map_or("", |name| &name[1..]);
            let value =
                self.arguments.iter().find(|(given, _)| given == name).map(|(_, value)| value);
            statement.raw_bind_parameter(index, to_sql(value.into())).map_err(explained)?;
        }
        Ok(Some(statement))
    }

    fn run(&mut self, statement: &mut Statement) -> Result<()> {
        let (db, sql, columns) = (self.db, self.sql, columns_of(statement));
        let limit =
            self.max_bytes.map(|bytes| RowLimit::set(db, bytes, columns.len())).transpose()?;
        let failure = |error: rusqlite::Error| match &limit {
            Some(limit) if error.sqlite_error_code() == Some(ErrorCode::TooBig) => limit.refusal(),
            _ => db.sql_failure(error, sql),
        };
        let (mut found, mut rows) = (statement.raw_query(), Rows::new(columns.len()));
        // Says whether there may be more.
        let mut fill = |rows: &mut Rows| {
            while let Some(row) = found.next().map_err(failure)? {
                let before = rows.bytes();
                copy_row(row, columns.len(), rows).map_err(failure)?;
                if let Some(limit) = limit.as_ref().filter(|it| rows.bytes() - before > it.row) {
                    return Err(limit.refusal());
                }
                if rows.is_full() {
                    return Ok(true);
                }
            }
            Ok(false)
        };
        let mut has_more = fill(&mut rows)?;
        if columns.is_empty() {
            return Ok(());
        }
        // Rows that have gone out cannot be taken back.
        db.watch.allow_restart(false);
        db.watch.hurry(None);
        self.sink.begin(&columns)?;
        self.sink.write(&rows)?;
        while has_more {
            rows.clear();
            has_more = fill(&mut rows)?;
            self.sink.write(&rows)?;
        }
        self.sink.end()
    }
}
