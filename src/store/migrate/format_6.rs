//! Format 6 stored the missing values of a file's other columns, and many of their numbers, as text.

use crate::formats::read::retyped_extra;
use crate::model::{Result, ValueRef};
use crate::store::db::Db;

/// The first format in which no file has such text left.
const RETYPED_BY: usize = 11;

/// Gives the rows that format 6 imported the values that an import gives them. The file has had `done`
/// migrations.
pub(super) fn retype_extras(db: &Db, done: usize) -> Result<()> {
    if done >= RETYPED_BY || !was_in_format_6(db)? {
        return Ok(());
    }
    for kind in db.select("SELECT DISTINCT kind FROM puzzle_set", &[])?.iter().map(|row| row.at(0))
    {
        let select = format!(
            "SELECT id, extra FROM {kind}_puzzle WHERE id > ? AND typeof(extra) = 'text' ORDER BY id LIMIT 4096"
        );
        let (update, mut last) =
            (format!("UPDATE {kind}_puzzle SET extra = ? WHERE id = ?"), i64::MIN);
        while let rows = db.select(&select, &[last.into()])?
            && !rows.is_empty()
        {
            db.monitor.check()?;
            for [id, extra] in rows.iter().map(|row| row.array()) {
                last = id.integer()?;
                if let Some(extra) = retyped_extra(extra.text()?) {
                    db.execute(&update, &[ValueRef::Text(&extra), id])?;
                }
            }
        }
    }
    Ok(())
}

/// In any other file, text such as `NA` is there because a user wrote it. The migrations of one upgrade are
/// stamped within microseconds of each other, and those of two are a commit apart at least.
fn was_in_format_6(db: &Db) -> Result<bool> {
    let together = "SELECT 1 FROM refinery_schema_history AS a, refinery_schema_history AS b
        WHERE a.version = 6 AND b.version = 7
          AND abs(julianday(b.applied_on) - julianday(a.applied_on)) * 86400 < 0.0015";
    Ok(db.integer(together, &[])?.is_none())
}
