//! Facts that are worked out from a puzzle alone and kept beside it, such as a rating.

use super::db::Db;
use super::scope::Scope;
use super::tables::{Fact, FactExport};
use crate::model::{Result, Rows};

impl Fact {
    /// The part of a scope that has yet to get it.
    pub(crate) fn lacking(&self, scope: &Scope) -> Scope {
        scope.and(self.is_lacking, &[])
    }

    /// The ids in a scope's range that have it, in order.
    pub(crate) fn ids(&self, db: &Db, scope: &Scope) -> Result<Vec<i64>> {
        let table = self.table;
        let sql = format!("SELECT DISTINCT id FROM {table} WHERE id BETWEEN ? AND ? ORDER BY id");
        let rows = db.select(&sql, &[scope.first.into(), scope.last.into()])?;
        rows.iter().map(|row| row.at(0).integer()).collect()
    }

    /// One puzzle's rows, in order and without their id.
    pub(crate) fn rows(&self, db: &Db, id: i64) -> Result<Rows> {
        let (table, columns) = (self.table, self.columns[1..].join(", "));
        db.select(&format!("SELECT {columns} FROM {table} WHERE id = ? ORDER BY 1"), &[id.into()])
    }

    /// Copies it from a database that has the same puzzles under the same ids, to those of a short
    /// scope that lack it. Returns their ids.
    pub(crate) fn copy(&self, from: &Db, to: &Db, scope: &Scope) -> Result<Vec<i64>> {
        let wanted = to.first_ids(&self.lacking(scope), usize::MAX)?;
        let list = serde_json::Value::from(wanted).to_string();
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
    pub(crate) fn has_any(&self, db: &Db, scope: &Scope) -> Result<bool> {
        let sql = format!("{} LIMIT 1", self.query);
        Ok(db.integer(&sql, &[scope.first.into(), scope.last.into()])?.is_some())
    }

    /// The rows for a scope's range of ids.
    pub(crate) fn rows(&self, db: &Db, scope: &Scope) -> Result<Rows> {
        db.select(self.query, &[scope.first.into(), scope.last.into()])
    }
}
