//! What the search asks of a constraint.

use crate::variant::solver::nogood::Nogood;
use crate::variant::solver::sets::Set;
use crate::variant::solver::store::{Change, Store, Var};

pub trait Propagator {
    /// The variables that it reads. It is run again whenever one of them changes.
    fn vars(&self) -> &[Var];

    /// Rules out values that the constraint does not allow. No set is empty when it starts. It need
    /// not find them all, but must empty a set if its variables are settled and break it.
    fn narrow(&self, store: &mut Store);

    /// Says why it ruled out `values` in `change`, by adding to `nogood` what the other variables
    /// had lost. `store` is as it was just before the change. Returns every value of the changed
    /// variable that those losses rule out.
    ///
    /// To blame all their losses is always right. The fewer it blames, the more is learnt.
    fn explain(&self, change: &Change, values: Set, store: &Store, nogood: &mut Nogood) -> Set {
        blame_all(self.vars(), change.var, store, nogood);
        values
    }
}

/// Adds all that `vars` have lost, but for `changed`.
pub fn blame_all(vars: &[Var], changed: Var, store: &Store, nogood: &mut Nogood) {
    for &var in vars.iter().filter(|&&var| var != changed) {
        nogood.add(var, !store[var]);
    }
}
