//! Bringing stored rows into line with what an import stores today.

use super::handle::Database;
use super::selection::Selection;
use crate::formats::read::mended_extra;
use crate::model::{Result, ValueRef};
use crate::store::{Db, Scope};

impl Database {
    /// Reads the text in the selected puzzles' `extra` as an import does, so that missing values become
    /// null and numbers become numbers. Results stay. Returns how many puzzles it changed.
    pub fn mend(&self, selection: &Selection) -> Result<u64> {
        let db = &self.db;
        db.bulk(|| selection.scopes(db)?.iter().map(|(_, scope)| mend(db, scope)).sum())
    }
}

fn mend(db: &Db, scope: &Scope) -> Result<u64> {
    let scope = &scope.and("typeof(p.extra) = 'text'", &[]);
    let (update, mut mended) =
        (format!("UPDATE {}_puzzle SET extra = ? WHERE id = ?", scope.kind), 0);
    db.monitor.stage(&scope.kind, db.monitor.total(|| db.count(scope))?, || {
        for stretch in db.stretches(scope, 4096)? {
            db.monitor.check()?;
            let rows = db.select(
                &format!("SELECT p.id, p.extra FROM {}", stretch.sql()),
                &stretch.arguments(),
            )?;
            for [id, extra] in rows.iter().map(|row| row.array()) {
                if let Some(extra) = mended_extra(extra.text()?) {
                    mended += db.execute(&update, &[ValueRef::Text(&extra), id])? as u64;
                }
            }
            db.monitor.advance(rows.len());
        }
        Ok(mended)
    })
}
