//! A connection, as far as reading goes.

use std::cell::RefCell;
use std::collections::BTreeMap;

use puzzledb_engine::Budget;

use crate::any::AnyShared;
use crate::model::{Monitor, Result, Rows, ValueRef};

/// A connection to a database, which need not be puzzledb's.
pub trait Tables {
    /// Replaces `rows` with the rows of a query, as far as the first that makes `enough` true. That
    /// may take the rows so far, and may run other queries.
    fn scan(
        &self,
        sql: &str,
        parameters: &[ValueRef],
        rows: &mut Rows,
        enough: &mut dyn FnMut(&mut Rows) -> bool,
    ) -> Result<()>;

    /// Whether it has this one of puzzledb's tables. Those of attached files do not count, so that two files
    /// are never read as one.
    fn has_table(&self, name: &str) -> Result<bool>;

    fn kept(&self) -> &Kept;

    fn monitor(&self) -> &Monitor;

    /// What loading one puzzle may take.
    fn budget(&self) -> Budget {
        self.monitor().budget()
    }
}

/// What functions have loaded for each game, with the count of edits then.
#[derive(Default)]
pub struct Kept(RefCell<BTreeMap<&'static str, (Option<i64>, AnyShared)>>);

impl Kept {
    pub(super) fn get_or_make(
        &self,
        game: &'static str,
        edits: Option<i64>,
        make: impl FnOnce() -> Result<AnyShared>,
    ) -> Result<AnyShared> {
        if let Some((_, shared)) = self.0.borrow().get(game).filter(|(then, _)| *then == edits) {
            return Ok(shared.clone());
        }
        let shared = make()?;
        self.0.borrow_mut().insert(game, (edits, shared.clone()));
        Ok(shared)
    }
}

impl dyn Tables + '_ {
    /// Whether it is a file of puzzledb's that the functions can read.
    pub fn is_ours(&self) -> Result<bool> {
        // No other program is likely to have this table, and files before format 11 lack it too.
        self.has_table("set_draft")
    }

    /// Every row of a query.
    pub fn select(&self, sql: &str, parameters: &[ValueRef]) -> Result<Rows> {
        let mut all = Rows::default();
        self.scan(sql, parameters, &mut all, &mut |_| false)?;
        Ok(all)
    }

    /// [`Tables::scan`] for rows in order of an id in their first column, up to about a megabyte. If that may not be all
    /// of them, it gives the last id whose rows are all there.
    pub fn scan_by_id(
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
        self.scan(sql, parameters, rows, &mut |rows| covered(rows).is_some())
            .map(|()| covered(rows))
    }

    /// The first value of a query's first row; `None` if there is no row or it is NULL.
    pub fn integer(&self, sql: &str, parameters: &[ValueRef]) -> Result<Option<i64>> {
        let rows = self.select(sql, parameters)?;
        rows.iter().next().map_or(Ok(None), |row| row.at(0).optional(ValueRef::integer))
    }

    /// What `read` makes of each row of a query that has `N` columns.
    pub fn each<T, const N: usize>(
        &self,
        sql: &str,
        parameters: &[ValueRef],
        read: impl Fn([ValueRef; N]) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.select(sql, parameters)?.iter().map(|row| read(row.array())).collect()
    }

    pub fn integers(&self, sql: &str, parameters: &[ValueRef]) -> Result<Vec<i64>> {
        self.each(sql, parameters, |[value]| value.integer())
    }

    pub fn texts(&self, sql: &str, parameters: &[ValueRef]) -> Result<Vec<String>> {
        self.each(sql, parameters, |[value]| Ok(value.to_string()))
    }

    /// Whether a query has a row.
    pub fn has(&self, sql: &str, parameters: &[ValueRef]) -> Result<bool> {
        let mut rows = Rows::default();
        self.scan(sql, parameters, &mut rows, &mut |_| true).map(|()| !rows.is_empty())
    }

    /// A number that changes whenever a puzzle, or something solvers read, is changed or removed.
    pub fn edits(&self) -> Result<i64> {
        Ok(self.integer("SELECT edits FROM store", &[])?.unwrap_or(0))
    }

    /// Runs `job` on one state of the database. A query that is left open holds that state, where a
    /// transaction could not be begun or ended under a user's statement.
    pub fn steadily<T>(&self, job: impl FnOnce() -> Result<T>) -> Result<T> {
        let (mut job, mut done) = (Some(job), None);
        self.scan("SELECT count(*) FROM sqlite_schema", &[], &mut Rows::default(), &mut |_| {
            done = job.take().map(|job| job());
            true
        })?;
        done.expect("a count has a row")
    }
}

/// Ids as the argument of `json_each`.
pub fn json_list(ids: &[impl serde::Serialize]) -> String {
    serde_json::json!(ids).to_string()
}

/// `, p.a, p.b` for the columns `a` and `b`.
pub fn also(table: &str, columns: &[&str]) -> String {
    columns.iter().map(|column| format!(", {table}.{column}")).collect()
}
