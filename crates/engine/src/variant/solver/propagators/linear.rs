//! A weighted sum with a given total: an arrow, a little killer, or innies less outies.
//!
//! The terms are split into *groups* of cells that have one weight and must differ. The least that
//! a group can add to is found by giving each cell, in any order, the lowest digit at or above its
//! own least that is not taken yet. One addition finds that digit, since its carry runs through
//! the taken ones:
//!
//! ```text
//!   digit      5 4 3 2 1
//!   taken      0 0 1 1 0
//!   least      0 0 0 1 0      This cell is at least 2, but 2 and 3 are taken,
//!   their sum  0 1 0 0 0      so it counts for 4.
//! ```
//!
//! The *slack* is how far the least sum of all is below the total. No cell can exceed the top of
//! its run of taken digits by more than that. The same goes from above. Once three terms or fewer
//! are open, every way to fill them is tried instead.

use super::propagator::{Propagator, blame_all};
use crate::variant::solver::nogood::Nogood;
use crate::variant::solver::sets::{Set, greatest, is_open, least, members};
use crate::variant::solver::store::{Change, Store, Var};

/// The most terms that are tried in every way.
const FEW: usize = 3;

pub struct Linear {
    /// Group by group.
    vars: Vec<Var>,
    weights: Vec<i32>,
    groups: Vec<Group>,
    /// The total if each value counts as the place of its bit, from 0.
    total: i32,
    /// If every weight is 1 or -1 and there are at most 32: for each term, those that differ from it.
    peers: Vec<u32>,
}

struct Group {
    start: usize,
    end: usize,
    weight: i32,
}

/// Gives a cell with these values the lowest place that is not `taken`, and returns its bit.
#[inline]
fn take_low(taken: u64, set: Set) -> u64 {
    (taken + u64::from(least(set))) & !taken
}

/// The same from above. The places are moved up by 32, to leave room below.
#[inline]
fn take_high(taken: u64, set: Set) -> u64 {
    1 << ((!taken & ((u64::from(greatest(set)) << 33) - 1)) | 1).ilog2()
}

/// Moves the members of `set` up by `by` places, or down if that is negative.
#[inline]
fn shift(set: Set, by: i32) -> Set {
    let moved = (u64::from(set) << 32 >> ((32 - by) & 63)) as Set;
    if (-31..32).contains(&by) { moved } else { 0 }
}

impl Linear {
    /// `parts` has the weight and the variables of each group.
    pub fn new(
        parts: &[(i32, Vec<Var>)],
        total: i32,
        are_peers: &dyn Fn(Var, Var) -> bool,
    ) -> Self {
        let (mut vars, mut weights, mut groups) =
            (Vec::with_capacity(16), Vec::with_capacity(16), Vec::new());
        for &(weight, ref own) in parts {
            groups.push(Group { start: vars.len(), end: vars.len() + own.len(), weight });
            vars.extend(own);
            weights.resize(vars.len(), weight);
        }
        let mut peers = Vec::new();
        if vars.len() <= 32 && weights.iter().all(|weight| weight.abs() == 1) {
            let bits =
                |a| vars.iter().rev().fold(0, |bits, &b| 2 * bits + u32::from(are_peers(a, b)));
            peers.extend(vars.iter().copied().map(bits));
        }
        Self { total: total - weights.iter().sum::<i32>(), vars, weights, groups, peers }
    }

    /// Keeps what some way to fill the `open` terms allows, if they must add to `rest`.
    fn try_all(&self, open: u32, rest: i32, store: &mut Store) {
        let mut terms = members(open).map(|term| term as usize);
        let (Some(b), c, a) = (terms.next(), terms.next(), terms.next()) else {
            return store.keep(self.vars[0], if rest == 0 { Set::MAX } else { 0 });
        };
        // Turn the equation so that b counts positively.
        let (sign, rest) = (self.weights[b], self.weights[b] * rest);
        let Some(c) = c else { return store.keep(self.vars[b], shift(1, rest)) };
        let differ = |x: usize, y: usize| Set::from(self.peers[x] >> y & 1 == 1).wrapping_neg();
        // If c is added to b, its bits are reversed, so that a shift lines them up with b's.
        let is_added = self.weights[c] == sign;
        let turn = |set: Set| if is_added { set.reverse_bits() } else { set };
        let (a_set, a_weight, a_b, a_c) = match a {
            Some(a) => (store[self.vars[a]], sign * self.weights[a], differ(a, b), differ(a, c)),
            None => (1, 0, 0, 0),
        };
        let (b_set, c_set, b_c) = (store[self.vars[b]], turn(store[self.vars[c]]), differ(b, c));
        let (mut a_kept, mut b_kept, mut c_kept) = (0, 0, 0);
        for place in members(a_set) {
            let rest = rest - a_weight * place as i32;
            let (by, own, equal) = if is_added {
                (rest - 31, 1 << (31 - place), shift(Set::from(rest & 1 == 0), rest >> 1))
            } else {
                (rest, 1 << place, Set::from(rest == 0).wrapping_neg())
            };
            let fits =
                b_set & !(1 << place & a_b) & !(equal & b_c) & shift(c_set & !(own & a_c), by);
            a_kept |= Set::from(fits != 0) << place;
            b_kept |= fits;
            c_kept |= shift(fits, -by);
        }
        store.keep(self.vars[b], b_kept);
        store.keep(self.vars[c], turn(c_kept));
        if let Some(a) = a {
            store.keep(self.vars[a], a_kept);
        }
    }

