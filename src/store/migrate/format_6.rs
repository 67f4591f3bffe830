//! Format 6 stored the missing values of a file's other columns, and many of their numbers, as text.

use puzzledb_games::model::{Digest, Result, Row, Rows, ValueRef, fault_of};
use puzzledb_games::read::retyped_extra;

use crate::store::connection::store::Store;
use crate::store::games::all::GAMES;
use crate::store::games::stored::StoredGame;
use crate::store::records::sets::Set;

/// The first format in which no file has such text left.
const RETYPED_BY: usize = 11;

/// Gives the rows that format 6 imported the values that an import gives them. The file had `done`
/// migrations before this upgrade, and has them all now.
pub(super) fn retype_extras(db: &Store, done: usize) -> Result<()> {
    if done >= RETYPED_BY || !was_in_format_6(db)? {
        return Ok(());
    }
    db.bulk(|| {
        for set in db.sets()? {
            GAMES
                .iter()
                .filter(|game| game.name() == set.kind)
                .try_for_each(|game| retype_set(db, *game, &set))?;
        }
        Ok(())
    })
}

/// A file's fingerprint is that of its rows, so each of the set's files gets the one that it has now. A file
/// ends where the old rows come to one that the set has.
fn retype_set(db: &Store, game: &dyn StoredGame, set: &Set) -> Result<()> {
    let update = format!("UPDATE {}_puzzle SET extra = ? WHERE id = ?", set.kind);
    let (mut digests, mut rows) = (<[Digest; 2]>::default(), Rows::default());
    for stretch in db.stretches(&set.scope(), 4096)? {
        db.monitor.check()?;
        for ([id, name, old], columns) in db.puzzle_rows(game, &stretch)?.iter().map(Row::split) {
            let new = old.text().ok().and_then(retyped_extra);
            if let Some(new) = &new {
                db.execute(&update, &[new.into(), id])?;
            }
            for (digest, extra) in
                digests.iter_mut().zip([old, new.as_ref().map_or(old, ValueRef::from)])
            {
                rows.clear();
                // A set with an ill-formed puzzle has been edited, and has no fingerprints left.
                let row = rows.push(name).push(extra);
                fault_of(game.write_stored(db, id.integer()?, columns, row))?.ok();
                digest.add(&rows);
            }
            if db.has_source(set, &digests[0].finish())? {
                db.add_source(set, &std::mem::take(&mut digests)[1].finish())?;
            }
        }
    }
    Ok(())
}

/// In any other file, text such as `NA` is there because a user wrote it. The migrations of one upgrade are
/// stamped within microseconds of each other, and those of two are a commit apart at least.
fn was_in_format_6(db: &Store) -> Result<bool> {
    let together = "SELECT 1 FROM refinery_schema_history AS a, refinery_schema_history AS b
        WHERE a.version = 6 AND b.version = 7
          AND abs(julianday(b.applied_on) - julianday(a.applied_on)) * 86400 < 0.0015";
    Ok(!db.has(together, &[])?)
}
