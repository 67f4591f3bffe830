//! Bringing a file to the current format, in one transaction that holds the write lock.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use refinery::Migration;
use refinery_core::traits::sync::{Migrate, Query, Transaction};

use super::db::Db;
use super::tokens::{created, quoted};
use crate::model::{Error, Result};

mod embedded {
    refinery::embed_migrations!("migrations");
}

/// Large pages keep a puzzle's results on one page, and make fewer writes of a large import.
const PAGE_SIZE: u32 = 16384;

fn known() -> Vec<Migration> {
    let mut migrations = embedded::migrations::runner().get_migrations().clone();
    migrations.sort();
    migrations
}

/// How many of the `known` migrations the file has had. refinery is never shown a file that is
/// foreign, newer or damaged, because it would migrate the first and panic on the last.
fn applied(db: &Db, known: &[Migration]) -> Result<usize> {
    let id = db.integer("PRAGMA application_id", &[])?.unwrap_or(0) as i32;
    if id == 0 && db.integer("SELECT count(*) FROM sqlite_schema", &[])? == Some(0) {
        return Ok(0);
    }
    check_application_id(id)?;
    let damaged =
        || Error::database("its record of migrations is damaged, so it is left untouched");
    if db
        .select("SELECT 1 FROM sqlite_schema WHERE name = 'refinery_schema_history'", &[])?
        .is_empty()
    {
        return Err(damaged());
    }
    let history =
        db.select("SELECT version, checksum FROM refinery_schema_history ORDER BY version", &[])?;
    let latest = known.last().map_or(0, Migration::version);
    let version =
        history.iter().last().and_then(|row| row.at(0).integer().ok()).ok_or_else(damaged)?;
    if latest < version {
        return Err(Error::database(format!(
            "a newer puzzledb wrote this file, which is left untouched: its format is {version}, \
             and this release reads up to {latest}; upgrade puzzledb"
        )));
    }
    let found = history.iter().map(|row| row.array().map(|value| value.to_string()));
    let expected =
        known.iter().map(|step| [step.version().to_string(), step.checksum().to_string()]);
    if found.eq(expected.take(history.len())) { Ok(history.len()) } else { Err(damaged()) }
}

pub(super) fn is_current(db: &Db) -> Result<bool> {
    let known = known();
    Ok(db.snapshot(|| applied(db, &known))? == known.len())
}

pub(super) fn upgrade(db: &Db) -> Result<()> {
    let known = known();
    db.batch(&format!("PRAGMA page_size = {PAGE_SIZE}"))?;
    db.transaction(|| {
        // Another process may have done it while this one waited for the lock.
        let done = applied(db, &known)?;
        let violations = || db.integer("SELECT count(*) FROM pragma_foreign_key_check", &[]);
        // Rows typed with foreign keys off may be orphans already.
        let before = violations()?;
        let renamed = make_room(db, &known, done)?;
        let mut locked = Locked { db, applied: &known[..done], failure: None };
        if let Err(error) = embedded::migrations::runner().set_grouped(true).run(&mut locked) {
            return Err(locked.failure.unwrap_or_else(|| Error::database(error)));
        }
        if violations()? > before {
            return Err(Error::database("upgrading would break a foreign key, so it was undone"));
        }
        renamed.iter().for_each(|note| db.monitor.note(note));
        db.forget_statistics()
    })
}

/// The names of what these migrations create, in lower case.
fn names_in(migrations: &[Migration]) -> BTreeSet<String> {
    let all = migrations.iter().filter_map(Migration::sql).flat_map(created);
    all.map(|(_, name)| name.to_ascii_lowercase()).collect()
}

/// Whether a name is of something that puzzledb or SQLite makes.
pub(super) fn is_ours(name: &str) -> bool {
    static NAMES: LazyLock<BTreeSet<String>> = LazyLock::new(|| names_in(&known()));
    let name = name.to_ascii_lowercase();
    NAMES.contains(&name) || name.starts_with("sqlite_") || name == "refinery_schema_history"
}

/// Renames whatever a user has made under a name that a migration after the first `done` needs, and
/// says so.
fn make_room(db: &Db, known: &[Migration], done: usize) -> Result<Vec<String>> {
    let needed = &names_in(&known[done..]) - &names_in(&known[..done]);
    let schema = db.select("SELECT type, name FROM sqlite_schema", &[])?;
    let is_taken =
        |name: &str| schema.iter().any(|row| row.at(1).to_string().eq_ignore_ascii_case(name));
    let mut notes = Vec::new();
    for [sort, name] in schema.iter().map(|row| row.array().map(|value| value.to_string())) {
        if !needed.contains(&name.to_ascii_lowercase()) {
            continue;
        }
        let mut new = format!("my_{name}");
        while is_taken(&new) {
            new.insert_str(0, "my_");
        }
        if sort == "table" {
            db.batch(&format!("ALTER TABLE {} RENAME TO {}", quoted(&name), quoted(&new)))?;
        } else {
            let sql = "SELECT sql FROM sqlite_schema WHERE type = ? AND name = ?";
            let sql = db.select(sql, &[(&sort).into(), (&name).into()])?.row(0).at(0).to_string();
            let Some(&(at, old)) = created(&sql).first() else { continue };
            let (before, after) = (&sql[..at], &sql[at + old.len()..]);
            db.batch(&format!("DROP {sort} {}; {before}{}{after}", quoted(&name), quoted(&new)))?;
        }
        notes.push(format!("this release needs the name `{name}`, so your {sort} is now `{new}`"));
    }
    Ok(notes)
}

impl Db {
    /// Drops what `ANALYZE` noted about puzzledb's own tables. Call it before they grow: a plan made for
    /// a table of one row is quadratic on a million, and one made with no statistics suits any size.
    pub(crate) fn forget_statistics(&self) -> Result<()> {
        let sql = "SELECT name FROM sqlite_schema WHERE name IN ('sqlite_stat1', 'sqlite_stat4')";
        let mut dropped = 0;
        for table in self.select(sql, &[])?.iter().map(|row| row.at(0)) {
            let schema: String = known().iter().filter_map(Migration::sql).collect();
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

/// Lets refinery work inside our transaction. Its own driver would commit the history table apart
/// from the migrations, and hold no lock between reading the history and acting on it.
struct Locked<'a> {
    db: &'a Db,
    applied: &'a [Migration],
    failure: Option<Error>,
}

impl Transaction for Locked<'_> {
    type Error = Error;

    fn execute<'a, T: Iterator<Item = &'a str>>(&mut self, queries: T) -> Result<usize> {
        let mut count = 0;
        for sql in queries {
            self.db.batch(sql).map_err(|error| {
                let copy = Error::database(&error);
                self.failure = Some(error);
                copy
            })?;
            count += 1;
        }
        Ok(count)
    }
}

impl Query<Vec<Migration>> for Locked<'_> {
    fn query(&mut self, _history: &str) -> Result<Vec<Migration>> {
        Ok(self.applied.to_vec())
    }
}

impl Migrate for Locked<'_> {}

/// "PZDB", in the header of every puzzledb file.
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"PZDB");

pub(super) fn check_application_id(id: i32) -> Result<()> {
    if id == APPLICATION_ID {
        return Ok(());
    }
    Err(Error::database(format!(
        "this is another program's SQLite file, and is left untouched: its application_id is {id}, \
         expected {APPLICATION_ID}"
    )))
}
