//! Keeping what a user has added to a file out of an upgrade's way, and its meaning as it was.

use std::collections::BTreeSet;

use puzzledb_games::model::{Result, values};

use super::names::with_table_renamed;
use crate::store::connection::store::Store;
use crate::store::user_sql::tokens::{created, quoted, tokens};

/// A row of `sqlite_schema`.
struct Object {
    sort: String,
    name: String,
    table: String,
    sql: String,
}

/// The user's views and triggers, while they are out of the file. There they would fire, or go with a view of
/// ours that is made again.
pub(super) struct Room<'a> {
    db: &'a Store,
    aside: Vec<Object>,
    notes: Vec<String>,
}

/// The names of what some SQL creates, in lower case.
pub(super) fn names_in(sql: &str) -> BTreeSet<String> {
    created(sql).iter().map(|(_, name)| name.to_ascii_lowercase()).collect()
}

/// `name` after as many `my_` as make it free.
fn free_name(name: &str, taken: &[String]) -> String {
    let mut new = format!("my_{name}");
    while taken.iter().any(|it| it.eq_ignore_ascii_case(&new)) {
        new.insert_str(0, "my_");
    }
    new
}

impl<'a> Room<'a> {
    /// Makes room for the `pending` SQL in a file where the names `ours` are puzzledb's.
    pub(super) fn make(db: &'a Store, ours: &BTreeSet<String>, pending: &str) -> Result<Self> {
        let mut room = Self { db, aside: Vec::new(), notes: Vec::new() };
        // With this, ALTER TABLE passes over what does not compile.
        db.batch("PRAGMA writable_schema = ON")?;
        let made = room
            .requote_strings(ours)
            .and_then(|()| room.free_columns(pending))
            .and_then(|()| room.free_names(ours, &names_in(pending)));
        db.batch("PRAGMA writable_schema = RESET").and(made).map(|()| room)
    }

    /// Puts back what was set aside, and gives what the user should hear.
    pub(super) fn restore(mut self) -> Result<Vec<String>> {
        // A trigger needs its view.
        self.aside.sort_by_key(|object| object.sort == "trigger");
        for Object { sort, name, table, sql } in &self.aside {
            let exists = "SELECT 1 FROM sqlite_schema WHERE name = ? COLLATE NOCASE";
            if sort == "view" || self.db.has(exists, &[table.into()])? {
                self.db.batch(sql)?;
            } else {
                self.notes
                    .push(format!("`{table}` is gone, and with it your {sort} `{name}`: {sql}"));
            }
        }
        Ok(self.notes)
    }

    fn objects(&self) -> Result<Vec<Object>> {
        let sql = "SELECT type, name, tbl_name, sql FROM sqlite_schema WHERE sql IS NOT NULL ORDER BY rowid";
        let rows = self.db.select(sql, &[])?;
        let values = rows.iter().map(|row| row.array().map(|value| value.to_string()));
        Ok(values.map(|[sort, name, table, sql]| Object { sort, name, table, sql }).collect())
    }

    /// Gives strings in double quotes single ones, which our connections insist on. SQLite does that
    /// throughout the schema whenever a column is renamed.
    fn requote_strings(&self, ours: &BTreeSet<String>) -> Result<()> {
        let objects = self.objects()?;
        if !objects
            .iter()
            .any(|it| !ours.contains(&it.name.to_ascii_lowercase()) && it.sql.contains('"'))
        {
            return Ok(());
        }
        let table = free_name("scratch", &Vec::from_iter(objects.into_iter().map(|it| it.name)));
        self.db.batch(&format!(
            "CREATE TABLE {table} (a); ALTER TABLE {table} RENAME COLUMN a TO b; DROP TABLE {table}"
        ))
    }

    fn free_columns(&mut self, pending: &str) -> Result<()> {
        let words: Vec<_> = tokens(pending).map(|(_, token)| token).collect();
        for window in words.array_windows() {
            let &["ALTER", "TABLE", table, "ADD", "COLUMN", column] = window else { continue };
            let sql = "SELECT c.name FROM sqlite_schema AS s, pragma_table_xinfo(s.name) AS c
                WHERE s.type = 'table' AND s.name = ?";
            let columns = self.db.texts(sql, &[table.into()])?;
            let Some(old) = columns.iter().find(|it| it.eq_ignore_ascii_case(column)) else {
                continue;
            };
            let new = free_name(old, &columns);
            self.db.batch(&format!("ALTER TABLE {table} RENAME COLUMN {old} TO {new}"))?;
            self.note(old, &format!("column of `{table}`"), &new);
        }
        Ok(())
    }

    fn free_names(&mut self, ours: &BTreeSet<String>, needed: &BTreeSet<String>) -> Result<()> {
        let mut theirs = self.objects()?;
        let taken: Vec<_> = theirs.iter().map(|it| it.name.clone()).collect();
        theirs.retain(|it| !ours.contains(&it.name.to_ascii_lowercase()));
        let is_needed = |object: &Object| needed.contains(&object.name.to_ascii_lowercase());
        theirs.retain(|it| ["view", "trigger"].contains(&&*it.sort) || is_needed(it));
        let (tables, mut others): (Vec<_>, _) =
            theirs.into_iter().partition(|it| it.sort == "table");
        for Object { sort, name, .. } in &others {
            // A view takes its triggers with it.
            self.db.batch(&format!("DROP {sort} IF EXISTS {}", quoted(name)))?;
        }
        let mut renamed = Vec::new();
        for Object { name, .. } in tables {
            let new = free_name(&name, &taken);
            self.db.batch(&format!("ALTER TABLE {} RENAME TO {new}", quoted(&name)))?;
            self.note(&name, "table", &new);
            renamed.push((name, new));
        }
        for Object { sort, name, sql, .. } in others.iter_mut().filter(|it| is_needed(it)) {
            let new = free_name(name, &taken);
            if let Some((at, length)) = created(sql).first().map(|&(at, old)| (at, old.len())) {
                sql.replace_range(at..at + length, &new);
            }
            self.note(name, sort, &new);
            renamed.extend((sort == "view").then(|| (name.clone(), new)));
        }
        self.aside = others;
        renamed.iter().try_for_each(|(old, new)| self.follow(old, new))
    }

    /// Has the user's SQL read a table or a view under its new name.
    fn follow(&mut self, old: &str, new: &str) -> Result<()> {
        for object in &mut self.aside {
            object.sql = with_table_renamed(&object.sql, old, new);
            if object.table.eq_ignore_ascii_case(old) {
                new.clone_into(&mut object.table);
            }
        }
        let saved = self.db.select("SELECT name, sql FROM saved_query", &[])?;
        for [name, sql] in saved.iter().map(|row| row.array()) {
            let sql = with_table_renamed(&sql.to_string(), old, new);
            self.db
                .execute("UPDATE saved_query SET sql = ? WHERE name = ?", &values![&sql, name])?;
        }
        Ok(())
    }

    fn note(&mut self, old: &str, what: &str, new: &str) {
        self.notes
            .push(format!("this release needs the name `{old}`, so your {what} is now `{new}`"));
    }
}
