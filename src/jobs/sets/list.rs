//! Listing, counting and renaming.

use puzzledb_games::model::{Error, Result, SetSummary};

use crate::jobs::{Database, Kind, Selection};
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
            let why = match others
                .map(|kind| kind.game.schema().typed_set)
                .find(|typed| typed.name == new)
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
}
