//! Listing and removing sets.

use super::registry::Jobs;
use crate::error::Result;
use crate::store::Db;
use crate::store::puzzles::Span;
use crate::store::sets::Set;

pub(crate) struct Summary {
    pub(crate) set: Set,
    pub(crate) puzzles: u64,
    /// How many puzzles have each status as their best, in the order of `Status::ALL`.
    pub(crate) statuses: [u64; 6],
}

impl Summary {
    /// How many puzzles have no result.
    pub(crate) fn pending(&self) -> u64 {
        self.puzzles.saturating_sub(self.statuses.iter().sum())
    }
}

pub(crate) fn summaries(db: &Db) -> Result<Vec<Summary>> {
    let summary = |set: Set| {
        let (kind, span) = (Jobs::named(&set.kind)?.name, Span::of(&set));
        Ok(Summary {
            puzzles: db.count(kind, span)?,
            statuses: db.count_statuses(kind, span)?,
            set,
        })
    };
    db.snapshot(|| db.sets()?.into_iter().map(summary).collect())
}

/// Deletes a set with its puzzles and results, and returns how many puzzles it had.
pub(crate) fn remove(db: &Db, name: &str) -> Result<usize> {
    db.refuse_shard("remove sets from")?;
    db.bulk(|| {
        let mut set = db.set(name, None)?;
        let removed = (Jobs::named(&set.kind)?.empty_set)(db, &mut set)?;
        db.drop_set(&set).map(|()| removed)
    })
}
