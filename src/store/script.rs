//! Running a user's statements: in time, and all together or not at all.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use rusqlite::fallible_iterator::FallibleIterator;
use rusqlite::{Batch, Statement};

use super::columns::columns_of;
use super::db::{Db, RUNNING, copy_row};
use super::sql::{Argument, needs_write};
use super::tokens::tokens;
use crate::model::{Error, ErrorKind, OPTION, Result, RowSink, Rows, ValueRef};

/// The pragmas that fail, or do nothing, inside a transaction.
const OUTSIDE_PRAGMAS: [&str; 7] = [
    "FOREIGN_KEYS",
    "JOURNAL_MODE",
    "SYNCHRONOUS",
    "WAL_CHECKPOINT",
    "PAGE_SIZE",
    "AUTO_VACUUM",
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
        let words: Vec<_> =
            tokens(statement).take(4).map(|(_, word)| word.to_ascii_uppercase()).collect();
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

impl Db {
    /// Runs `job`, whose statements on this connection are stopped once `timeout` has passed.
    pub(crate) fn within<T>(
        &self,
        timeout: Option<Duration>,
        job: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let Some(timeout) = timeout else { return job() };
        self.watch.set_deadline(Instant::now().checked_add(timeout));
        let result = job().map_err(|error| match error.kind() {
            ErrorKind::Interrupted if self.watch.is_late() => Error::input(format!(
                "time ran out: the SQL took over {} s, its {OPTION}timeout",
                timeout.as_secs_f64()
            )),
            _ => error,
        });
        self.watch.set_deadline(None);
        result
    }

    /// Runs compiled SQL, and returns how many rows it changed.
    pub(crate) fn run_sql(
        &self,
        sql: &str,
        arguments: &[Argument],
        sink: &mut dyn RowSink,
    ) -> Result<u64> {
        let mut script = Script { db: self, sql, arguments, sink };
        RUNNING.set(self, || match (self.writable, self.is_session) {
            (false, _) => script.read().map(|()| 0),
            (true, false) => script.write(),
            (true, true) => script.converse(),
        })
    }

    pub(crate) fn is_in_transaction(&self) -> bool {
        !self.connection.is_autocommit()
    }
}

struct Script<'a> {
    db: &'a Db,
    sql: &'a str,
    arguments: &'a [Argument],
    sink: &'a mut dyn RowSink,
}

impl<'a> Script<'a> {
    fn read(&mut self) -> Result<()> {
        let (db, mut statements) = (self.db, Batch::new(&self.db.connection, self.sql));
        while let Some(mut statement) = self.next(&mut statements)? {
            if !statement.readonly() && statement.column_count() == 0 {
                return Err(needs_write());
            }
            db.giving_way(|| self.run(&mut statement))?;
        }
        Ok(())
    }

    /// The whole script is one transaction, in which its own become savepoints. A statement that cannot
    /// be in one runs before it, if it comes first, or else after it. A failure leaves the transaction
    /// open, and closing the connection undoes it.
    fn write(&mut self) -> Result<u64> {
        let (db, mut statements) = (self.db, Batch::new(&self.db.connection, self.sql));
        let (mut changed, mut postponed) = (0, Vec::new());
        // What had been changed at the script's own BEGIN, while that is open.
        let mut at_begin = None;
        while let Some(mut statement) = self.next(&mut statements)? {
            let text = statement.expanded_sql().unwrap_or_default();
            let (role, is_first) = (Role::of(&text), db.connection.is_autocommit());
            if is_first && !matches!(role, Role::Outside) {
                db.batch("BEGIN IMMEDIATE")?;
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
                    return Err(Error::input("SQL: BEGIN inside a transaction"));
                }
                (Role::Commit | Role::Rollback, None) => {
                    return Err(Error::input("SQL: COMMIT or ROLLBACK with no BEGIN before it"));
                }
                (Role::Outside | Role::Ordinary, _) => changed += self.change(&mut statement)?,
            }
        }
        if at_begin.is_some() {
            return Err(Error::input(
                "the SQL begins a transaction and never commits it, so it is undone",
            ));
        }
        if !db.connection.is_autocommit() {
            db.connection
                .execute_batch("COMMIT")
                .map_err(|error| db.sql_failure(error, self.sql))?;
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
    fn converse(&mut self) -> Result<u64> {
        let (db, mut statements, mut changed) =
            (self.db, Batch::new(&self.db.connection, self.sql), 0);
        while let Some(mut statement) = self.next(&mut statements)? {
            match statement.readonly() && statement.column_count() > 0 {
                true => db.giving_way(|| self.run(&mut statement))?,
                false => changed += self.change(&mut statement)?,
            }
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
            statement.raw_bind_parameter(index, ValueRef::from(value))?;
        }
        Ok(Some(statement))
    }

    fn run(&mut self, statement: &mut Statement) -> Result<()> {
        let (db, sql, columns) = (self.db, self.sql, columns_of(statement));
        let (mut found, mut rows) = (statement.raw_query(), Rows::new(columns.len()));
        // Says whether there may be more.
        let mut fill = |rows: &mut Rows| {
            let mut fill = || {
                while let Some(row) = found.next()? {
                    copy_row(row, columns.len(), rows)?;
                    if rows.is_full() {
                        return Ok(true);
                    }
                }
                Ok(false)
            };
            fill().map_err(|error| db.sql_failure(error, sql))
        };
        let mut has_more = fill(&mut rows)?;
        if columns.is_empty() {
            return Ok(());
        }
        // Rows that have gone out cannot be taken back.
        db.watch.can_restart.store(false, Ordering::Relaxed);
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
