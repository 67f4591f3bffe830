//! Preparing for SQL that a user wrote: what it may do, its parameters, and its faults.

use std::sync::atomic::Ordering;

use puzzledb_games::model::{Error, OPTION, Result, Value, bail, fault, grouped, one_of};
use rusqlite::fallible_iterator::FallibleIterator;
use rusqlite::hooks::{AuthAction, AuthContext, Authorization};
use rusqlite::limits::Limit;
use rusqlite::{Batch, Connection, ErrorCode};

use super::tokens::{parameter_names, tokens, with_parameter};
use crate::store::connection::store::{Store, explained};
use crate::store::connection::watch::ViewChanges;

/// The pragmas whose argument names something to look at, rather than a value to set.
#[rustfmt::skip]
const LOOKING_PRAGMAS: [&str; 10] = [
    "table_info", "table_xinfo", "table_list", "index_list", "index_info", "index_xinfo",
    "foreign_key_list", "foreign_key_check", "integrity_check", "quick_check",
];

/// The name of a parameter, and its value.
pub type Argument = (String, Value);

/// The most bytes of a row of a statement, and of any value that it makes.
pub(super) struct RowLimit {
    pub(super) row: usize,
    value: usize,
}

impl RowLimit {
    /// SQLite makes a whole row before it can be measured, so in a wide one each value gets only a share
    /// of this many times the limit.
    const LEEWAY: usize = 10;

    pub(super) fn set(db: &Store, row: usize, columns: usize) -> Result<Self> {
        let value = row.min(row.saturating_mul(Self::LEEWAY) / columns.max(1));
        db.connection
            .set_limit(Limit::SQLITE_LIMIT_LENGTH, value.try_into().unwrap_or(i32::MAX))
            .map_err(explained)?;
        Ok(Self { row, value })
    }

    pub(super) fn refusal(&self) -> Error {
        let [row, value] = [self.row, self.value].map(|bytes| grouped(bytes as u64));
        fault!(
            "a row or a value is too big: a row has at most {row} bytes, and a value of this query {value}"
        )
    }
}

impl Store {
    /// Prepares the connection for a user's SQL: Ctrl-C stops it and, unless the database was
    /// opened for writing, it can change no file.
    pub(crate) fn confine(&mut self) -> Result<()> {
        self.watch.is_stoppable.store(true, Ordering::Relaxed);
        if self.writable {
            self.count_changes_through_views()?;
            return self.batch("PRAGMA foreign_keys = ON");
        }
        // VACUUM INTO attaches its target, so denying ATTACH stops both.
        self.connection
            .authorizer(Some(|context: AuthContext| match context.action {
                AuthAction::Attach { .. } => Authorization::Deny,
                AuthAction::Pragma { pragma_name, pragma_value } => {
                    let name = pragma_name.to_ascii_lowercase();
                    let acts =
                        ["wal_checkpoint", "optimize", "incremental_vacuum"].contains(&&*name);
                    let sets = pragma_value.is_some() && !LOOKING_PRAGMAS.contains(&&*name);
                    if acts || sets { Authorization::Deny } else { Authorization::Allow }
                }
                _ => Authorization::Allow,
            }))
            .map_err(explained)?;
        Ok(())
    }

    /// SQLite does not count a change made through a view, so this notes the rows behind ours.
    fn count_changes_through_views(&mut self) -> Result<()> {
        let (watch, mut last) = (self.watch.clone(), (String::new(), 0));
        let hook = move |_, _: &str, table: &str, row: i64| {
            let ViewChanges { puzzles, attempts } = &watch.view_changes;
            if table == "attempt_log" {
                attempts.fetch_add(1, Ordering::Relaxed);
            } else if table.ends_with("_puzzle") {
                // One edit may take several steps.
                let is_new =
                    puzzles.load(Ordering::Relaxed) == 0 || (table, row) != (&last.0, last.1);
                puzzles.fetch_add(is_new.into(), Ordering::Relaxed);
                last = (table.to_owned(), row);
            }
        };
        self.connection.update_hook(Some(hook)).map_err(explained)
    }

