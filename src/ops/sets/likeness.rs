//! Which puzzles are the same in disguise, worked out on every core.

use crate::engine::Budget;
use crate::kinds::{Derivation, Deriver, Kind, Likeness};
use crate::model::{Emit, Plan, Result, Value, ValueRef};
use crate::ops::derive::derive;
use crate::ops::walk::{STRETCH, walk_stretches};
use crate::store::{Db, Scope};

/// The likeness of each of `ids`, which are the puzzles of `scope` in order. Their `solutions` are
/// compared only on request.
pub(super) fn likenesses<K: Kind>(
    db: &Db,
    scope: &Scope,
    ids: &[i64],
    solutions: bool,
) -> Result<Vec<Likeness>> {
    K::prepare(&Missing { db, scope })?;
    let stretches = stretches::<K>(ids);
    let budget = solutions.then(|| db.monitor.budget());
    let work = |db: &Db, stretch: &Scope, emit: Emit<_>| {
        emit(K::likenesses(db, stretch, budget.as_ref())?)
    };
    let mut all = Vec::with_capacity(ids.len());
    db.monitor.stage("comparing", Some(ids.len() as u64), || {
        walk_stretches(db, &stretches, work, |some: Vec<Likeness>| {
            db.monitor.advance(some.len());
            all.extend(some);
            Ok(())
        })
    })?;
    Ok(all)
}

/// Short scopes that have just these ids, in this order.
pub(super) fn stretches<K: Kind>(ids: &[i64]) -> Vec<Scope> {
    Scope::all(K::NAME).stretches_of(ids, STRETCH)
}

/// Derives what the puzzles of a scope lack.
pub(super) struct Missing<'a> {
    pub(super) db: &'a Db,
    pub(super) scope: &'a Scope,
}

impl Deriver for Missing<'_> {
    fn derive<D: Derivation>(&self, derivation: &D) -> Result<()> {
        derive(self.db, derivation, self.scope, &Plan::default()).map(drop)
    }
}

/// One puzzle's key, or that of its solution, for SQL.
pub(crate) fn key<K: Kind>(db: &Db, label: ValueRef, solution: Option<&Budget>) -> Result<Value> {
    let id = db.resolve(&Scope::all(K::NAME), &label.to_string())?;
    let likeness = K::likenesses(db, &Scope::one(K::NAME, id), solution)?.pop();
    let key = likeness.and_then(|it| if solution.is_some() { it.solution } else { it.puzzle });
    Ok(Value::of(key.map(u64::cast_signed)))
}
