//! Working out a fact about each puzzle that lacks it, here or in shards.

use std::collections::BTreeSet;

use puzzledb_games::game::Plan;
use puzzledb_games::model::{Result, Tally};

use super::findings::Findings;
use super::run::{Baseline, Recorder, Run};
use crate::store::{Fact, Scope, Store, StoredGame};

/// Derives on every core and commits as it goes, so it can be called off and run again.
pub(crate) fn derive(
    db: &Store,
    game: &dyn StoredGame,
    fact: &Fact,
    scope: &Scope,
    plan: &Plan,
) -> Result<Tally> {
    let (pending, baseline) =
        (fact.lacking(scope), db.beside_readers(|| Baseline::take(db, game))?);
    let run = Run { db, game, stage: fact.stage, pending, method_id: None, plan, baseline };
    let mut tally = Tally::default();
    run.work(&*(fact.solver)(), &mut Facts { db, fact }, &mut tally).map(|()| tally)
}

/// The ids in a scope's range that have any of their kind's facts.
pub(crate) fn with_facts(
    db: &Store,
    game: &dyn StoredGame,
    scope: &Scope,
) -> Result<BTreeSet<i64>> {
    let mut ids = BTreeSet::new();
    for fact in game.schema().facts {
        ids.extend(fact.ids(db, scope.first, scope.last)?);
    }
    Ok(ids)
}

/// Copies the facts that `home` lacks about puzzles that are the same in `shard`, and says how many
/// puzzles gained one.
pub(crate) fn bring_facts(
    shard: &Store,
    game: &dyn StoredGame,
    home: &Store,
    ids: &BTreeSet<i64>,
) -> Result<u64> {
    let scope = Scope::all(game.name()).among(&Vec::from_iter(ids.iter().copied()));
    let mut gainers = BTreeSet::new();
    for fact in game.schema().facts {
        gainers.extend(fact.copy(shard, home, &scope)?);
    }
    Ok(gainers.len() as u64)
}

struct Facts<'a> {
    db: &'a Store,
    fact: &'a Fact,
}

impl Recorder for Facts<'_> {
    fn findings(&mut self, findings: &Findings) -> Result<()> {
        self.fact.save(self.db, &findings.ids, &findings.outcomes)
    }
}
