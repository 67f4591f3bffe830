//! A connection, and the few ways the store and the kinds' tables talk to it.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use puzzledb_engine::Budget;
use puzzledb_games::any::AnyShared;
use puzzledb_games::model::{Error, Monitor, Result, Rows, Value, ValueRef};
use rusqlite::config::DbConfig;
use rusqlite::types::{ToSqlOutput, ValueRef as SqlValue};
use rusqlite::{Connection, ErrorCode};

use super::watch::Watch;

const LOCKED: &str = "another program has kept it locked for too long";

/// An open database.
pub(crate) struct Store {
    pub(crate) connection: Connection,
    /// It has the file in use, which is a temporary copy when an old read-only file had to be upgraded.
    pub(crate) watch: Arc<Watch>,
    pub(crate) writable: bool,
    pub(super) copy: Option<Arc<tempfile::TempDir>>,
    pub(crate) monitor: Monitor,
    pub(crate) functions: &'static [Function],
    /// What functions have loaded for each game, with the count of edits then.
    pub(crate) kept: RefCell<BTreeMap<&'static str, (i64, AnyShared)>>,
}

/// A function for SQL. It is called only when no argument is NULL, and gives NULL otherwise.
#[derive(Clone, Copy)]
pub(crate) struct Function {
    pub(crate) name: &'static str,
    pub(crate) parameters: &'static [&'static str],
    pub(crate) body: Body,
}

#[derive(Clone, Copy)]
pub(crate) enum Body {
    /// Its value depends on its arguments alone.
    Pure(fn(&[ValueRef], &Budget) -> Result<Value>),
    /// It reads the database, through the connection that calls it, and so sees what that sees.
    Reading(fn(&Store, &[ValueRef], &Budget) -> Result<Value>),
}

scoped_tls::scoped_thread_local! {
    /// The database whose statement this thread is running.
    pub(crate) static RUNNING: Store
}

impl Store {
    pub(crate) fn path(&self) -> &Path {
        self.watch.file.path()
    }

    pub(crate) fn batch(&self, sql: &str) -> Result<()> {
        self.connection.execute_batch(sql).map_err(|error| self.failure(error))
    }

    /// Runs one statement, and returns how many rows it changed.
    pub(crate) fn execute(&self, sql: &str, parameters: &[ValueRef]) -> Result<usize> {
        let run = || self.connection.prepare_cached(sql)?.execute(bound(parameters));
        RUNNING.set(self, run).map_err(|error| self.failure(error))
    }

    /// Every row of a query.
    pub(crate) fn select(&self, sql: &str, parameters: &[ValueRef]) -> Result<Rows> {
        let mut all = Rows::default();
        self.scan(sql, parameters, &mut all, |_| false)?;
        Ok(all)
    }

    /// Replaces `rows` with the rows of a query, as far as the first that makes `enough` true. That
    /// may take the rows so far.
    pub(crate) fn scan(
        &self,
        sql: &str,
        parameters: &[ValueRef],
        rows: &mut Rows,
        mut enough: impl FnMut(&mut Rows) -> bool,
    ) -> Result<()> {
        let run = || {
            let mut statement = self.connection.prepare_cached(sql)?;
            let width = statement.column_count();
            *rows = Rows::new(width);
            let mut found = statement.query(bound(parameters))?;
            while let Some(row) = found.next()? {
                copy_row(row, width, rows)?;
                if enough(rows) {
                    break;
                }
            }
            Ok(())
        };
        RUNNING.set(self, run).map_err(|error| self.failure(error))
    }

    /// The same for rows in order of an id in their first column, up to about a megabyte. If that may not be all
    /// of them, it gives the last id whose rows are all there.
    pub(crate) fn scan_by_id(
        &self,
        sql: &str,
        parameters: &[ValueRef],
        rows: &mut Rows,
    ) -> Result<Option<i64>> {
        let covered = |rows: &Rows| {
            let before = rows.len().checked_sub(2).filter(|_| rows.bytes() >= 1 << 20)?;
            let [before, last] =
                [before, before + 1].map(|at| rows.row(at).at(0).integer::<i64>().ok());
            last.filter(|_| before < last).map(|last| last - 1)
        };
        self.scan(sql, parameters, rows, |rows| covered(rows).is_some()).map(|()| covered(rows))
    }

    /// The first value of a query's first row; `None` if there is no row or it is NULL.
    pub(crate) fn integer(&self, sql: &str, parameters: &[ValueRef]) -> Result<Option<i64>> {
        let rows = self.select(sql, parameters)?;
        rows.iter().next().map_or(Ok(None), |row| row.at(0).optional(ValueRef::integer))
    }

    /// What `read` makes of each row of a query that has `N` columns.
    pub(crate) fn each<T, const N: usize>(
        &self,
        sql: &str,
        parameters: &[ValueRef],
        read: impl Fn([ValueRef; N]) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.select(sql, parameters)?.iter().map(|row| read(row.array())).collect()
    }

