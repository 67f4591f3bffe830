//! Running SQL that a user wrote.

use std::sync::atomic::Ordering;

use rusqlite::fallible_iterator::FallibleIterator;
use rusqlite::hooks::{AuthAction, AuthContext, Authorization};
use rusqlite::{Batch, ErrorCode, Statement};

use super::db::copy_row;
use super::{Db, tokens};
use crate::error::{Error, Result, one_of};
use crate::rows::{Rows, Value};

/// The paper's parameters, which are known as such even when no value is given.
const PAPER_PARAMETERS: [&str; 3] = ["id0", "i0", "j0"];

/// The pragmas whose argument names something to look at, rather than a value to set.
const LOOKING_PRAGMAS: [&str; 10] = [
    "table_info",
    "table_xinfo",
    "table_list",
    "index_list",
    "index_info",
    "index_xinfo",
    "foreign_key_list",
    "foreign_key_check",
    "integrity_check",
    "quick_check",
];

/// A name and its value; `None` is NULL.
pub(crate) type Argument = (String, Option<String>);

/// Receives each statement's result.
pub(crate) type Receiver<'a> =
    dyn FnMut(&[String], &mut dyn Iterator<Item = Result<Rows>>) -> Result<()> + 'a;

impl Db {
    /// Prepares the connection for a user's SQL: Ctrl-C stops it and, unless the database was
    /// opened for writing, it can change no file.
    pub(crate) fn confine(&mut self) -> Result<()> {
        let cancel = self.monitor.cancel.clone();
        self.connection.progress_handler(10_000, Some(move || cancel.load(Ordering::Relaxed)))?;
        if self.writable {
            return self.batch("PRAGMA foreign_keys = ON");
        }
        // VACUUM INTO attaches its target, so denying ATTACH stops both.
        self.connection.authorizer(Some(|context: AuthContext| match context.action {
            AuthAction::Attach { .. } => Authorization::Deny,
            AuthAction::Pragma { pragma_name, pragma_value } => {
                let name = pragma_name.to_ascii_lowercase();
                let acts = ["wal_checkpoint", "optimize", "incremental_vacuum"].contains(&&*name);
                let sets = pragma_value.is_some() && !LOOKING_PRAGMAS.contains(&&*name);
                if acts || sets { Authorization::Deny } else { Authorization::Allow }
            }
            _ => Authorization::Allow,
        }))?;
        Ok(())
    }

    /// The SQL with bare parameter names marked, as the paper leaves them unmarked. A word becomes
    /// a parameter only if SQLite finds no column of that name. Fails if it does not compile.
    pub(crate) fn compile(&self, sql: &str, given: &[&str]) -> Result<String> {
        let mut sql = sql.to_owned();
        loop {
            let error = match Batch::new(&self.connection, &sql).next() {
                Ok(Some(_)) => break,
                Ok(None) => return Err(Error::input("there is no SQL statement to run")),
                Err(error) => self.sql_failure(error, &sql),
            };
            let message = error.to_string();
            let missing = message.rsplit_once("no such column: ").map_or("", |(_, name)| name);
            let name = given
                .iter()
                .chain(&PAPER_PARAMETERS)
                .find(|name| name.eq_ignore_ascii_case(missing));
            match name.map(|name| tokens::with_parameter(&sql, name)) {
                Some(marked) if marked != sql => sql = marked,
                _ => return Err(error),
            }
        }
        if tokens::tokens(&sql).any(|(_, token)| token.starts_with('?')) {
            return Err(Error::input(
                "found the parameter `?`, expected one with a name, such as `:id0`",
            ));
        }
        Ok(sql)
    }

    /// Runs compiled SQL, and returns how many rows it changed. Several writes are one transaction,
    /// unless the SQL manages its own.
    pub(crate) fn run_sql(
        &self,
        sql: &str,
        arguments: &[Argument],
        receiver: &mut Receiver,
    ) -> Result<u64> {
        let mut run = || {
            let (mut statements, mut changed) = (Batch::new(&self.connection, sql), 0);
            while let Some(mut statement) =
                statements.next().map_err(|e| self.sql_failure(e, sql))?
            {
                if !self.writable && !statement.readonly() && statement.column_count() == 0 {
                    return Err(needs_write());
                }
                let before = self.connection.total_changes();
                self.run_statement(&mut statement, sql, arguments, receiver)?;
                if self.connection.total_changes() > before {
                    changed += self.connection.changes();
                }
            }
            Ok(changed)
        };
        let words: Vec<_> =
            tokens::tokens(sql).map(|(_, token)| token.to_ascii_uppercase()).collect();
        let mut verbs = words.split(|word| word == ";").filter_map(<[String]>::first);
        let own = ["BEGIN", "COMMIT", "SAVEPOINT", "VACUUM", "PRAGMA", "ATTACH", "DETACH"];
        if self.writable && !verbs.any(|verb| own.contains(&verb.as_str())) {
            return self.transaction(run);
        }
        let changed = run()?;
        if self.writable && !self.connection.is_autocommit() {
            return Err(Error::input(
                "the SQL begins a transaction and never commits it, so it is undone",
            ));
        }
        Ok(changed)
    }

