//! One side of a weighted sum, by the carries that `Linear` explains.
//!
//! Only lower bounds are worked out. A term that is subtracted has its bits reversed, which makes its
//! greatest value its least, and the other side of the sum is the same with every sign changed.

use super::bits::{mirror, power_of_two, share};
use super::sets::Sets;
use crate::simd::Lanes;
use crate::variant::solver::store::Var;

/// Says that some terms, each counting the place of its bit, add to at most a limit.
pub struct Bound {
    groups: Vec<Group>,
    /// `None` if it is below 0.
    limit: Option<u16>,
}

/// Terms that have one weight and must differ.
struct Group {
    vars: Vec<Var>,
    weight: u16,
    is_mirrored: bool,
}

impl Bound {
    /// That the `parts`, each a weight and a group, add to at most `total` for a `sign` of 1, or to
    /// at least that for -1. No rule has weights so great that their sum would overflow a lane.
    pub fn new(parts: &[(i32, Vec<Var>)], total: i32, sign: i32) -> Self {
        let (mut limit, mut most, mut groups) = (sign * total, 0, Vec::new());
        for (weight, vars) in parts.iter().cloned() {
            let (weight, count) = (sign * weight, vars.len() as i32);
            // A value is its place plus 1, or 16 less its place from the top.
            limit -= weight * count * if weight > 0 { 1 } else { 16 };
            most += 16 * weight.abs() * count;
            groups.push(Group {
                vars,
                weight: weight.unsigned_abs() as u16,
                is_mirrored: weight < 0,
            });
        }
        debug_assert!(most < 1 << 16);
        Self { groups, limit: u16::try_from(limit.min(most)).ok() }
    }

    /// Settled terms take no part in a run, since their digits have left the others anyway.
    #[inline(always)]
    pub fn narrow<V: Lanes>(&self, sets: &mut Sets<V>) {
        let (zero, one) = (V::splat(0), V::splat(1));
        let Some(limit) = self.limit else { return sets.set(0, zero) };
        // Past 16 groups, some share a word. Their runs are then longer, which only rules out less.
        let (mut sum, mut runs) = (zero, [zero; 16]);
        for (number, group) in self.groups.iter().enumerate() {
            let (mut taken, mut places) = (zero, zero);
            for &var in &group.vars {
                let set = group.turn(sets.get(var));
                let rest = set.but_lowest();
                let place = rest.if_zero(set, taken.add(set.xor(rest)).without(taken));
                taken = rest.if_zero(taken, taken.or(place));
                places = places.add(place.sub(one).count_ones());
            }
            runs[number % 16] = runs[number % 16].or(taken);
            sum = sum.add(places.mul(V::splat(group.weight)));
        }
        let within = sum.min(V::splat(limit));
        let slack = V::splat(limit).sub(within);
        let unit_leap = power_of_two(slack);
        for (number, group) in self.groups.iter().enumerate() {
            let leap = match group.weight {
                1 => unit_leap,
                weight => power_of_two(share(slack, weight)),
            };
            let taken = runs[number % 16];
            for &var in &group.vars {
                let set = group.turn(sets.get(var));
                let free = taken.add(set.xor(set.but_lowest())).without(taken);
                // A ceiling that overflows is 0, and so keeps everything.
                let kept = set.but_lowest().if_zero(set, free.mul(leap).sub(one));
                sets.keep(var, group.turn(kept));
            }
        }
        sets.set(0, sum.sub(within).if_zero(sets.get(0), zero));
    }
}

impl Group {
    #[inline(always)]
    fn turn<V: Lanes>(&self, set: V) -> V {
        if self.is_mirrored { mirror(set) } else { set }
    }
}
