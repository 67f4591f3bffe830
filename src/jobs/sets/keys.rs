//! Which puzzles are the same in disguise, worked out on every core.

use puzzledb_games::game::DisguiseKeys;
use puzzledb_games::model::{Emit, Result};

use crate::jobs::walk::{STRETCH, walk_stretches};
use crate::store::{Scope, Set, Store, StoredGame};

/// Hands `visit` the keys of a set's puzzles in their order, or of those with these `ids`. Their `solutions` are
/// compared only on request.
pub(super) fn visit_keys(
    db: &Store,
    game: &dyn StoredGame,
    (set, ids): (&Set, Option<&[i64]>),
    solutions: bool,
    mut visit: impl FnMut(DisguiseKeys),
) -> Result<()> {
    let stretches = match ids {
        Some(ids) => stretches(game, ids),
        None if set.is_reordered => stretches(game, &db.ids_in_order(set, &set.scope())?),
        None => db.stretches(&set.scope(), STRETCH as i64)?,
    };
    let count = || ids.map_or_else(|| db.count(&set.scope()), |ids| Ok(ids.len() as u64));
    let budget = solutions.then(|| db.monitor.budget());
    let work = |db: &Store, stretch: &Scope, emit: Emit<_>| {
        emit(game.disguise_keys(db, stretch, budget.as_ref())?)
    };
    db.monitor.stage("comparing", db.monitor.total(count)?, || {
        walk_stretches(db, &stretches, work, |some: Vec<DisguiseKeys>| {
            db.monitor.advance(some.len());
            some.into_iter().for_each(&mut visit);
            Ok(())
        })
    })
}

/// Short scopes that have just these ids, in this order.
pub(super) fn stretches(game: &dyn StoredGame, ids: &[i64]) -> Vec<Scope> {
    Scope::all(game.name()).stretches_of(ids, STRETCH)
}
