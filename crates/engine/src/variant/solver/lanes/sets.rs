//! The variables of all the lanes, and the steps that several kernels share.

use crate::simd::Lanes;
use crate::variant::solver::store::Var;

/// The sets of the variables.
pub struct Sets<'a, V>(pub &'a mut [V]);

impl<V: Lanes> Sets<'_, V> {
    #[inline(always)]
    pub fn get(&self, var: Var) -> V {
        self.0[usize::from(var)]
    }

    #[inline(always)]
    pub fn set(&mut self, var: Var, set: V) {
        self.0[usize::from(var)] = set;
    }

    #[inline(always)]
    pub fn keep(&mut self, var: Var, kept: V) {
        self.set(var, self.get(var).and(kept));
    }

    #[inline(always)]
    pub fn keep_all(&mut self, vars: &[Var], kept: V) {
        for &var in vars {
            self.keep(var, kept);
        }
    }

    #[inline(always)]
    pub fn union(&self, vars: &[Var]) -> V {
        let mut union = V::splat(0);
        for &var in vars {
            union = union.or(self.get(var));
        }
        union
    }

    /// The digits that the cells may hold, those that two of them may, and those that are placed.
    #[inline(always)]
    pub fn survey(&self, cells: &[Var]) -> [V; 3] {
        let [mut once, mut twice, mut placed] = [V::splat(0); 3];
        for &cell in cells {
            let set = self.get(cell);
            twice = twice.or(once.and(set));
            once = once.or(set);
            placed = placed.or(set.single());
        }
        [once, twice, placed]
    }

    /// Leaves each cell the `allowed` digits that are not `placed` elsewhere, or its `lone` one.
    #[inline(always)]
    pub fn settle(&mut self, cells: &[Var], allowed: V, placed: V, lone: V) {
        let unplaced = allowed.without(placed);
        for &cell in cells {
            let set = self.get(cell);
            let left = set.and(set.but_lowest().if_zero(allowed, unplaced));
            self.set(cell, left.and(lone).if_zero(left, left.and(lone).single()));
        }
    }
}
