//! What a conflict is being put down to.

use super::sets::Set;
use super::store::{PerVar, Var};

/// Values that have all been ruled out, though no solution lacks them all.
#[derive(Default)]
pub struct Nogood {
    pub values: PerVar<Set>,
    /// What was left before the first guess. The other values are gone for good, and go unsaid.
    pub root: PerVar<Set>,
    /// The values that went after the latest guess.
    pub recent: PerVar<Set>,
    /// The number of variables that have a recent value here.
    pub pending: usize,
    /// Every value that has been here during this conflict.
    pub involved: PerVar<Set>,
}

impl Nogood {
    /// Adds values that `var` has lost.
    #[inline]
    pub fn add(&mut self, var: Var, lost: Set) {
        let (before, recent) = (self.values[var], self.recent[var]);
        let lost = lost & self.root[var];
        self.values[var] = before | lost;
        self.involved[var] |= lost;
        self.pending += usize::from((before & recent == 0) & (lost & recent != 0));
    }

    #[inline]
    pub fn remove(&mut self, var: Var, explained: Set) {
        let (before, recent) = (self.values[var], self.recent[var]);
        self.values[var] = before & !explained;
        self.pending -= usize::from((before & recent != 0) & (before & !explained & recent == 0));
    }

    /// What adding these values would add.
    #[inline]
    pub fn lacks(&self, var: Var, lost: Set) -> Set {
        lost & self.root[var] & !self.values[var]
    }
}
