//! Listing, counting, renaming and removing.

use super::handle::Database;
use super::registry::Kind;
use super::selection::Selection;
use crate::model::{Error, OPTION, Result, SetSummary};
use crate::ops::recipe::Recipe;
use crate::ops::remove;
use crate::store::Scope;

impl Database {
    /// Every set, the oldest first.
    pub fn sets(&self) -> Result<Vec<SetSummary>> {
        self.db.long_snapshot(|db| {
            let mut parts = Vec::new();
            for kind in Kind::all() {
                parts.extend(db.parts(&Scope::all(kind.name()))?);
            }
            parts.sort_by_key(|part| part.set.id);
            parts.iter().map(|part| db.summary(part)).collect()
        })
    }

    /// How many puzzles a selection has.
    pub fn count(&self, selection: &Selection) -> Result<u64> {
        self.db.long_snapshot(|db| {
            selection.scopes(db)?.iter().map(|(_, scope)| db.count(scope)).sum()
        })
    }

    /// Gives a set another name.
    pub fn rename_set(&self, old: &str, new: &str) -> Result<()> {
        let db = &self.db;
        db.refuse_shard("rename sets in")?;
        db.transaction(|| {
            let set = db.set(old, None)?;
            let others = Kind::all().iter().filter(|kind| kind.name() != set.kind);
            let why = match others.filter_map(|kind| kind.typed_set).find(|typed| typed.name == new)
            {
                _ if new.trim().is_empty() => "a set needs a name".to_owned(),
                _ if new != old && db.find_set(new)?.is_some() => {
                    format!("there is a set `{new}` already")
                }
                Some(typed) => format!("the set `{new}` is kept for {}", typed.holds),
                None => return db.rename_set(&set, new),
            };
            Err(Error::input(why))
        })
    }

    /// Deletes the selected puzzles with their results and attempts, and returns how many. Their sets
    /// stay. The selection must have an id or a condition, and name a kind or a set.
    pub fn remove(&self, selection: &Selection) -> Result<u64> {
        let db = &self.db;
        db.refuse_shard("remove puzzles from")?;
        if selection.id.is_none() && selection.condition.is_none() {
            return Err(Error::usage(format!(
                "say which puzzles to remove, with {OPTION}id or {OPTION}condition"
            )));
        }
        if selection.kind.is_none() && selection.set.is_none() {
            return Err(Error::usage(format!(
                "puzzles are removed from one kind; name it, or a {OPTION}set"
            )));
        }
        let removed = db.bulk(|| {
            let (kind, scope) = selection.scopes(db)?.remove(0);
            (kind.remove)(db, &scope, selection.condition.as_deref())
        })?;
        Ok(remove::report(db, removed))
    }

    /// Deletes a set with its puzzles, results and attempts, and returns how many puzzles it had.
    pub fn remove_set(&self, name: &str) -> Result<u64> {
        let db = &self.db;
        db.refuse_shard("remove sets from")?;
        let removed = db.bulk(|| {
            let set = db.set(name, None)?;
            (Kind::named(&set.kind)?.remove_set)(db, &set)
        })?;
        Ok(remove::report(db, removed))
    }

    /// How a set was made.
    pub fn recipe(&self, name: &str) -> Result<Recipe> {
        self.db.long_snapshot(|db| {
            let set = db.set(name, None)?;
            (Kind::named(&set.kind)?.recipe)(db, &set)
        })
    }
}
