//! A sum of three or four cells, solved exactly.
//!
//! It is written as one pair's sum being equal to another's, the second pair being perhaps one cell.
//! The sums that a pair can make are a set too: the second cell's set, moved up by each value of the
//! first. The two pairs keep the sums that both can make, and each cell the values that go into one.
//!
//! ```text
//!   first is 1 or 3, second is 2 or 3      second + 1    . . 4 3 . .
//!                                          second + 3    . 5 . . . .      not 6, if they must differ
//! ```

use super::bits::{mirror, shift};
use super::sets::Sets;
use crate::simd::Lanes;
use crate::variant::solver::model::{Model, Sum};
use crate::variant::solver::store::Var;

/// A cell that counts the place of its bit: from the top digit down, if it is mirrored.
#[derive(Clone, Copy)]
struct Term {
    var: Var,
    is_mirrored: bool,
}

struct Pan {
    first: Term,
    second: Option<Term>,
    /// For each value of the first term, the sums that are not of two equal digits that must differ.
    allowed: [u16; 16],
    /// The greatest sum.
    top: i32,
}

/// Says that the left pan's sum is the right one's plus an offset.
pub struct Balance {
    pans: [Pan; 2],
    offset: i32,
}

impl Balance {
    /// The balance of `sum`, if it has such terms and can be split so that the sums fit in a lane.
    pub fn new(model: &Model, sum: &Sum) -> Option<Self> {
        let side = model.size().side() as i32;
        let is_plain = |&(var, weight): &(Var, i32)| weight.abs() == 1 && model.is_cell(var);
        if !matches!(sum.terms.len(), 3 | 4) || !sum.terms.iter().all(is_plain) {
            return None;
        }
        let splits = [[0, 1, 2, 3], [0, 2, 1, 3], [1, 2, 0, 3]];
        splits.into_iter().flat_map(|split| [(split, 1), (split, -1)]).find_map(|(split, sign)| {
            let mut offset = sign * sum.total;
            let mut term = |at: usize, pan_sign: i32| {
                let &(var, weight) = sum.terms.get(split[at])?;
                let is_mirrored = sign * weight != pan_sign;
                offset -= sign * weight * if is_mirrored { side } else { 1 };
                Some(Term { var, is_mirrored })
            };
            let left = Pan::new(model, term(0, 1)?, term(1, 1));
            let right = Pan::new(model, term(2, -1)?, term(3, -1));
            // A sum that overflows is lost, which is right only if the other pan cannot match it.
            let tops = [left.top.min(right.top + offset), right.top.min(left.top - offset)];
            let fits = tops.iter().all(|top| (0..16).contains(top)) && offset.abs() < 16;
            fits.then_some(Self { pans: [left, right], offset })
        })
    }

    #[inline(always)]
    pub fn narrow<V: Lanes>(&self, sets: &mut Sets<V>, side: usize) {
        let (mut rows, mut sums) = ([[V::splat(0); 16]; 2], [V::splat(0); 2]);
        for ((pan, rows), sums) in self.pans.iter().zip(&mut rows).zip(&mut sums) {
            *sums = pan.weigh(sets, &mut rows[..side]);
        }
        let wanted = [shift(sums[1], self.offset), shift(sums[0], -self.offset)];
        for ((pan, rows), wanted) in self.pans.iter().zip(&rows).zip(wanted) {
            pan.keep(sets, &rows[..side], wanted);
        }
    }
}

impl Pan {
    fn new(model: &Model, first: Term, second: Option<Term>) -> Self {
        let last = model.size().side() - 1;
        let mut pan = Self { first, second, allowed: [u16::MAX; 16], top: last as i32 };
        let Some(second) = second else { return pan };
        pan.top *= 2;
        if model.are_peers(first.var, second.var) {
            let are_alike = first.is_mirrored == second.is_mirrored;
            pan.top -= i32::from(are_alike);
            for (place, allowed) in pan.allowed.iter_mut().enumerate() {
                *allowed = !(1u32 << if are_alike { 2 * place } else { last }) as u16;
            }
        }
        pan
    }

    /// The sums that it can make. `rows` gets those with each value of the first term.
    #[inline(always)]
    fn weigh<V: Lanes>(&self, sets: &Sets<V>, rows: &mut [V]) -> V {
        let first = self.first.turn(sets.get(self.first.var), rows.len());
        let Some(second) = self.second else { return first };
        let mut moved = second.turn(sets.get(second.var), rows.len());
        let (zero, mut bit, mut sums) = (V::splat(0), V::splat(1), V::splat(0));
        for (row, &allowed) in rows.iter_mut().zip(&self.allowed) {
            *row = first.and(bit).if_zero(zero, moved.and(V::splat(allowed)));
            (sums, moved, bit) = (sums.or(*row), moved.add(moved), bit.add(bit));
        }
        sums
    }

    /// Keeps the values that make one of the `wanted` sums.
    #[inline(always)]
    fn keep<V: Lanes>(&self, sets: &mut Sets<V>, rows: &[V], wanted: V) {
        let mut firsts = wanted;
        if let Some(second) = self.second {
            let mut seconds = V::splat(0);
            firsts = V::splat(0);
            for row in rows.iter().rev() {
                let made = row.and(wanted);
                firsts = firsts.add(firsts).or(made.min(V::splat(1)));
                seconds = shift(seconds, -1).or(made);
            }
            sets.keep(second.var, second.turn(seconds, rows.len()));
        }
        sets.keep(self.first.var, self.first.turn(firsts, rows.len()));
    }
}

impl Term {
    /// Turns a set of digits into the places that it counts for, or back.
    #[inline(always)]
    fn turn<V: Lanes>(self, set: V, side: usize) -> V {
        if self.is_mirrored { shift(mirror(set), side as i32 - 16) } else { set }
    }
}
