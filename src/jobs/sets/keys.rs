//! Which puzzles are the same in disguise, worked out on every core.

use puzzledb_games::game::{DisguiseKeys, Plan};
use puzzledb_games::model::{Emit, Result};

use crate::jobs::solve::derive::derive;
use crate::jobs::walk::{STRETCH, walk_stretches};
use crate::store::{InDisguise, Scope, Store, StoredGame};

/// The keys of each of `ids`, which are the puzzles of `scope` in order. Their `solutions` are
/// compared only on request.
pub(super) fn disguise_keys(
    db: &Store,
    game: &dyn StoredGame,
    scope: &Scope,
    ids: &[i64],
    solutions: bool,
) -> Result<Vec<DisguiseKeys>> {
    for fact in game.schema().facts.iter().filter(|fact| fact.in_disguise == InDisguise::Holds) {
        derive(db, game, fact, scope, &Plan::default())?;
    }
    let stretches = stretches(game, ids);
    let budget = solutions.then(|| db.monitor.budget());
    let work = |db: &Store, stretch: &Scope, emit: Emit<_>| {
        emit(game.disguise_keys(db, stretch, budget.as_ref())?)
    };
    let mut all = Vec::with_capacity(ids.len());
    db.monitor.stage("comparing", Some(ids.len() as u64), || {
        walk_stretches(db, &stretches, work, |some: Vec<DisguiseKeys>| {
            db.monitor.advance(some.len());
            all.extend(some);
            Ok(())
        })
    })?;
    Ok(all)
}

/// Short scopes that have just these ids, in this order.
pub(super) fn stretches(game: &dyn StoredGame, ids: &[i64]) -> Vec<Scope> {
    Scope::all(game.name()).stretches_of(ids, STRETCH)
}
