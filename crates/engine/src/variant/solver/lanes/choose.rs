//! The choice of where to guess, in every lane at once.
//!
//! A *candidate* is a digit that an open cell may hold. A *fork* is a set of candidates of which just
//! one is true: those of a cell, or those of a digit in a house. Each candidate has a *cost*, which
//! estimates the size of the tree below it, and the fork whose costs add to the least is chosen.

use super::plan::Plan;
use crate::simd::Lanes;

/// The choice where every cell is settled.
pub const NO_FORK: u16 = u16::MAX;

/// The number of each lane's fork: a cell, or the number of cells plus 16 times a house plus the
/// place of a digit. `costs` has a row of cells for each digit, and `scratch` is twice as long as
/// `cells`. The settled cells are emptied.
#[inline(always)]
pub fn choose<V: Lanes>(plan: &Plan, cells: &mut [V], costs: &[u16], scratch: &mut [V]) -> V {
    let (zero, one) = (V::splat(0), V::splat(1));
    let (own, sums) = scratch.split_at_mut(cells.len());
    for (set, sum) in cells.iter_mut().zip(&mut *sums) {
        (*set, *sum) = (set.but_lowest().if_zero(zero, *set), zero);
    }
    // A fork with no candidates adds to 0. Taking 1 off makes that the greatest instead.
    let mut best = Best { cost: V::splat(u16::MAX), fork: V::splat(NO_FORK) };
    for (place, costs) in costs.chunks_exact(cells.len()).enumerate() {
        let digit = V::splat(1 << place);
        for (((set, &cost), own), sum) in cells.iter().zip(costs).zip(&mut *own).zip(&mut *sums) {
            *own = set.and(digit).if_zero(zero, V::splat(cost));
            *sum = sum.add(*own);
        }
        for (number, house) in plan.houses.chunks_exact(plan.side).enumerate() {
            let mut sum = zero.sub(one);
            for &cell in house {
                sum = sum.add(own[usize::from(cell)]);
            }
            best.offer(sum, cells.len() + 16 * number + place);
        }
    }
    for (cell, sum) in sums.iter().enumerate() {
        best.offer(sum.sub(one), cell);
    }
    best.fork
}

struct Best<V> {
    cost: V,
    fork: V,
}

impl<V: Lanes> Best<V> {
    #[inline(always)]
    fn offer(&mut self, cost: V, fork: usize) {
        let least = self.cost.min(cost);
        self.fork = least.xor(self.cost).if_zero(self.fork, V::splat(fork as u16));
        self.cost = least;
    }
}
