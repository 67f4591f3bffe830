//! The deductions made between guesses, in every lane at once.
//!
//! They are those of the propagators, without their branches: where a propagator would ask whether
//! something holds, these compute both answers and pick one in each lane. A lane that has no solution
//! ends up with an empty set.

use super::plan::{CLASSIC_HOUSES, Plan};
use super::sets::Sets;
use crate::simd::Lanes;
use crate::sudoku;
use crate::variant::solver::model::Table;
use crate::variant::solver::store::Var;

impl<V: Lanes> Sets<'_, V> {
    /// Applies each constraint once.
    #[inline(always)]
    pub fn pass(&mut self, plan: &Plan) {
        let (digits, mut houses) = (V::splat(plan.digits), &plan.houses[..]);
        if plan.is_classic
            && let Some(cells) = self.0.first_chunk_mut()
        {
            let alive = sudoku::pass(cells).alive;
            cells[0] = alive.if_zero(alive, cells[0]);
            houses = &houses[CLASSIC_HOUSES * 9..];
        }
        for cells in houses.chunks_exact(plan.side) {
            self.house(cells, digits);
        }
        for [first, second] in &plan.overlaps {
            let shared = self.union(first).and(self.union(second));
            self.keep_all(first, shared);
            self.keep_all(second, shared);
        }
        for &[a, b] in &plan.pairs {
            self.set(a, self.get(a).without(self.get(b).single()));
            self.set(b, self.get(b).without(self.get(a).single()));
        }
        for (cells, table) in &plan.links {
            self.link(*cells, table, plan.side);
        }
        for cage in &plan.cages {
            cage.narrow(self, digits);
        }
        for balance in &plan.balances {
            balance.narrow(self, plan.side);
        }
        for bound in &plan.bounds {
            bound.narrow(self);
        }
        for clause in &plan.clauses {
            self.clause(clause);
        }
    }

    #[inline(always)]
    fn house(&mut self, cells: &[Var], digits: V) {
        let [once, twice, placed] = self.survey(cells);
        let allowed = digits.without(once).if_zero(digits, V::splat(0));
        self.settle(cells, allowed, placed, once.without(twice));
    }

    #[inline(always)]
    fn link(&mut self, [a, b]: [Var; 2], table: &Table, side: usize) {
        let (zero, firsts, seconds) = (V::splat(0), self.get(a), self.get(b));
        let (mut bit, mut a_kept, mut b_kept) = (V::splat(1), zero, zero);
        for &row in &table[..side] {
            let partners = seconds.and(V::splat(row));
            a_kept = partners.if_zero(a_kept, a_kept.or(bit));
            b_kept = firsts.and(bit).if_zero(b_kept, b_kept.or(partners));
            bit = bit.add(bit);
        }
        self.set(a, firsts.and(a_kept));
        self.set(b, b_kept);
    }

    /// A literal that is the only one left must be true.
    #[inline(always)]
    fn clause(&mut self, literals: &[(Var, u16)]) {
        let (one, mut live) = (V::splat(1), V::splat(0));
        for &(var, set) in literals {
            live = live.add(self.get(var).and(V::splat(set)).min(one));
        }
        for &(var, set) in literals {
            let own = self.get(var).and(V::splat(set));
            self.set(var, live.sub(own.min(one)).if_zero(own, self.get(var)));
        }
    }
}
