//! Finding a puzzle in the table `KIND_puzzle`.

use puzzledb_engine::literal::integer;

use super::connection::{Tables, also};
use super::scope::Scope;
use super::tabled::Tabled;
use crate::any::AnyPuzzle;
use crate::model::{Error, Result, Row, Rows, fault, fault_of};

/// The solution that the puzzle `p` was imported with, in SQL, for a game whose table has no column for it.
pub const IMPORTED_SOLUTION: &str = "iif(json_valid(p.extra), p.extra ->> 'solution', NULL)";

/// How many puzzles of one name a message lists.
const NAMESAKES: usize = 6;

impl dyn Tables + '_ {
    /// The id that `text` stands for: an id, or else a name that only one puzzle has. A number that is
    /// not written as ids are, such as `002` or `2.0`, is a name first.
    pub fn resolve(&self, scope: &Scope, text: &str) -> Result<i64> {
        self.resolve_with(scope, text, || {
            self.first_ids(&scope.and("p.name = ?", &[text.into()]), NAMESAKES)
        })
    }

    /// The same, where `named` gives the puzzles that are called `text`.
    pub fn resolve_with(
        &self,
        scope: &Scope,
        text: &str,
        named: impl FnOnce() -> Result<Vec<i64>>,
    ) -> Result<i64> {
        let number = integer(text).ok();
        let id = number.map(|id| self.first_id(&scope.between(id, id))).transpose()?.flatten();
        if let Some(id) = id.filter(|id| id.to_string() == text) {
            return Ok(id);
        }
        let kind = &scope.kind;
        match named()?[..] {
            [] => id.ok_or_else(|| fault!("no {kind} puzzle has the id or name `{text}`")),
            [id] => Ok(id),
            ref ids => Err(fault!(
                "several {kind} puzzles are called `{text}`; give an id, such as {}",
                ids.iter().take(NAMESAKES).map(i64::to_string).collect::<Vec<_>>().join(", ")
            )),
        }
    }

    pub fn first_id(&self, scope: &Scope) -> Result<Option<i64>> {
        Ok(self.first_ids(scope, 1)?.pop())
    }

    pub fn first_ids(&self, scope: &Scope, limit: usize) -> Result<Vec<i64>> {
        let limit = i64::try_from(limit).unwrap_or(i64::MAX);
        let sql = format!("SELECT p.id FROM {} ORDER BY p.id LIMIT {limit}", scope.sql());
        self.integers(&sql, &scope.arguments())
    }

    /// Id, name, extra and the kind's columns of each puzzle, in order. Keep the scope short.
    pub fn puzzle_rows(&self, game: &dyn Tabled, scope: &Scope) -> Result<Rows> {
        let (columns, from) = (also("p", game.stored_columns()), scope.sql());
        let sql = format!("SELECT p.id, p.name, p.extra{columns} FROM {from} ORDER BY p.id");
        self.select(&sql, &scope.arguments())
    }

    /// The id and the puzzle of one of `puzzle_rows`.
    pub fn decode(&self, game: &dyn Tabled, row: Row) -> Result<(i64, Result<AnyPuzzle>)> {
        let ([id, _name, _extra], columns) = row.split();
        let id = id.integer()?;
        Ok((id, fault_of(game.load(self, id, columns))?))
    }

    /// The puzzle with this id; `None` if there is none.
    pub fn find_puzzle(&self, game: &dyn Tabled, id: i64) -> Result<Option<Result<AnyPuzzle>>> {
        let rows = self.puzzle_rows(game, &Scope::one(game.name(), id))?;
        rows.iter().next().map(|row| Ok(self.decode(game, row)?.1)).transpose()
    }

    /// The puzzle with this id, which must exist and be well formed.
    pub fn puzzle(&self, game: &dyn Tabled, id: i64) -> Result<AnyPuzzle> {
        let loaded =
            self.steadily(|| self.find_puzzle(game, id))?.ok_or_else(|| gone(game.name(), id))?;
        loaded.map_err(|fault| fault.within(format!("{} {id} is ill-formed", game.name())))
    }
}

/// The error for an id that no puzzle has.
pub fn gone(kind: &str, id: i64) -> Error {
    fault!("no {kind} puzzle has the id {id}")
}