    /// See [`compile`].
    pub(crate) fn compile(&self, sql: &str, bare: &[&str]) -> Result<String> {
        compile(&self.connection, sql, bare, |error, sql| self.sql_failure(error, sql))
    }

    /// Blames the SQL for what is its fault, with the line and column where SQLite gives them.
    pub(crate) fn sql_failure(&self, error: rusqlite::Error, whole: &str) -> Error {
        use ErrorCode::*;
        if let Some(fault) = self.watch.take_fault() {
            return fault;
        }
        match error {
            rusqlite::Error::SqlInputError { error, .. }
                if error.code == AuthorizationForStatementDenied =>
            {
                needs_write()
            }
            rusqlite::Error::SqlInputError { msg, sql, offset, .. } => {
                placed(msg, offset, &sql, whole)
            }
            error => match error.sqlite_error_code() {
                Some(AuthorizationForStatementDenied) => needs_write(),
                Some(ReadOnly) if !self.writable => needs_write(),
                None | Some(Unknown | ConstraintViolation | TypeMismatch | TooBig) => {
                    fault!("SQL: {error}")
                }
                _ => self.failure(error),
            },
        }
    }
}

/// The SQL with a colon before each of the `bare` names of parameters that it leaves unmarked. A
/// word becomes a parameter only if SQLite finds no column of that name. Fails if it does not compile.
pub(super) fn compile(
    connection: &Connection,
    sql: &str,
    bare: &[&str],
    blame: impl Fn(rusqlite::Error, &str) -> Error,
) -> Result<String> {
    let mut sql = sql.to_owned();
    loop {
        let error = match Batch::new(connection, &sql).next() {
            Ok(Some(_)) => break,
            Ok(None) => bail!("there is no SQL statement to run"),
            Err(error) => blame(error, &sql),
        };
        let message = error.to_string();
        let missing = message.rsplit_once("no such column: ").map_or("", |(_, name)| name);
        let name = bare.iter().find(|name| name.eq_ignore_ascii_case(missing));
        match name.map(|name| with_parameter(&sql, name)) {
            Some(marked) if marked != sql => sql = marked,
            _ => return Err(error),
        }
    }
    if tokens(&sql).any(|(_, token)| token.starts_with('?')) {
        bail!("found the parameter `?`, expected one with a name, such as `:id0`");
    }
    Ok(sql)
}

/// SQLite's `message` about the byte `offset` of `tail`, which is the end of `whole`.
pub(super) fn placed(message: String, offset: i32, tail: &str, whole: &str) -> Error {
    let at = usize::try_from(offset).ok().zip(whole.len().checked_sub(tail.len()));
    let Some(before) = at.and_then(|(offset, start)| whole.get(..start + offset)) else {
        return fault!("SQL: {message}");
    };
    let line = before.matches('\n').count() + 1;
    let column = before.rsplit('\n').next().map_or(0, |text| text.chars().count()) + 1;
    Error::input(message).in_sql(line as u64, column)
}

pub(super) fn needs_write() -> Error {
    fault!("this statement could change a file; run it with {OPTION}write")
}

/// Fails unless `given` are exactly the parameters that the SQL takes, leaving aside `defaults`.
pub(crate) fn match_parameters(
    sql: &str,
    given: &[Argument],
    defaults: &[Argument],
) -> Result<Vec<Argument>> {
    let names = parameter_names(sql);
    let takes = match names.len() {
        0 => "the query takes no parameters".to_owned(),
        _ => format!(
            "the query takes {}",
            names.iter().map(|name| format!("{name}=")).collect::<Vec<_>>().join(" ")
        ),
    };
    for (index, (name, _)) in given.iter().enumerate() {
        if !names.contains(&name.as_str()) {
            bail!("unknown parameter `{name}`; {takes}");
        }
        if given[..index].iter().any(|(earlier, _)| earlier == name) {
            bail!("the parameter `{name}` is given twice");
        }
    }
    let arguments = [given, defaults].concat();
    let missing: Vec<_> =
        names.iter().filter(|name| !arguments.iter().any(|(given, _)| given == *name)).collect();
    if !missing.is_empty() {
        bail!("no value for {}; {takes}", one_of(missing));
    }
    Ok(arguments)
}
