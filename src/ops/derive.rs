//! Working out a fact about each puzzle that lacks it.

use super::run::{Baseline, Recorder, Run};
use super::schedule::Findings;
use crate::kinds::Derivation;
use crate::model::{Plan, Result, Tally};
use crate::store::{Db, Scope};

/// Derives on every core and commits as it goes, so it can be called off and run again.
pub(crate) fn derive<D: Derivation>(
    db: &Db,
    derivation: &D,
    scope: &Scope,
    plan: &Plan,
) -> Result<Tally> {
    let (pending, baseline) =
        (derivation.pending(scope, plan), db.transaction(|| Baseline::take::<D::Kind>(db))?);
    let run = Run { db, stage: D::STAGE, pending, method_id: None, plan, baseline };
    let mut tally = Tally::default();
    run.work::<D::Kind, D>(derivation, &mut Facts { db, derivation, plan }, &mut tally)
        .map(|()| tally)
}

struct Facts<'a, D> {
    db: &'a Db,
    derivation: &'a D,
    plan: &'a Plan,
}

impl<D: Derivation> Recorder<D> for Facts<'_, D> {
    fn findings(&mut self, findings: Findings<D>) -> Result<()> {
        let facts = findings.into_iter().map(|finding| (finding.id, finding.stored.outcome));
        self.derivation.save(self.db, facts, self.plan)
    }
}
