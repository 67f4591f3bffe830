//! A file's history of migrations, and applying the rest in one transaction that holds the write lock.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use puzzledb_games::model::{Error, Result, bail, fault};
use rusqlite::Connection;

use super::format_6::retype_extras;
use super::generated::{generated_sql, install, own_names};
use super::history::{MIGRATIONS, Migration, apply};
use super::room::{Room, names_in};
use crate::store::connection::store::{Store, allow_quoted_strings};

/// Large pages keep a puzzle's results on one page, and make fewer writes of a large import.
const PAGE_SIZE: u32 = 16384;

/// How many of the `known` migrations the file has had. One that is foreign, newer or damaged is an error.
fn applied(db: &Store, known: &[Migration]) -> Result<usize> {
    let id = db.integer("PRAGMA application_id", &[])?.unwrap_or(0) as i32;
    if id == 0 && db.integer("SELECT count(*) FROM sqlite_schema", &[])? == Some(0) {
        return Ok(0);
    }
    if id != 0 || !is_restored_dump(&db.connection) {
        check_application_id(id)?;
    }
    let damaged =
        || Error::database("its record of migrations is damaged, so it is left untouched");
    if !db.has("SELECT 1 FROM sqlite_schema WHERE name = 'refinery_schema_history'", &[])? {
        return Err(damaged());
    }
    let history =
        db.select("SELECT version, checksum FROM refinery_schema_history ORDER BY version", &[])?;
    let latest = known.last().map_or(0, |migration| i64::from(migration.version));
    let version =
        history.iter().last().and_then(|row| row.at(0).integer().ok()).ok_or_else(damaged)?;
    if latest < version {
        bail!(
            Database,
            "a newer puzzledb wrote this file, which is left untouched: its format is {version}, \
             and this release reads up to {latest}; upgrade puzzledb"
        );
    }
    let found = history.iter().map(|row| row.array().map(|value| value.to_string()));
    let expected = known.iter().map(|step| [step.version.to_string(), step.checksum()]);
    if found.eq(expected.take(history.len())) { Ok(history.len()) } else { Err(damaged()) }
}

/// Whether a file with no application id is ours all the same. The sqlite3 shell's `.dump` leaves the id out.
pub(crate) fn is_restored_dump(connection: &Connection) -> bool {
    let sql = "SELECT 1 FROM refinery_schema_history WHERE version = 1 AND checksum = ?";
    connection.query_row(sql, [MIGRATIONS[0].checksum()], |_| Ok(())).is_ok()
}

pub(crate) fn is_current(db: &Store) -> Result<bool> {
    db.snapshot(|| {
        let has_id = db.integer("PRAGMA application_id", &[])? != Some(0);
        Ok(applied(db, &MIGRATIONS)? == MIGRATIONS.len() && has_id)
    })
}

pub(crate) fn upgrade(db: &Store) -> Result<()> {
    db.batch(&format!("PRAGMA page_size = {PAGE_SIZE}"))?;
    // A user's schema may have them.
    allow_quoted_strings(&db.connection, true)?;
    let notes = db.transaction(|| migrate(db, &MIGRATIONS));
    allow_quoted_strings(&db.connection, false)?;
    notes?.iter().for_each(|note| db.monitor.note(note));
    Ok(())
}

/// Gives what the user should hear of it.
fn migrate(db: &Store, known: &[Migration]) -> Result<Vec<String>> {
    // Another process may have done it while this one waited for the lock.
    let (done, pending) = known.split_at(applied(db, known)?);
    db.batch(&format!("PRAGMA application_id = {APPLICATION_ID}"))?;
    if pending.is_empty() {
        return Ok(Vec::new());
    }
    // Rows typed with foreign keys off may be orphans already. The check fails if a user's own key is unsound.
    let violations = || db.integer("SELECT count(*) FROM pragma_foreign_key_check", &[]).ok();
    let before = violations();
    let generated = generated_sql();
    let room = Room::make(db, &own_names(db, &sql_of(done))?, &(sql_of(pending) + &generated))?;
    apply(db, pending)?;
    install(db, &generated)?;
    if !done.is_empty() {
        retype_extras(db, done.len())?;
    }
    if before.is_some() && violations() > before {
        bail!(Database, "upgrading would break a foreign key, so it was undone");
    }
    db.forget_statistics().and_then(|()| room.restore())
}

