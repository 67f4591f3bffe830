//! Deleting puzzles on request, and saying what went with them.

use puzzledb_games::model::{OPTION, Result, bail, counted};

use super::recipe::{REMOVE, known_about};
use crate::jobs::{Database, Kind, Selection};
use crate::store::{Removed, Scope, Step, Store, StoredGame};

impl Database {
    /// Deletes the selected puzzles with their results and attempts, and returns how many. Their sets
    /// stay. The selection must have an id or a condition, and name a kind or a set.
    pub fn remove(&self, selection: &Selection) -> Result<u64> {
        let db = &self.db;
        db.refuse_shard("remove puzzles from")?;
        if selection.id.is_none() && selection.condition.is_none() {
            bail!(Usage, "say which puzzles to remove, with {OPTION}id or {OPTION}condition");
        }
        if selection.kind.is_none() && selection.set.is_none() {
            bail!(Usage, "puzzles are removed from one kind; name it, or a {OPTION}set");
        }
        let removed = db.bulk(|| {
            let (kind, scope) = selection.scopes(db)?.remove(0);
            remove(db, kind.game, &scope, selection.condition.as_deref())
        })?;
        Ok(report(db, removed))
    }

    /// Deletes a set with its puzzles, results and attempts, and returns how many puzzles it had.
    pub fn remove_set(&self, name: &str) -> Result<u64> {
        let db = &self.db;
        db.refuse_shard("remove sets from")?;
        let removed = db.bulk(|| {
            let set = db.set(name, None)?;
            let ids = db.first_ids(&set.scope(), usize::MAX)?;
            let removed = db.remove_puzzles(Kind::named(&set.kind)?.game, &set, &ids)?;
            db.drop_set(&set).map(|()| removed)
        })?;
        Ok(report(db, removed))
    }
}

/// Deletes the puzzles of a scope, which `condition` chose if there is one. Call it in [`Store::bulk`].
fn remove(
    db: &Store,
    game: &dyn StoredGame,
    scope: &Scope,
    condition: Option<&str>,
) -> Result<Removed> {
    // A condition may look at results or at other sets, so all are chosen before anything goes.
    let mut chosen = Vec::new();
    for part in db.parts(scope)? {
        let runs = part.runs.iter().map(|run| db.stoppably(|| db.first_ids(run, usize::MAX)));
        let ids = runs.collect::<Result<Vec<_>>>()?.concat();
        let step = match (&ids[..], condition) {
            ([], _) => continue,
            (&[id], _) => Step::new(REMOVE)
                .with("where", format!("position = {}", db.position(game.name(), id)?)),
            (_, condition) => Step::new(REMOVE)
                .with("where", condition)
                .with("known", known_about(db, game, &part.set)?),
        };
        chosen.push((part.set, ids, step));
    }
    let mut removed = Removed::default();
    for (set, ids, step) in chosen {
        removed += db.remove_puzzles(game, &set, &ids)?;
        db.add_step(&set, &step)?;
    }
    Ok(removed)
}

/// Says what went with some puzzles, and returns how many they were.
fn report(db: &Store, Removed { puzzles, results, attempts }: Removed) -> u64 {
    let went =
        [(results, "result"), (attempts, "attempt")].into_iter().filter(|&(count, _)| count > 0);
    let went: Vec<_> = went.map(|(count, what)| counted(count, what)).collect();
    if !went.is_empty() {
        let whose = if puzzles == 1 { "the puzzle's" } else { "the puzzles'" };
        db.monitor.note(format!("removed {whose} {}", went.join(" and ")));
    }
    puzzles
}
