//! A user's SQL condition on puzzles, and the columns that it can see.

use super::db::Db;
use super::scope::Scope;
use super::tables::{Tables, stored_columns};
use super::tokens::tokens;
use crate::model::{Error, OPTION, Result};

/// A condition over a puzzle's own columns and those of one of its results, the latter with or
/// without `result_` before them. A puzzle with no result has NULL in those.
pub(crate) struct Condition {
    text: String,
    /// What a `SELECT` over the puzzle `p`, its set `s` and the result `r` shows it.
    visible: String,
}

/// The columns of a kind's result view.
pub(crate) fn result_columns(db: &Db, kind: &str) -> Result<Vec<String>> {
    let view = format!("{kind}_result");
    let columns = db.select("SELECT name FROM pragma_table_info(?)", &[(&view).into()])?;
    Ok(columns.iter().map(|row| row.at(0).to_string()).collect())
}

impl Condition {
    /// Fails unless `text` is one expression that compiles.
    pub(crate) fn new<K: Tables>(db: &Db, text: &str) -> Result<Self> {
        if !is_one_expression(text) {
            return Err(Error::input(format!(
                "{OPTION}condition takes one condition, with no parameters"
            )));
        }
        let of_puzzle = [&["id", "name", "position", "extra"], stored_columns::<K>()].concat();
        let of_result = result_columns(db, K::NAME)?;
        let mut visible = vec!["s.name AS set_name".to_owned()];
        visible.extend(of_puzzle.iter().map(|name| format!("p.{name}")));
        for name in &of_result {
            visible.push(format!("r.{name} AS result_{name}"));
            if name != "set_name" && !of_puzzle.contains(&name.as_str()) {
                visible.push(format!("r.{name}"));
            }
        }
        let condition = Self { text: text.to_owned(), visible: visible.join(", ") };
        let trial =
            condition.select(&Scope::all(K::NAME), &format!("SELECT * FROM {}_result", K::NAME));
        let place = |error| db.sql_failure(error, "").within(format!("{OPTION}condition"));
        db.connection.prepare(&trial).map_err(place)?;
        Ok(condition)
    }

    /// A query for the `id` and `options` of each of `results` that meets the condition, and of each
    /// puzzle that has none and meets it.
    pub(super) fn select(&self, scope: &Scope, results: &str) -> String {
        let from = scope.sql_joining(&format!(
            "JOIN puzzle_set AS s ON s.id = p.set_id LEFT JOIN ({results}) AS r ON r.id = p.id"
        ));
        let Self { text, visible } = self;
        format!("SELECT id, options FROM (SELECT {visible} FROM {from}) WHERE (\n{text}\n)")
    }

    /// The part of a scope that meets the condition, each puzzle with its best result. It is tested a
    /// puzzle at a time, so a job that reads only the next few pays only for those.
    pub(crate) fn narrow(&self, scope: &Scope) -> Scope {
        let (Self { text, visible }, kind) = (self, &scope.kind);
        let test = format!(
            "EXISTS (SELECT 1 FROM (SELECT {visible} FROM puzzle_set AS s
                LEFT JOIN (SELECT * FROM {kind}_result WHERE id = p.id AND is_best) AS r
                WHERE s.id = p.set_id) WHERE (\n{text}\n))"
        );
        scope.and(&test, &[])
    }
}

/// Whether SQL stays inside the parentheses that are put around it, and takes no argument.
fn is_one_expression(sql: &str) -> bool {
    let depth = tokens(sql).try_fold(0u32, |depth, (_, token)| match token {
        "(" => Some(depth + 1),
        ")" => depth.checked_sub(1),
        _ if token.starts_with([';', ':', '@', '$', '?']) => None,
        _ => Some(depth),
    });
    depth.is_some()
}
