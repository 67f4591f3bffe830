//! Reading a kind's `_result` view, a stretch of puzzles at a time.

use std::collections::BTreeSet;

use super::puzzles::Span;
use super::{Db, tokens};
use crate::error::{Error, Result};
use crate::rows::{Rows, Value};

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
    /// latest. `condition` is SQL over the view's columns, with or without `result_` before them,
    /// and the puzzle's own.
    pub(crate) fn new(
        db: &Db,
        kind: &str,
        own: &[&str],
        method: Option<&str>,
        condition: Option<&str>,
    ) -> Result<Self> {
        let columns = db.select(
            "SELECT name FROM pragma_table_info(?)",
            &[(&format!("{kind}_result")).into()],
        )?;
        let columns: Vec<String> = columns.iter().map(|row| row.at(0).to_string()).collect();
        let (choice, order) = match method {
            Some(_) => ("method = ?4", "id, is_best DESC, run_id DESC"),
            None => ("is_best AND ?4 IS NULL", "id"),
        };
        let chosen = format!("SELECT * FROM {kind}_result WHERE id BETWEEN ?1 AND ?2 AND {choice}");
        let filter = condition.map(|condition| {
            let of_puzzle = [&["id", "name", "position", "extra"], own].concat();
            let of_result = columns
                .iter()
                .filter(|name| *name != "set_name" && !of_puzzle.contains(&name.as_str()));
            let selected = of_puzzle
                .iter()
                .map(|name| format!("p.{name}"))
                .chain(of_result.map(|name| format!("r.{name}")))
                .chain(columns.iter().map(|name| format!("r.{name} AS result_{name}")));
            format!(
                "SELECT id, options FROM (SELECT {}, s.name AS set_name FROM {kind}_puzzle AS p
                 JOIN puzzle_set AS s ON s.id = p.set_id LEFT JOIN ({chosen}) AS r ON r.id = p.id
                 WHERE {}) WHERE (\n{condition}\n)",
                selected.collect::<Vec<_>>().join(", "),
                Span::SQL
            )
        });
        if let Some((filter, condition)) = filter.as_ref().zip(condition) {
            if tokens::tokens(condition)
                .any(|(_, token)| token == ";" || token.starts_with([':', '@', '$', '?']))
            {
                return Err(Error::input("--where takes one condition, with no parameters"));
            }
            db.connection
                .prepare(filter)
                .map_err(|error| db.sql_failure(error, "").within("--where"))?;
        }
        Ok(Self {
            results: format!("{chosen} ORDER BY {order}"),
            columns,
            method: method.map(str::to_owned),
            filter,
        })
    }

    fn parameters(&self, span: Span) -> Vec<Value<'_>> {
        [&span.parameters()[..], &[self.method.as_deref().into()]].concat()
    }

    /// The results in a span's range of ids, in order, up to a full buffer; and the last id that
    /// they cover.
    pub(crate) fn results(&self, db: &Db, span: Span) -> Result<(Rows, i64)> {
        let mut rows = Rows::default();
        // Stop only once a puzzle's rows are all in, which the first row of the next one shows.
        let starts_puzzle = |rows: &Rows| {
            rows.len() > 1 && rows.row(rows.len() - 1).at(0) != rows.row(rows.len() - 2).at(0)
        };
        let enough = |rows: &Rows| rows.bytes() >= 1 << 20 && starts_puzzle(rows);
        db.scan(&self.results, &self.parameters(span), &mut rows, enough)?;
        let last = if enough(&rows) {
            rows.row(rows.len() - 1).at(0).integer::<i64>()? - 1
        } else {
            span.last
        };
        Ok((rows, last))
    }

    /// The id and options of each row that the condition keeps; `None` without a condition.
    pub(crate) fn kept(&self, db: &Db, span: Span) -> Result<Option<BTreeSet<(i64, String)>>> {
        let Some(filter) = &self.filter else { return Ok(None) };
        let rows = db.select(filter, &self.parameters(span))?;
        rows.iter()
            .map(|row| Ok((row.at(0).integer()?, row.at(1).to_string())))
            .collect::<Result<_>>()
            .map(Some)
    }
}