    /// The places that a group takes from below and from above, and what each lot adds to.
    #[inline]
    fn extremes(&self, group: &Group, store: &Store) -> ([u64; 2], [i32; 2]) {
        let (mut low, mut high, mut least, mut most) = (0, 0, 0, 0);
        for &var in &self.vars[group.start..group.end] {
            let (a, b) = (take_low(low, store[var]), take_high(high, store[var]));
            (low, high) = (low | a, high | b);
            (least, most) =
                (least + a.trailing_zeros() as i32, most + b.trailing_zeros() as i32 - 32);
        }
        ([low, high], [least, most])
    }

    fn keep_within_bounds(&self, store: &mut Store) {
        let (mut slack, mut excess, mut widest) = (self.total, -self.total, 0);
        for group in &self.groups {
            let (_, [least, most]) = self.extremes(group, store);
            let (a, b) = (group.weight * least, group.weight * most);
            let (least, most) = if group.weight > 0 { (a, b) } else { (b, a) };
            (slack, excess, widest) = (slack - least, excess + most, widest.max(most - least));
        }
        if slack < 0 || excess < 0 {
            return store.keep(self.vars[0], 0);
        }
        if slack.min(excess) >= widest {
            return;
        }
        for group in &self.groups {
            let ([low, high], _) = self.extremes(group, store);
            let (up, down) = match group.weight {
                1 => (slack, excess),
                -1 => (excess, slack),
                weight if weight > 0 => (slack / weight, excess / weight),
                weight => (excess / -weight, slack / -weight),
            };
            let (up, down) = (up.min(24), down.min(24));
            for &var in &self.vars[group.start..group.end] {
                let ceiling = (take_low(low, store[var]) << up) - 1;
                let floor = (take_high(high, store[var]) >> down << 1).wrapping_neg() >> 32;
                store.keep(var, (ceiling & floor) as Set);
            }
        }
    }

    /// The least that a group can add to, with these `bounds` on its cells: from below if `is_low`,
    /// and otherwise from above and negated. It is weighted as if the weight were positive.
    #[inline]
    fn bound(group: &Group, bounds: &[Set], is_low: bool) -> i32 {
        let (mut taken, mut sum) = (0, 0);
        for &bound in &bounds[group.start..group.end] {
            let place = if is_low { take_low(taken, bound) } else { take_high(taken, bound) };
            taken |= place;
            sum += if is_low {
                place.trailing_zeros() as i32
            } else {
                32 - place.trailing_zeros() as i32
            };
        }
        group.weight.abs() * sum
    }

    /// Explains by bounds alone, if they show that with `values` the sum is too great, for a `sign`
    /// of 1, or too small, for -1. Each bound is eased as far as it can be while that stays so.
    fn explain_by_bounds(
        &self,
        sign: i32,
        (changed, values): (Var, Set),
        store: &Store,
        nogood: &mut Nogood,
    ) -> Option<Set> {
        let mut bounds = [0; 64];
        let bounds = bounds.get_mut(..self.vars.len())?;
        for (bound, &var) in bounds.iter_mut().zip(&self.vars) {
            *bound = if var == changed { values } else { store[var] };
        }
        let is_low = |group: &Group| sign * group.weight > 0;
        let sum: i32 = self.groups.iter().map(|it| Self::bound(it, bounds, is_low(it))).sum();
        let mut spare = sum - sign * self.total - 1;
        if spare < 0 {
            return None;
        }
        let mut explained = values;
        for group in &self.groups {
            let is_low = is_low(group);
            let beyond = |set: Set| if is_low { least(set) - 1 } else { !(2 * greatest(set) - 1) };
            let mut own = Self::bound(group, bounds, is_low);
            for at in group.start..group.end {
                let (var, tight) = (self.vars[at], bounds[at]);
                // What the nogood says of it already costs nothing more.
                let loose = nogood.root[var] & !nogood.values[var] | tight;
                if var != changed && beyond(loose) != beyond(tight) {
                    bounds[at] = loose;
                    let eased = Self::bound(group, bounds, is_low);
                    if own - eased <= spare {
                        (spare, own) = (spare - (own - eased), eased);
                    } else {
                        bounds[at] = tight;
                    }
                }
                if var == changed {
                    explained = !beyond(tight);
                } else {
                    nogood.add(var, beyond(bounds[at]));
                }
            }
        }
        Some(explained)
    }
}

impl Propagator for Linear {
    fn vars(&self) -> &[Var] {
        &self.vars
    }

    fn narrow(&self, store: &mut Store) {
        if !self.peers.is_empty() {
            let (mut open, mut count, mut rest) = (0, 0, self.total);
            for (term, (&var, &weight)) in self.vars.iter().zip(&self.weights).enumerate() {
                let is_open = is_open(store[var]);
                open |= u32::from(is_open) << term;
                count += usize::from(is_open);
                rest -= i32::from(!is_open) * weight * store[var].trailing_zeros() as i32;
            }
            if count <= FEW {
                return self.try_all(open, rest, store);
            }
        }
        self.keep_within_bounds(store);
    }

    fn explain(&self, change: &Change, values: Set, store: &Store, nogood: &mut Nogood) -> Set {
        let mut by_bounds =
            |sign| self.explain_by_bounds(sign, (change.var, values), store, nogood);
        by_bounds(1).or_else(|| by_bounds(-1)).unwrap_or_else(|| {
            blame_all(&self.vars, change.var, store, nogood);
            values
        })
    }
}
