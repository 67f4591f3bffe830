//! One round of work on all the lanes: a few passes of deduction, and then the choice of a fork.

use super::choose::choose;
use super::plan::Plan;
use super::sets::Sets;
use crate::simd::{Kernel, Lanes, Shorts, Vectors};

pub const LANES: usize = 32;

/// A number for each lane.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Row(pub [u16; LANES]);

pub struct Round<'a> {
    pub plan: &'a Plan,
    /// The set of each variable.
    pub sets: &'a mut [Row],
    pub passes: usize,
    /// The costs of the candidates, if forks are wanted.
    pub costs: Option<&'a [u16]>,
}

#[derive(Default)]
pub struct Outcome {
    /// The values that the variables have between them, or 0 if one has none.
    pub values: Row,
    /// How many of them went in the last pass.
    pub lost: Row,
    pub forks: Row,
}

impl Kernel for Round<'_> {
    type Output = Outcome;

    #[inline(always)]
    fn run<V: Vectors>(self) -> Outcome {
        let (zero, width) = (V::Lanes::splat(0), V::Lanes::LANES);
        let (area, mut outcome) = (self.plan.area(), Outcome::default());
        let mut vectors = vec![zero; self.sets.len() + 2 * area];
        let (sets, scratch) = vectors.split_at_mut(self.sets.len());
        for first in (0..LANES / width).map(|part| part * width) {
            for (set, row) in sets.iter_mut().zip(&*self.sets) {
                set.lanes_mut().copy_from_slice(&row.0[first..][..width]);
            }
            let mut before = zero;
            for left in (0..self.passes).rev() {
                if left == 0 {
                    before = count(sets);
                }
                Sets(sets).pass(self.plan);
            }
            let after = count(sets);
            outcome.values.0[first..][..width].copy_from_slice(after.lanes());
            outcome.lost.0[first..][..width].copy_from_slice(before.sub(after).lanes());
            for (set, row) in sets.iter().zip(&mut *self.sets) {
                row.0[first..][..width].copy_from_slice(set.lanes());
            }
            if let Some(costs) = self.costs {
                let forks = choose(self.plan, &mut sets[..area], costs, scratch);
                outcome.forks.0[first..][..width].copy_from_slice(forks.lanes());
            }
        }
        outcome
    }
}

#[inline(always)]
fn count<V: Lanes>(sets: &[V]) -> V {
    let (mut count, mut least) = (V::splat(0), V::splat(1));
    for set in sets {
        (count, least) = (count.add(set.count_ones()), least.min(*set));
    }
    count.mul(least)
}
