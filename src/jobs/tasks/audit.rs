//! Whether the splits of a data set give each other away.

use puzzledb_games::game::Key;
use puzzledb_games::model::{Result, bail, counted};
use rustc_hash::FxHashMap;

use crate::jobs::Kind;
use crate::jobs::sets::keys::keys_as_they_are;
use crate::store::{Set, Store};

/// Fails if two sets share a puzzle or a solution, even in disguise. Otherwise it gives, for each set, how
/// many of its puzzles repeat an earlier one of its own.
pub(super) fn audit(db: &Store, sets: &[Set]) -> Result<Vec<u64>> {
    // The set and the id of the first puzzle of a kind to have each key.
    let mut holders = FxHashMap::<(&str, &str, Key), (&Set, i64)>::default();
    let mut repeats = Vec::new();
    for set in sets {
        let (game, ids) = (Kind::named(&set.kind)?.game, db.ids_in_order(set, &set.scope())?);
        let has_peer = sets.iter().filter(|other| other.kind == set.kind).count() > 1;
        let (own, mut leaks) = (repeats.push_mut(0), Vec::new());
        for keys in keys_as_they_are(db, game, &ids, has_peer)? {
            let mut holder = |sort, key: Option<Key>| {
                Some((sort, *holders.entry((&set.kind, sort, key?)).or_insert((set, keys.id))))
            };
            let found = [holder("puzzle", keys.puzzle), holder("solution", keys.solution)];
            *own += u64::from(found[0].is_some_and(|(_, (_, id))| id != keys.id));
            let leak = found.into_iter().flatten().find(|(_, (other, _))| other.id != set.id);
            leaks.extend(leak.map(|(sort, holder)| (keys.id, sort, holder)));
        }
        if let Some((id, sort, (other, other_id))) = leaks.first() {
            let (name, other, puzzles) = (&set.name, &other.name, counted(ids.len(), "puzzle"));
            bail!(
                "the splits leak: {} of the {puzzles} of `{name}` can be learnt from another. The first is {id}, \
                 which has the same {sort} as {other_id} of `{other}`, perhaps in disguise; `split` makes sets \
                 that share nothing",
                leaks.len()
            );
        }
    }
    Ok(repeats)
}
