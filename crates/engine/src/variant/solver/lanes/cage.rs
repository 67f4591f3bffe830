//! Cells that hold the digits of one of a few combinations.
//!
//! A combination *stands* if it has a digit for each cell and a cell for each digit, and has the
//! digits that are *needed*: those placed in the cage, and those that a house has nowhere else.
//!
//! ```text
//!   r r r | c c r | r r r      A digit that no `r` can hold is needed, and leaves `o`.
//!         | o o   |            A digit of every combination that no `o` can hold leaves `r`.
//! ```

use super::sets::Sets;
use crate::simd::Lanes;
use crate::variant::solver::model::{Choice, Model};
use crate::variant::solver::sets::CellSet;
use crate::variant::solver::store::Var;

/// The most cells in which each combination is tried out.
const SMALL: usize = 5;

pub struct Cage {
    cells: Vec<Var>,
    combinations: Vec<u16>,
    crossings: Vec<Crossing>,
}

/// A house that has several cells of the cage.
struct Crossing {
    /// The house's other cells.
    rest: Vec<Var>,
    /// The cage's other cells.
    outside: Vec<Var>,
}

impl Cage {
    pub fn new(model: &Model, choice: &Choice) -> Self {
        let cells = CellSet::of(&choice.cells);
        let houses = model.house_sets.iter().filter(|&&house| (house & cells).len() > 1);
        let crossing = |&house: &CellSet| Crossing {
            rest: (house & !cells).to_vec(),
            outside: (cells & !house).to_vec(),
        };
        Self {
            cells: choice.cells.clone(),
            combinations: choice.combinations.iter().map(|&set| set as u16).collect(),
            crossings: houses.map(crossing).collect(),
        }
    }

    #[inline(always)]
    pub fn narrow<V: Lanes>(&self, sets: &mut Sets<V>, digits: V) {
        let mut claimed = V::splat(0);
        for crossing in &self.crossings {
            let rest = sets.union(&crossing.rest);
            sets.keep_all(&crossing.outside, rest);
            claimed = claimed.or(digits.without(rest));
        }
        let required = if (3..=SMALL).contains(&self.cells.len()) {
            self.try_each(sets, claimed, digits)
        } else {
            self.sift(sets, claimed, digits)
        };
        for crossing in &self.crossings {
            let inside = required.without(sets.union(&crossing.outside));
            sets.keep_all(&crossing.rest, digits.without(inside));
        }
    }

    /// Keeps the digits of the combinations that stand, and returns those that they all have.
    #[inline(always)]
    fn sift<V: Lanes>(&self, sets: &mut Sets<V>, claimed: V, digits: V) -> V {
        let [once, twice, placed] = sets.survey(&self.cells);
        let (needed, mut possible, mut required) = (claimed.or(placed), V::splat(0), digits);
        for &combination in &self.combinations {
            let combination = V::splat(combination);
            let misfit = combination.without(once).or(needed.without(combination));
            let mut stands = misfit.if_zero(combination, V::splat(0));
            for &cell in &self.cells {
                stands = stands.min(sets.get(cell).and(combination));
            }
            possible = stands.if_zero(possible, possible.or(combination));
            required = stands.if_zero(required, required.and(combination));
        }
        sets.settle(&self.cells, possible, placed, required.without(twice));
        required
    }

    /// The same, but fills in the singles that each combination would lead to, which rules out more.
    /// The loops have a fixed length so that the cells stay in registers.
    #[inline(always)]
    fn try_each<V: Lanes>(&self, sets: &mut Sets<V>, claimed: V, digits: V) -> V {
        let (zero, length) = (V::splat(0), self.cells.len());
        let [once, twice, _] = sets.survey(&self.cells);
        let (mut cells, mut kept, mut required) = ([zero; SMALL], [zero; SMALL], digits);
        for (set, &cell) in cells.iter_mut().zip(&self.cells) {
            *set = sets.get(cell);
        }
        for &combination in &self.combinations {
            let combination = V::splat(combination);
            let lone = combination.and(once).without(twice);
            let (mut tried, mut placed, mut filled) = (cells, zero, zero);
            for (at, set) in tried.iter_mut().enumerate() {
                if at < length {
                    *set = set.and(lone).if_zero(set.and(combination), set.and(lone).single());
                    placed = placed.or(set.single());
                }
            }
            let mut stands = claimed.without(combination).if_zero(combination, zero);
            for (at, set) in tried.iter_mut().enumerate() {
                if at < length {
                    *set = set.but_lowest().if_zero(*set, set.without(placed));
                    (stands, filled) = (stands.min(*set), filled.or(*set));
                }
            }
            stands = filled.xor(combination).if_zero(stands, zero);
            for (kept, set) in kept.iter_mut().zip(tried) {
                *kept = stands.if_zero(*kept, kept.or(set));
            }
            required = stands.if_zero(required, required.and(combination));
        }
        for (&set, &cell) in kept.iter().zip(&self.cells) {
            sets.set(cell, set);
        }
        required
    }
}
