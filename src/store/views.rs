//! Reading a kind's `_result` view, a stretch of puzzles at a time.

use std::collections::BTreeSet;

use super::condition::{Condition, result_columns};
use super::db::Db;
use super::scope::Scope;
use crate::model::{Result, Rows, ValueRef};

/// Which result of each puzzle to read, and which puzzles to keep.
pub(crate) struct ResultReader {
    pub(crate) columns: Vec<String>,
    method: Option<String>,
    /// Each puzzle's results, the one to use first.
    results: String,
    /// The id and options of the rows that meet the user's condition.
    filter: Option<String>,
}

impl ResultReader {
    /// With `method`, a puzzle's result is that method's: the best one if it is among them, else the
    /// latest.
    pub(crate) fn new(
        db: &Db,
        kind: &str,
        method: Option<&str>,
        condition: Option<Condition>,
    ) -> Result<Self> {
        let (choice, order) = match method {
            Some(_) => ("method = ?4", "id, is_best DESC, run_id DESC"),
            None => ("is_best AND ?4 IS NULL", "id"),
        };
        let chosen = format!("SELECT * FROM {kind}_result WHERE id BETWEEN ?1 AND ?2 AND {choice}");
        Ok(Self {
            columns: result_columns(db, kind)?,
            method: method.map(str::to_owned),
            results: format!("{chosen} ORDER BY {order}"),
            filter: condition.map(|condition| condition.select(&Scope::all(kind), &chosen)),
        })
    }

    fn arguments(&self, scope: &Scope) -> [ValueRef<'_>; 4] {
        [scope.first.into(), scope.last.into(), scope.set_id.into(), self.method.as_deref().into()]
    }

    /// The results in a scope's range of ids, in order, up to a full buffer; and the last id that
    /// they cover.
    pub(crate) fn results(&self, db: &Db, scope: &Scope) -> Result<(Rows, i64)> {
        let mut rows = Rows::default();
        // Stop only once a puzzle's rows are all in, which the first row of the next one shows.
        let starts_puzzle = |rows: &Rows| {
            rows.len() > 1 && rows.row(rows.len() - 1).at(0) != rows.row(rows.len() - 2).at(0)
        };
        let enough = |rows: &Rows| rows.bytes() >= 1 << 20 && starts_puzzle(rows);
        db.scan(&self.results, &self.arguments(scope), &mut rows, enough)?;
        let last = if enough(&rows) {
            rows.row(rows.len() - 1).at(0).integer::<i64>()? - 1
        } else {
            scope.last
        };
        Ok((rows, last))
    }

    /// The id and options of each row that the condition keeps; `None` without a condition.
    pub(crate) fn kept(&self, db: &Db, scope: &Scope) -> Result<Option<BTreeSet<(i64, String)>>> {
        let Some(filter) = &self.filter else { return Ok(None) };
        let rows = db.select(filter, &self.arguments(scope))?;
        rows.iter()
            .map(|row| Ok((row.at(0).integer()?, row.at(1).to_string())))
            .collect::<Result<_>>()
            .map(Some)
    }
}
