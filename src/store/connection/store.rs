//! A connection, and the few ways the store and the kinds' tables talk to it.

use std::ops::Deref;
use std::path::Path;
use std::sync::Arc;

use puzzledb_games::model::{Error, Monitor, Result, Rows, ValueRef};
use puzzledb_games::tables::{Kept, Tables};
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
    pub(super) kept: Kept,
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

    /// As [`Tables::scan`].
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

impl Tables for Store {
    fn scan(
        &self,
        sql: &str,
        parameters: &[ValueRef],
        rows: &mut Rows,
        enough: &mut dyn FnMut(&mut Rows) -> bool,
    ) -> Result<()> {
        Store::scan(self, sql, parameters, rows, enough)
    }

    fn has_table(&self, _name: &str) -> Result<bool> {
        Ok(true)
    }

    fn kept(&self) -> &Kept {
        &self.kept
    }

    fn monitor(&self) -> &Monitor {
        &self.monitor
    }
}

/// It reads as any connection does.
impl Deref for Store {
    type Target = dyn Tables;

    fn deref(&self) -> &Self::Target {
        self
    }
}

/// With them, a mistyped name in double quotes is a string, and `"clus" > 30` is always true.
pub(crate) fn allow_quoted_strings(connection: &Connection, on: bool) -> Result<()> {
    let set = |quirk| connection.set_db_config(quirk, on).map(drop).map_err(explained);
    set(DbConfig::SQLITE_DBCONFIG_DQS_DML).and(set(DbConfig::SQLITE_DBCONFIG_DQS_DDL))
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
