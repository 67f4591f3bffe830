//! The variables' sets, and the *trail* of changes that led to them.

use std::ops::{Index, IndexMut};

use super::sets::{Set, members};

/// A variable. The cells come first, in reading order.
pub type Var = u16;

pub const MAX_VARS: usize = 512;

/// The most values that a variable may have.
pub const MAX_VALUES: u32 = 16;

/// Something for each variable, indexed without a test of bounds.
#[derive(Clone)]
pub struct PerVar<T>(pub [T; MAX_VARS]);

impl<T: Copy + Default> Default for PerVar<T> {
    fn default() -> Self {
        Self([T::default(); MAX_VARS])
    }
}

impl<T> Index<Var> for PerVar<T> {
    type Output = T;

    #[inline]
    fn index(&self, var: Var) -> &T {
        &self.0[usize::from(var) % MAX_VARS]
    }
}

impl<T> IndexMut<Var> for PerVar<T> {
    #[inline]
    fn index_mut(&mut self, var: Var) -> &mut T {
        &mut self.0[usize::from(var) % MAX_VARS]
    }
}

/// What narrowed a set. Each comes with a number, which says which one.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Cause {
    /// A guess, or something else that needs no explaining.
    #[default]
    Decision,
    /// A cell that must differ from this one was settled.
    Peer,
    Link,
    /// The cell is the last place for a digit in a house.
    House,
    Clause,
    Propagator,
}

#[derive(Clone, Copy, Default)]
pub struct Change {
    pub var: Var,
    pub cause: Cause,
    pub source: u32,
    pub before: Set,
    /// The values that the cause allows, which may include some that were gone already.
    pub kept: Set,
}

impl Change {
    #[inline]
    pub fn after(&self) -> Set {
        self.before & self.kept
    }

    #[inline]
    pub fn removed(&self) -> Set {
        self.before & !self.kept
    }
}

pub struct Store {
    pub sets: PerVar<Set>,
    /// Long enough for every value to go in a change of its own. Only the first `length` count.
    trail: Vec<Change>,
    length: usize,
    /// To whom changes are put down.
    cause: (Cause, u32),
}

impl Store {
    /// Starts the trail with a change for each variable, so that propagation looks at them all.
    pub fn new(sets: &[Set]) -> Self {
        let values: u32 = sets.iter().map(|set| set.count_ones()).sum();
        let mut trail = vec![Change::default(); values as usize + sets.len() + 1];
        let mut all = PerVar::default();
        for ((var, &set), change) in (0..).zip(sets).zip(&mut trail) {
            all[var] = set;
            *change = Change { var, before: set, kept: set, ..*change };
        }
        Self { sets: all, trail, length: sets.len(), cause: (Cause::Decision, 0) }
    }

    #[inline]
    pub fn blame(&mut self, cause: Cause, source: u32) {
        self.cause = (cause, source);
    }

    /// Narrows `var` to the values in `kept`. To leave it none is how a conflict is reported.
    ///
    /// Whether this changes anything is hard to predict, so it takes no branch: the change is always
    /// written, and counted only if it is one.
    #[inline]
    pub fn keep(&mut self, var: Var, kept: Set) {
        let (before, (cause, source)) = (self.sets[var], self.cause);
        self.sets[var] = before & kept;
        self.trail[self.length] = Change { var, cause, source, before, kept };
        self.length += usize::from(before & !kept != 0);
    }

    /// [`Self::keep`] for each of `vars`.
    #[inline]
    pub fn keep_all(&mut self, vars: &[Var], kept: Set) {
        let (mut length, (cause, source)) = (self.length, self.cause);
        let trail = &mut self.trail[..];
        for &var in vars {
            let before = self.sets[var];
            self.sets[var] = before & kept;
            trail[length] = Change { var, cause, source, before, kept };
            length += usize::from(before & !kept != 0);
        }
        self.length = length;
    }

    /// Takes `values` from each of `vars`. It first finds those that have any, since most have not.
    #[inline]
    pub fn remove_from(&mut self, vars: &[Var], values: Set) {
        for vars in vars.chunks(32) {
            let having = vars
                .iter()
                .rev()
                .fold(0, |bits, &var| 2 * bits + u32::from(self.sets[var] & values != 0));
            members(having).for_each(|at| self.keep(vars[at as usize], !values));
        }
    }

    #[inline]
    pub fn trail(&self) -> &[Change] {
        &self.trail[..self.length]
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.length
    }

    /// Undoes the last change, and returns it.
    #[inline]
    pub fn undo(&mut self) -> Change {
        self.length -= 1;
        let change = self.trail[self.length];
        self.sets[change.var] = change.before;
        change
    }

    /// Undoes all but the first `length` changes.
    pub fn undo_to(&mut self, length: usize) {
        for change in self.trail[length..self.length].iter().rev() {
            self.sets[change.var] = change.before;
        }
        self.length = length;
    }

    /// Starts again from these sets, which must be within the first ones, with an empty trail.
    pub fn reset(&mut self, sets: impl Iterator<Item = Set>) {
        self.sets.0.iter_mut().zip(sets).for_each(|(own, set)| *own = set);
        self.length = 0;
    }
}

impl Index<Var> for Store {
    type Output = Set;

    #[inline]
    fn index(&self, var: Var) -> &Set {
        &self.sets[var]
    }
}
