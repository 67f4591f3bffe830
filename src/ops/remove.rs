//! Deleting puzzles on request, and saying what went with them.

use super::recipe::{REMOVE, known_about};
use crate::kinds::Kind;
use crate::model::{Result, counted};
use crate::store::{Db, Removed, Scope, Set, Step};

/// Deletes the puzzles of a scope, which `condition` chose if there is one. Call it in [`Db::bulk`].
pub(crate) fn remove<K: Kind>(db: &Db, scope: &Scope, condition: Option<&str>) -> Result<Removed> {
    // A condition may look at results or at other sets, so all are chosen before anything goes.
    let mut chosen = Vec::new();
    for part in db.parts(scope)? {
        let runs = part.runs.iter().map(|run| db.stoppably(|| db.first_ids(run, usize::MAX)));
        let ids = runs.collect::<Result<Vec<_>>>()?.concat();
        let step = match (&ids[..], condition) {
            ([], _) => continue,
            (&[id], _) => {
                Step::new(REMOVE).with("where", format!("position = {}", db.position(K::NAME, id)?))
            }
            (_, condition) => Step::new(REMOVE)
                .with("where", condition)
                .with("known", known_about::<K>(db, &part.set)?),
        };
        chosen.push((part.set, ids, step));
    }
    let mut removed = Removed::default();
    for (set, ids, step) in chosen {
        removed += db.remove_puzzles::<K>(&set, &ids)?;
        db.add_step(&set, &step)?;
    }
    Ok(removed)
}

/// Deletes a set in the same way.
pub(crate) fn remove_set<K: Kind>(db: &Db, set: &Set) -> Result<Removed> {
    let removed = db.remove_puzzles::<K>(set, &db.first_ids(&Scope::of(set), usize::MAX)?)?;
    db.drop_set(set).map(|()| removed)
}

/// Says what went with some puzzles, and returns how many they were.
pub(crate) fn report(db: &Db, Removed { puzzles, results, attempts }: Removed) -> u64 {
    let went =
        [(results, "result"), (attempts, "attempt")].into_iter().filter(|&(count, _)| count > 0);
    let went: Vec<_> = went.map(|(count, what)| counted(count, what)).collect();
    if !went.is_empty() {
        let whose = if puzzles == 1 { "the puzzle's" } else { "the puzzles'" };
        db.monitor.note(format!("removed {whose} {}", went.join(" and ")));
    }
    puzzles
}