    pub(crate) fn integers(&self, sql: &str, parameters: &[ValueRef]) -> Result<Vec<i64>> {
        self.each(sql, parameters, |[value]| value.integer())
    }

    pub(crate) fn texts(&self, sql: &str, parameters: &[ValueRef]) -> Result<Vec<String>> {
        self.each(sql, parameters, |[value]| Ok(value.to_string()))
    }

    /// Whether a query has a row.
    pub(crate) fn has(&self, sql: &str, parameters: &[ValueRef]) -> Result<bool> {
        let mut rows = Rows::default();
        self.scan(sql, parameters, &mut rows, |_| true).map(|()| !rows.is_empty())
    }

    pub(crate) fn failure(&self, error: rusqlite::Error) -> Error {
        match (self.watch.take_fault(), error.sqlite_error_code()) {
            (Some(fault), _) => fault,
            (None, Some(ErrorCode::DatabaseBusy)) => self.locked_out(),
            (None, _) => explained(error),
        }
    }

    /// A lock that was given up on because the job was called off is an interruption.
    pub(super) fn locked_out(&self) -> Error {
        if self.watch.is_over() { Error::interrupted() } else { Error::database(LOCKED) }
    }

    /// A number that changes whenever a puzzle, or something solvers read, is changed or removed.
    pub(crate) fn edits(&self) -> Result<i64> {
        Ok(self.integer("SELECT edits FROM store", &[])?.unwrap_or(0))
    }

    /// Changes [`Self::edits`].
    pub(crate) fn note_edit(&self) -> Result<()> {
        self.execute("UPDATE store SET edits = edits + 1", &[]).map(drop)
    }

    /// What SQLite finds wrong with the file's structure.
    pub(crate) fn damage(&self) -> Result<Option<String>> {
        let report = self.giving_way(|db| db.texts("PRAGMA quick_check(1)", &[]))?.concat();
        Ok((report != "ok").then(|| report.replace('\n', " ")))
    }
}

/// With them, a mistyped name in double quotes is a string, and `"clus" > 30` is always true.
pub(crate) fn allow_quoted_strings(connection: &Connection, on: bool) -> Result<()> {
    let set = |quirk| connection.set_db_config(quirk, on).map(drop).map_err(explained);
    set(DbConfig::SQLITE_DBCONFIG_DQS_DML).and(set(DbConfig::SQLITE_DBCONFIG_DQS_DDL))
}

/// Ids as the argument of `json_each`.
pub(crate) fn json_list(ids: &[impl serde::Serialize]) -> String {
    serde_json::json!(ids).to_string()
}

pub(crate) fn copy_row(row: &rusqlite::Row, width: usize, rows: &mut Rows) -> rusqlite::Result<()> {
    for index in 0..width {
        match row.get_ref(index)? {
            SqlValue::Null => rows.push(ValueRef::Null),
            SqlValue::Integer(integer) => rows.push(integer),
            SqlValue::Real(real) => rows.push(real),
            SqlValue::Blob(bytes) => rows.push(bytes),
            SqlValue::Text(bytes) => match std::str::from_utf8(bytes) {
                Ok(text) => rows.push(text),
                Err(_) => rows.push(&*String::from_utf8_lossy(bytes)),
            },
        };
    }
    Ok(())
}

#[inline]
pub(crate) fn to_sql(value: ValueRef<'_>) -> ToSqlOutput<'_> {
    ToSqlOutput::Borrowed(match value {
        ValueRef::Null => SqlValue::Null,
        ValueRef::Integer(integer) => SqlValue::Integer(integer),
        ValueRef::Real(real) => SqlValue::Real(real),
        ValueRef::Text(text) => SqlValue::Text(text.as_bytes()),
        ValueRef::Blob(bytes) => SqlValue::Blob(bytes),
    })
}

fn bound(parameters: &[ValueRef]) -> impl rusqlite::Params {
    rusqlite::params_from_iter(parameters.iter().copied().map(to_sql))
}

/// A failure of SQLite's, in a user's words.
pub(crate) fn explained(error: rusqlite::Error) -> Error {
    let cause = match error.sqlite_error_code() {
        Some(ErrorCode::OperationInterrupted) => return Error::interrupted(),
        Some(ErrorCode::DiskFull) => "the disk is full; what was committed before is kept",
        Some(ErrorCode::SystemIoFailure) => {
            "the disk failed or is full, or the file is over its quota; what was committed before is kept"
        }
        Some(ErrorCode::ReadOnly) => "the file or its folder is read-only",
        Some(ErrorCode::CannotOpen) => "cannot open it: check its folder and permissions",
        Some(ErrorCode::DatabaseBusy) => LOCKED,
        Some(ErrorCode::NotADatabase) => "this is not a SQLite database",
        Some(ErrorCode::DatabaseCorrupt) => {
            "the database is corrupt; restore a backup, or try `.recover` in the sqlite3 shell"
        }
        _ => return Error::database(error),
    };
    Error::database(cause)
}
