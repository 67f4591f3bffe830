//! Listing, counting and removing.

use super::handle::Database;
use super::registry::Kind;
use super::selection::Selection;
use crate::model::{Result, SetSummary};
use crate::store::Scope;

impl Database {
    /// Every set, the oldest first.
    pub fn sets(&self) -> Result<Vec<SetSummary>> {
        let db = &self.db;
        db.long_snapshot(|| {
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
        let db = &self.db;
        db.long_snapshot(|| selection.scopes(db)?.iter().map(|(_, scope)| db.count(scope)).sum())
    }

    /// Deletes a set with its puzzles and results, and returns how many puzzles it had.
    pub fn remove_set(&self, name: &str) -> Result<u64> {
        let db = &self.db;
        db.refuse_shard("remove sets from")?;
        db.bulk(|| {
            let mut set = db.set(name, None)?;
            let removed = (Kind::named(&set.kind)?.empty_set)(db, &mut set)?;
            db.drop_set(&set).map(|()| removed as u64)
        })
    }
}
