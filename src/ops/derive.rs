//! Working out a fact about each puzzle that lacks it, here or in shards.

use std::collections::BTreeSet;

use super::findings::Findings;
use super::run::{Baseline, Recorder, Run};
use crate::kinds::Derivation;
use crate::model::{Plan, Result, Tally};
use crate::store::{Db, Scope, Tables};

/// Derives on every core and commits as it goes, so it can be called off and run again.
pub(crate) fn derive<D: Derivation>(
    db: &Db,
    derivation: &D,
    scope: &Scope,
    plan: &Plan,
) -> Result<Tally> {
    let (pending, baseline) =
        (derivation.pending(scope, plan), db.beside_readers(|| Baseline::take::<D::Kind>(db))?);
    let run = Run { db, stage: D::STAGE, pending, method_id: None, plan, baseline };
    let mut tally = Tally::default();
    run.work::<D::Kind, D>(derivation, &mut Facts { db, derivation, plan }, &mut tally)
        .map(|()| tally)
}

/// The ids in a scope's range that have any of their kind's facts.
pub(super) fn with_facts<K: Tables>(db: &Db, scope: &Scope) -> Result<BTreeSet<i64>> {
    let each = K::FACTS.iter().map(|fact| fact.ids(db, scope)).collect::<Result<Vec<_>>>()?;
    Ok(each.into_iter().flatten().collect())
}

/// Copies the facts that `home` lacks about puzzles that are the same in `shard`, and says how many
/// puzzles gained one.
pub(super) fn bring_facts<K: Tables>(shard: &Db, home: &Db, ids: &BTreeSet<i64>) -> Result<u64> {
    let Some((&first, &last)) = ids.first().zip(ids.last()) else { return Ok(0) };
    let list = serde_json::Value::from_iter(ids.iter().copied()).to_string();
    let scope = Scope::all(K::NAME)
        .between(first, last)
        .and("p.id IN (SELECT value FROM json_each(?))", &[(&list).into()]);
    let mut gainers = BTreeSet::new();
    for fact in K::FACTS {
        gainers.extend(fact.copy(shard, home, &scope)?);
    }
    Ok(gainers.len() as u64)
}

struct Facts<'a, D> {
    db: &'a Db,
    derivation: &'a D,
    plan: &'a Plan,
}

impl<D: Derivation> Recorder<D> for Facts<'_, D> {
    fn findings(&mut self, findings: &mut Findings<D>) -> Result<()> {
        self.derivation.save(self.db, findings.each(), self.plan)
    }
}
