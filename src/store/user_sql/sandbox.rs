//! A small database in memory, on which a stranger's query can do no harm.

use puzzledb_engine::Budget;
use puzzledb_games::model::{Error, Result, Rows, bail, fault, one_of};
use rusqlite::fallible_iterator::FallibleIterator;
use rusqlite::hooks::{AuthAction, AuthContext, Authorization};
use rusqlite::limits::Limit;
use rusqlite::{Batch, Connection, ErrorCode, params_from_iter};

use super::math::register_maths;
use super::prepare::{compile, placed};
use super::tokens::{parameter_names, tokens};
use crate::store::connection::store::{allow_quoted_strings, copy_row, explained, to_sql};

/// The most rows of a result, and the most bytes of a value or a row.
const MAX_ROWS: usize = 10_000;
const MAX_BYTES: i32 = 10_000;

pub(crate) struct Sandbox {
    connection: Connection,
    budget: Budget,
}

impl Sandbox {
    /// Runs `schema`, and fills its tables with these rows, in their order.
    pub(crate) fn new(schema: &str, tables: &[(&str, Rows)]) -> Result<Self> {
        let mut connection = Connection::open_in_memory().map_err(explained)?;
        allow_quoted_strings(&connection, false)?;
        register_maths(&mut connection).map_err(explained)?;
        connection
            .execute_batch(&format!("PRAGMA foreign_keys = OFF; BEGIN; {schema}"))
            .map_err(explained)?;
        for (table, rows) in tables {
            let sql = format!("INSERT INTO {table} VALUES ({})", vec!["?"; rows.width()].join(","));
            let mut insert = connection.prepare(&sql).map_err(explained)?;
            for row in rows.iter() {
                insert.execute(params_from_iter(row.values().map(to_sql))).map_err(explained)?;
            }
        }
        connection.execute_batch("COMMIT").map_err(explained)?;
        Ok(Self { connection, budget: Budget::default() })
    }

    /// The database as a file would hold it.
    pub(crate) fn bytes(&self) -> Result<Vec<u8>> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("copy.db");
        self.connection
            .backup(rusqlite::MAIN_DB, &path, None::<fn(rusqlite::backup::Progress)>)
            .map_err(explained)?;
        Ok(std::fs::read(path)?)
    }

    /// From now on SQL can only read, and stops with the budget. Its memory stays at a few megabytes, since
    /// values and programs are short and SQLite spills what it sorts to temporary files.
    pub(crate) fn sealed(mut self, budget: &Budget) -> Result<Self> {
        self.connection.execute_batch("PRAGMA temp_store = FILE").map_err(explained)?;
        for (limit, most) in [
            (Limit::SQLITE_LIMIT_LENGTH, MAX_BYTES),
            (Limit::SQLITE_LIMIT_VDBE_OP, 5000),
            (Limit::SQLITE_LIMIT_COLUMN, 64),
        ] {
            self.connection.set_limit(limit, most).map_err(explained)?;
        }
        self.connection
            .authorizer(Some(|context: AuthContext| match context.action {
                AuthAction::Select
                | AuthAction::Read { .. }
                | AuthAction::Function { .. }
                | AuthAction::Recursive => Authorization::Allow,
                _ => Authorization::Deny,
            }))
            .map_err(explained)?;
        let watched = budget.clone();
        self.connection
            .progress_handler(100, Some(move || watched.check().is_err()))
            .map_err(explained)?;
        Ok(Self { budget: budget.clone(), ..self })
    }

    /// The SQL with its bare `parameters` marked. It must be one query, and take no others.
    pub(crate) fn compile(&self, sql: &str, parameters: &[&str]) -> Result<String> {
        let sql =
            compile(&self.connection, sql, parameters, |error, sql| self.failure(error, sql))?;
        let is_known =
            |name: &&str| parameters.iter().any(|known| known.eq_ignore_ascii_case(name));
        if let Some(unknown) = parameter_names(&sql).into_iter().find(|name| !is_known(name)) {
            bail!("found the parameter `{unknown}`, expected {}", one_of(parameters));
        }
        let mut statements = Batch::new(&self.connection, &sql);
        if !statements.next().map_err(explained)?.is_some_and(|first| first.readonly()) {
            return Err(changes());
        }
        if !matches!(statements.next(), Ok(None)) {
            bail!("there is more after the first statement; the answer must be one query");
        }
        Ok(sql)
    }

    /// The names of a compiled query's columns, and its rows.
    pub(crate) fn select(
        &self,
        sql: &str,
        arguments: &[(&str, i64)],
    ) -> Result<(Vec<String>, Rows)> {
        let run = || {
            let mut statement = self.connection.prepare_cached(sql)?;
            for index in 1..=statement.parameter_count() {
                let name = statement.parameter_name(index).map_or("", |name| &name[1..]);
                let value = arguments.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
                statement.raw_bind_parameter(index, value.map(|(_, value)| value))?;
            }
            let columns: Vec<_> = statement.column_names().map(str::to_owned).collect();
            let (mut found, mut rows) = (statement.raw_query(), Rows::new(columns.len()));
            while rows.len() <= MAX_ROWS
                && rows.bytes() < 1 << 20
                && let Some(row) = found.next()?
            {
                copy_row(row, columns.len(), &mut rows)?;
            }
            Ok((columns, rows, found.next()?.is_some()))
        };
        match run().map_err(|error| self.failure(error, sql))? {
            (_, rows, true) => {
                Err(fault!("the query was stopped after {} rows; it may never end", rows.len()))
            }
            (columns, rows, false) => Ok((columns, rows)),
        }
    }

    fn failure(&self, error: rusqlite::Error, whole: &str) -> Error {
        let code = match &error {
            rusqlite::Error::SqlInputError { error, .. } => Some(error.code),
            error => error.sqlite_error_code(),
        };
        match (code, error) {
            (Some(ErrorCode::OperationInterrupted), _) => {
                self.budget.check().err().map_or_else(Error::interrupted, |stop| {
                    Error::from(stop).within("the query was stopped")
                })
            }
            (Some(ErrorCode::AuthorizationForStatementDenied), _) => changes(),
            (Some(ErrorCode::TooBig | ErrorCode::OutOfMemory), _) => {
                Error::input("the query was stopped: memory ran out")
            }
            (_, rusqlite::Error::SqlInputError { msg, sql, offset, .. }) => {
                placed(msg, offset, &sql, whole)
            }
            (_, error) => fault!("SQL: {error}"),
        }
    }
}

fn changes() -> Error {
    Error::input("the statement does more than read; the answer must be one query")
}

/// Whether SQL has this keyword, outside its strings and comments.
pub(crate) fn has_keyword(sql: &str, keyword: &str) -> bool {
    tokens(sql).any(|(_, token)| token.eq_ignore_ascii_case(keyword))
}
