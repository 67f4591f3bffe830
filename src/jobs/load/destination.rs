//! The set that a job fills, and what became of it.

use puzzledb_games::model::{OPTION, Result, counted, fault};

use crate::store::{GAMES, Set, Store, TypedSet};

/// What a job does when its set holds other content.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Existing {
    /// It fails.
    #[default]
    Refuse,
    /// It adds to the set.
    Append,
    /// It makes the new content all that the set holds. A puzzle that is in both keeps its id, results,
    /// rating and attempts.
    Replace,
}

/// Where puzzles go.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Target {
    /// The set for them all. By default each file is a set named after it.
    pub set: Option<String>,
    /// What to do if the set holds other content.
    pub existing: Existing,
    /// Whether [`Existing::Replace`] may remove puzzles that have attempts.
    pub drop_attempts: bool,
}

/// A target, and the names that it may not have.
pub(crate) struct Destination<'a> {
    pub(crate) target: &'a Target,
    /// The option that names the set.
    pub(crate) option: &'static str,
}

impl Destination<'_> {
    /// The set of this name for puzzles of `kind`, or `None` if one can be made.
    pub(crate) fn find(&self, db: &Store, kind: &str, name: &str) -> Result<Option<Set>> {
        let taken =
            |why: String| fault!("the set `{name}` {why}; give another {OPTION}{}", self.option);
        let mut reserved =
            GAMES.iter().filter(|game| game.name() != kind).map(|game| game.schema().typed_set);
        match (db.find_set(name)?, reserved.find(|set| set.name == name)) {
            (Some(set), _) if set.kind != kind => Err(taken(format!("holds {} puzzles", set.kind))),
            (Some(set), _) => Ok(Some(set)),
            (None, Some(TypedSet { holds, .. })) => Err(taken(format!("is kept for {holds}"))),
            (None, None) if name.trim().is_empty() => {
                Err(fault!("a set needs a name; give {OPTION}{} NAME", self.option))
            }
            (None, None) => Ok(None),
        }
    }
}

/// What a job did to one set.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Imported {
    /// The set's name.
    pub set: String,
    /// Puzzles added.
    pub added: u64,
    /// Puzzles not added because the set already held them.
    pub already_there: u64,
    /// Those of them that took another name or other columns.
    pub updated: u64,
    /// Puzzles removed to make way.
    pub removed: u64,
    /// The attempts at those.
    pub attempts_removed: u64,
    /// Whether the puzzles that it kept are in another order.
    pub is_reordered: bool,
}

impl Imported {
    /// Says it in a line, such as "added 3 puzzles to the set `easy`" if the word for one is `puzzle`.
    pub fn describe(&self, puzzle: &str) -> String {
        let &Self {
            ref set,
            added,
            already_there,
            updated,
            removed,
            attempts_removed,
            is_reordered,
        } = self;
        if added + updated + removed == 0 && !is_reordered {
            let them = if already_there == 1 {
                "this puzzle".into()
            } else {
                format!("these {already_there} puzzles")
            };
            return format!("the set `{set}` already holds {them}: nothing added");
        }
        let attempts = counted(attempts_removed, "attempt");
        let details = [
            (already_there > 0).then(|| format!("kept {already_there} that it already held")),
            (updated > 0).then(|| format!("{updated} of them with a new name or new columns")),
            is_reordered.then(|| "in a new order".to_owned()),
            (removed > 0).then(|| format!("removed {removed}")),
            (attempts_removed > 0).then(|| format!("and with them {attempts}")),
        ];
        let details = Vec::from_iter(details.into_iter().flatten()).join(", ");
        let stop = if details.is_empty() { "" } else { "; " };
        format!("added {} to the set `{set}`{stop}{details}", counted(added, puzzle))
    }
}
