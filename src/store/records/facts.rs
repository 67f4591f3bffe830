//! Facts that are worked out from a puzzle alone and kept beside it, such as a rating.

use puzzledb_games::any::{AnyOutcome, AnySolver};
use puzzledb_games::model::{Result, Rows, values};
use puzzledb_games::tables::{Scope, json_list};

use crate::store::connection::store::Store;

/// How one fact is worked out and stored. Its table is keyed by the puzzle's `id`.
pub(crate) struct Fact {
    /// What a user calls it, in the plural.
    pub(crate) name: &'static str,
    /// The command that works it out, if a condition can see it.
    pub(crate) command: Option<&'static str>,
    pub(crate) table: &'static str,
    /// All the table's columns, `id` first.
    pub(crate) columns: &'static [&'static str],
    /// The condition under which the puzzle `p` has yet to get it.
    pub(crate) is_lacking: &'static str,
    pub(crate) export: Option<FactExport>,
    /// What progress calls working it out.
    pub(crate) stage: &'static str,
    pub(crate) solver: fn() -> Box<AnySolver>,
    /// Pushes the rows of the puzzle with this id, from what that solver made of it.
    pub(crate) write: fn(i64, &AnyOutcome, &mut Rows),
    /// Another fact that the same solver finds on its way.
    pub(crate) brings: Option<&'static Self>,
    pub(crate) in_disguise: InDisguise,
}

/// What becomes of a fact in a disguised copy of its puzzle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum InDisguise {
    Holds,
    WorkedOutAgain,
    Dropped,
}

/// What an export says of a fact.
pub(crate) struct FactExport {
    pub(crate) columns: &'static [&'static str],
    /// `id` and those columns, for the ids from `?1` to `?2` that have the fact, in order.
    pub(crate) query: &'static str,
}

impl Fact {
    /// Stores what its solver made of the puzzles with these ids, which are in order. One that the budget cut
    /// short gets no row, so the next run takes it again.
    pub(crate) fn save(&self, db: &Store, ids: &[i64], outcomes: &[AnyOutcome]) -> Result<()> {
        let (Some(&first), Some(&last)) = (ids.first(), ids.last()) else { return Ok(()) };
        self.brings.map_or(Ok(()), |other| other.save(db, ids, outcomes))?;
        // Another run may have stored it meanwhile.
        let (known, mut rows) = (self.ids(db, first, last)?, Rows::new(self.columns.len()));
        for (&id, outcome) in ids.iter().zip(outcomes) {
            if outcome.cut.is_none() && known.binary_search(&id).is_err() {
                (self.write)(id, outcome, &mut rows);
            }
        }
        db.insert(self.table, self.columns, &rows)
    }

    /// The part of a scope that has yet to get it.
    pub(crate) fn lacking(&self, scope: &Scope) -> Scope {
        scope.and(self.is_lacking, &[])
    }

    /// The ids from `first` to `last` that have it, in order.
    pub(crate) fn ids(&self, db: &Store, first: i64, last: i64) -> Result<Vec<i64>> {
        let table = self.table;
        let sql = format!("SELECT DISTINCT id FROM {table} WHERE id BETWEEN ? AND ? ORDER BY id");
        db.integers(&sql, &values![first, last])
    }

    /// One puzzle's rows, in order.
    pub(crate) fn rows(&self, db: &Store, id: i64) -> Result<Rows> {
        let (table, columns) = (self.table, self.columns.join(", "));
        db.select(&format!("SELECT {columns} FROM {table} WHERE id = ? ORDER BY 2"), &[id.into()])
    }

    /// Copies it from a database that has the same puzzles under the same ids, to those of a short
    /// scope that lack it. Returns their ids.
    pub(crate) fn copy(&self, from: &Store, to: &Store, scope: &Scope) -> Result<Vec<i64>> {
        let list = json_list(&to.first_ids(&self.lacking(scope), usize::MAX)?);
        let (table, columns) = (self.table, self.columns.join(", "));
        let sql = format!(
            "SELECT {columns} FROM {table} WHERE id IN (SELECT value FROM json_each(?)) ORDER BY id"
        );
        let rows = from.select(&sql, &[(&list).into()])?;
        to.insert(table, self.columns, &rows)?;
        let mut ids = rows.iter().map(|row| row.at(0).integer()).collect::<Result<Vec<_>>>()?;
        ids.dedup();
        Ok(ids)
    }
}

impl FactExport {
    /// Whether any id in a scope's range has the fact.
    pub(crate) fn has_any(&self, db: &Store, scope: &Scope) -> Result<bool> {
        db.has(&format!("{} LIMIT 1", self.query), &values![scope.first, scope.last])
    }

    /// The rows for a scope's range of ids.
    pub(crate) fn rows(&self, db: &Store, scope: &Scope) -> Result<Rows> {
        db.select(self.query, &values![scope.first, scope.last])
    }
}
