//! The rows of a kind's `_result` view, made from its tables without the view's joins.

use std::collections::BTreeMap;

use puzzledb_games::model::{Method, Result, Row, Rows, ValueRef, bail, values};
use puzzledb_games::tables::Scope;

use crate::store::connection::store::{Store, explained};
use crate::store::games::stored::StoredGame;

/// Where a column of the view comes from. Places are among the outcome's columns that are read, and among
/// those of [`puzzle_rows`](puzzledb_games::tables::Tables::puzzle_rows).
#[derive(Clone, Copy)]
enum Origin {
    Outcome(usize),
    Puzzle(usize),
    /// The outcome's, unless that is the game's [`same_as_puzzle`](crate::store::games::stored::Schema).
    Either(usize, usize),
    SetName,
    MethodName,
    MethodOptions,
}

/// How to read each puzzle's best result, or its results by one method.
pub(crate) struct ResultView {
    game: &'static str,
    same_as_puzzle: ValueRef<'static>,
    origins: Vec<Origin>,
    method: Option<String>,
    sql: String,
}

/// The results of a short stretch of one set, in order of id and with the one to use first.
pub(crate) struct Results<'a> {
    view: &'a ResultView,
    /// Each starts with its puzzle's id and its method's.
    pub(crate) rows: Rows,
    /// The last id that they cover.
    pub(crate) last: i64,
    set_name: String,
    methods: BTreeMap<i64, Method>,
}

impl ResultView {
    /// With `method`, the best result comes first if it is by that method, and else the latest.
    pub(crate) fn new(db: &Store, game: &dyn StoredGame, method: Option<&str>) -> Result<Self> {
        let kind = game.name();
        let of_puzzle = [&["id", "name", "extra"], game.stored_columns()].concat();
        let view =
            db.connection.prepare(&format!("SELECT * FROM {kind}_result")).map_err(explained)?;
        let (mut read, mut origins) = (vec!["id".to_owned(), "method_id".to_owned()], Vec::new());
        for column in view.columns_with_metadata() {
            let name = column.origin_name().unwrap_or(column.name());
            let in_puzzle = of_puzzle.iter().position(|it| *it == name);
            let mut in_outcome = || {
                read.push(name.to_owned());
                read.len() - 1
            };
            let table = column.table_name().map(|it| it.strip_prefix(kind).unwrap_or(it));
            origins.push(match (table, name, in_puzzle) {
                (Some("puzzle_set"), "name", _) => Origin::SetName,
                (Some("method"), "name", _) => Origin::MethodName,
                (Some("method"), "options", _) => Origin::MethodOptions,
                (Some("_outcome"), "id", _) => Origin::Outcome(0),
                (Some("_outcome"), ..) => Origin::Outcome(in_outcome()),
                (Some("_puzzle"), _, Some(at)) => Origin::Puzzle(at),
                (None, _, Some(at)) => Origin::Either(in_outcome(), at),
                _ => bail!(Database, "the view {kind}_result has been changed"),
            });
        }
        let (choice, order) = match method {
            Some(_) => (
                "+method_id IN (SELECT id FROM method WHERE name = ?3)",
                "id, is_best DESC, run_id DESC",
            ),
            None => ("is_best AND ?3 IS NULL", "id"),
        };
        let sql = format!(
            "SELECT {} FROM {kind}_outcome WHERE id BETWEEN ?1 AND ?2 AND {choice} ORDER BY {order}",
            read.join(", ")
        );
        let (same_as_puzzle, method) = (game.schema().same_as_puzzle, method.map(str::to_owned));
        Ok(Self { game: kind, same_as_puzzle, origins, method, sql })
    }

    /// The first results in the range of a scope of one set, up to a full buffer.
    pub(crate) fn results(&self, db: &Store, scope: &Scope) -> Result<Results<'_>> {
        let (mut rows, range) =
            (Rows::default(), values![scope.first, scope.last, self.method.as_deref()]);
        let last = db.scan_by_id(&self.sql, &range, &mut rows)?.unwrap_or(scope.last);
        let set_name = db.texts("SELECT name FROM puzzle_set WHERE id = ?", &values![scope.set_id]);
        let (set_name, methods) = (set_name?.concat(), db.methods(self.game)?);
        Ok(Results { view: self, rows, last, set_name, methods })
    }
}

impl Results<'_> {
    /// The method of one of the rows; `None` if it has been deleted, and the view then lacks that row.
    #[inline]
    pub(crate) fn method(&self, result: Row) -> Option<&Method> {
        self.methods.get(&result.at(1).integer().ok()?)
    }

    /// Pushes the view's columns for a puzzle's row and its result, or NULLs if it has none.
    #[inline]
    pub(crate) fn write(&self, puzzle: Row, result: Option<(Row, &Method)>, out: &mut Rows) {
        let ResultView { origins, same_as_puzzle, .. } = self.view;
        let Some((result, method)) = result else {
            out.extend(origins.iter().map(|_| ValueRef::Null));
            return;
        };
        // Comparing empty text byte by byte is slow, where it points at no memory.
        let is_marker = |value| match (value, *same_as_puzzle) {
            (ValueRef::Text(text), ValueRef::Text("")) => text.is_empty(),
            (value, marker) => value == marker,
        };
        for &origin in origins {
            out.push(match origin {
                Origin::Either(own, at) if is_marker(result.at(own)) => puzzle.at(at),
                Origin::Outcome(at) | Origin::Either(at, _) => result.at(at),
                Origin::Puzzle(at) => puzzle.at(at),
                Origin::SetName => ValueRef::Text(&self.set_name),
                Origin::MethodName => ValueRef::Text(&method.name),
                Origin::MethodOptions => ValueRef::Text(&method.options),
            });
        }
    }
}