fn sql_of(migrations: &[Migration]) -> String {
    migrations.iter().map(|migration| migration.sql).collect()
}

/// Whether a name is of something that puzzledb or SQLite makes.
pub(crate) fn is_ours(name: &str) -> bool {
    static NAMES: LazyLock<BTreeSet<String>> =
        LazyLock::new(|| names_in(&(sql_of(&MIGRATIONS) + &generated_sql())));
    let name = name.to_ascii_lowercase();
    NAMES.contains(&name) || name.starts_with("sqlite_") || name == "refinery_schema_history"
}

impl Store {
    /// Drops what `ANALYZE` noted about puzzledb's own tables. Call it before they grow: a plan made for
    /// a table of one row is quadratic on a million, and one made with no statistics suits any size.
    pub(crate) fn forget_statistics(&self) -> Result<()> {
        let sql = "SELECT name FROM sqlite_schema WHERE name IN ('sqlite_stat1', 'sqlite_stat4')";
        let mut dropped = 0;
        for table in self.texts(sql, &[])? {
            let schema = sql_of(&MIGRATIONS);
            let sql = format!("DELETE FROM {table} WHERE instr(?, 'CREATE TABLE ' || tbl || ' ')");
            dropped += self.execute(&sql, &[(&schema).into()])?;
        }
        if dropped > 0 {
            // This reads the schema and the statistics again.
            self.batch("PRAGMA writable_schema = RESET")?;
        }
        Ok(())
    }
}

/// "PZDB", in the header of every puzzledb file.
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"PZDB");

pub(crate) fn check_application_id(id: i32) -> Result<()> {
    if id == APPLICATION_ID {
        return Ok(());
    }
    Err(fault!(
        Database,
        "this is another program's SQLite file, and is left untouched: its application_id is {id}, \
         expected {APPLICATION_ID}"
    ))
}

#[cfg(test)]
mod tests {
    use puzzledb_games::model::Monitor;
    use xxhash_rust::xxh3::xxh3_64;

    use super::*;
    use crate::store::connection::open::Access;
    use crate::store::user_sql::tokens::tokens;

    #[test]
    fn the_generated_sql_changes_only_with_the_format() {
        let words = Vec::from_iter(tokens(&generated_sql()).map(|it| it.1.to_owned())).join(" ");
        assert_eq!(
            (MIGRATIONS.len(), xxh3_64(words.as_bytes())),
            (20, 13_265_843_957_545_832_831),
            "existing files get a change to the generated SQL only when they are upgraded: add a \
             migration, even an empty one, and then put the new format and digest here"
        );
    }

    #[test]
    fn the_next_upgrade_tells_generated_objects_from_the_users() {
        let folder = tempfile::tempdir().unwrap();
        let db =
            Store::open(&folder.path().join("a.db"), Access::Write, &Monitor::default()).unwrap();
        let schema = || {
            let all = "SELECT group_concat(sql, ';' ORDER BY name, type) FROM sqlite_schema";
            db.select(all, &[]).unwrap().iter().next().unwrap().at(0).to_string()
        };
        // The first has the name of a trigger of format 7.
        db.batch(
            "CREATE TRIGGER Cases_replace AFTER INSERT ON Cases BEGIN SELECT 1; END;
             CREATE TRIGGER mine INSTEAD OF INSERT ON puzzle BEGIN SELECT 1; END",
        )
        .unwrap();
        let before = schema();
        db.batch(
            "CREATE TRIGGER retired AFTER INSERT ON Cases BEGIN SELECT 1; END;
             INSERT INTO generated_object VALUES ('retired')",
        )
        .unwrap();
        let next = Migration { version: MIGRATIONS.len() as i32 + 1, name: "next", sql: "" };
        let notes = db.transaction(|| migrate(&db, &[&MIGRATIONS[..], &[next]].concat())).unwrap();
        assert_eq!((notes, schema()), (Vec::new(), before));
    }
}