    fn run_statement(
        &self,
        statement: &mut Statement,
        sql: &str,
        arguments: &[Argument],
        receiver: &mut Receiver,
    ) -> Result<()> {
        for index in 1..=statement.parameter_count() {
            let name = statement.parameter_name(index).map_or("", |name| &name[1..]);
            let value = arguments
                .iter()
                .find(|(given, _)| given == name)
                .and_then(|(_, value)| value.as_deref());
            statement.raw_bind_parameter(index, value.map_or(Value::Null, Value::guess))?;
        }
        let columns: Vec<String> = statement.column_names().map(str::to_owned).collect();
        let (mut found, mut ended) = (statement.raw_query(), false);
        let mut next = || {
            let mut rows = Rows::new(columns.len());
            while !ended && (rows.is_empty() || !rows.is_full()) {
                match found.next()? {
                    Some(row) => copy_row(row, columns.len(), &mut rows)?,
                    None => ended = true,
                }
            }
            Ok((!rows.is_empty()).then_some(rows))
        };
        let mut batches =
            std::iter::from_fn(|| next().map_err(|e| self.sql_failure(e, sql)).transpose());
        if columns.is_empty() {
            batches.try_for_each(|rows| rows.map(drop))
        } else {
            receiver(&columns, &mut batches)
        }
    }

    /// Blames the SQL for what is its fault, with the line and column where SQLite gives them.
    pub(super) fn sql_failure(&self, error: rusqlite::Error, whole: &str) -> Error {
        use ErrorCode::*;
        match error {
            rusqlite::Error::SqlInputError { error, .. }
                if error.code == AuthorizationForStatementDenied =>
            {
                needs_write()
            }
            rusqlite::Error::SqlInputError { msg, sql, offset, .. } => {
                let at = usize::try_from(offset).ok().zip(whole.len().checked_sub(sql.len()));
                let Some(before) = at.and_then(|(offset, start)| whole.get(..start + offset))
                else {
                    return Error::input(format!("SQL: {msg}"));
                };
                let line = before.matches('\n').count() + 1;
                let column = before.rsplit('\n').next().map_or(0, |text| text.chars().count()) + 1;
                Error::input(format!("SQL, line {line}, column {column}: {msg}"))
            }
            error => match error.sqlite_error_code() {
                Some(AuthorizationForStatementDenied) => needs_write(),
                Some(ReadOnly) if !self.writable => needs_write(),
                None | Some(Unknown | ConstraintViolation | TypeMismatch | TooBig) => {
                    Error::input(format!("SQL: {error}"))
                }
                _ => self.failure(error),
            },
        }
    }
}

fn needs_write() -> Error {
    Error::input("this statement could change a file; run it with `sql --write`")
}

/// The names of the parameters of compiled SQL.
pub(crate) fn parameters(sql: &str) -> Vec<&str> {
    tokens::parameters(sql)
}

/// Fails unless `given` are exactly the parameters that the SQL takes, leaving aside `defaults`.
pub(crate) fn match_parameters(
    sql: &str,
    given: &[Argument],
    defaults: &[Argument],
) -> Result<Vec<Argument>> {
    let names = parameters(sql);
    let takes = match names.len() {
        0 => "the query takes no parameters".to_owned(),
        _ => format!(
            "the query takes {}",
            names.iter().map(|name| format!("{name}=")).collect::<Vec<_>>().join(" ")
        ),
    };
    for (index, (name, _)) in given.iter().enumerate() {
        if !names.contains(&name.as_str()) {
            return Err(Error::input(format!("unknown parameter `{name}`; {takes}")));
        }
        if given[..index].iter().any(|(earlier, _)| earlier == name) {
            return Err(Error::input(format!("the parameter `{name}` is given twice")));
        }
    }
    let arguments = [given, defaults].concat();
    let missing: Vec<_> =
        names.iter().filter(|name| !arguments.iter().any(|(given, _)| given == *name)).collect();
    if !missing.is_empty() {
        return Err(Error::input(format!("no value for {}; {takes}", one_of(missing))));
    }
    Ok(arguments)
}
