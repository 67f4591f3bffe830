//! Unique rectangles and loops.
//!
//! A loop is an even ring of cells that all have the same two candidates, in which every house that
//! is touched has one cell at an odd position and one at an even position. Were they to hold only
//! those two digits, exchanging them would give a second solution.

use std::ops::ControlFlow::{self, Continue};

use super::super::deduction::{Deduction, Escape, Pattern, Subset};
use super::super::geometry::*;
use super::super::position::Position;
use super::super::scale::Rating;
use super::super::technique::Technique;
use super::subsets::extend;

/// The loop with the lowest rating, then the lowest type, that eliminates something.
pub fn find(position: &Position) -> Option<Deduction> {
    let [_, two, three, four] = position.sheet.candidates.crowding();
    let mut best = None;
    for start in (two & !three).ones() {
        let digits = position.digits(start);
        let holders = digits.ones().fold(ALL_CELLS, |all, d| all & position.sheet.places(d));
        // With no other cell of two candidates, a loop needs three that have the same one extra.
        let mut usable = holders;
        if !(holders & !three).has_several() {
            let extras = position.select(holders & !four, !digits).0;
            let has_three = |cells: &Cells| (cells & cells.wrapping_sub(1)).has_several();
            usable = extras.into_iter().filter(has_three).fold(1 << start, |all, more| all | more);
        }
        // Every cell of a loop has another in each of its houses.
        let has_company = |house: usize| (usable & HOUSE[house]).has_several();
        if !houses_of(start).into_iter().all(has_company) {
            continue;
        }
        while usable.has(start) {
            let lonely = alone_in(BOX, usable) | alone_in(ROW, usable) | alone_in(COLUMN, usable);
            if lonely == 0 {
                let ring = Vec::with_capacity(18);
                let mut search =
                    Search { position, digits, holders, usable, ring, best: &mut best };
                search.walk(start, None, [0, 0], 0, 0);
                break;
            }
            usable ^= lonely;
        }
    }
    best.map(|(_, deduction)| deduction)
}

/// A rating as Sudoku Explainer adds it up, and a type.
type Rank = (f64, u8);

struct Search<'a> {
    position: &'a Position,
    digits: Nine,
    /// The cells that have both digits, and those of them that could be in a loop.
    holders: Cells,
    usable: Cells,
    ring: Vec<usize>,
    best: &'a mut Option<(Rank, Deduction)>,
}

impl Search<'_> {
    /// Adds `cell`, which was reached through the house `via`, and goes on from it. `touched` has
    /// the houses of the cells of its parity, then those of the other. So far, `guards` cells have
    /// extra candidates, which are among `extras`.
    fn walk(
        &mut self,
        cell: usize,
        via: Option<usize>,
        touched: [Houses; 2],
        guards: usize,
        mut extras: Nine,
    ) {
        let touched = [touched[1], touched[0] | HOUSES[cell]];
        self.ring.push(cell);
        for house in houses_of(cell).into_iter().filter(|&house| Some(house) != via) {
            for next in (self.holders & HOUSE[house]).ones() {
                if next == self.ring[0] && self.ring.len() >= 4 && touched[0] == touched[1] {
                    self.examine();
                }
                if self.ring.contains(&next) {
                    continue;
                }
                // The extras of cells that were tried and left are not forgotten. That loses a few
                // loops with three guards or more, which Sudoku Explainer loses too.
                let own = self.position.digits(next) & !self.digits;
                extras |= own;
                let is_allowed = own == 0 || guards < 2 || count(extras) == 1;
                if is_allowed && self.usable.has(next) && HOUSES[next] & touched[0] == 0 {
                    self.walk(next, Some(house), touched, guards + usize::from(own != 0), extras);
                }
            }
        }
        self.ring.pop();
    }

    /// Tries each type on the ring, which is a loop.
    fn examine(&mut self) {
        let (position, digits) = (self.position, self.digits);
        let (mut guards, mut extras): (Cells, Nine) = (0, 0);
        for &cell in self.ring.iter().filter(|&&cell| position.digits(cell) != digits) {
            guards |= 1 << cell;
            extras |= position.digits(cell) & !digits;
        }
        if !guards.has_several() {
            return self.offer(Escape::OneCell, position.select(guards, digits));
        }
        if count(extras) == 1 {
            self.offer(Escape::OneDigit, position.select(common_peers(guards), extras));
        }
        if guards.count_ones() > 2 {
            return;
        }
        let houses = common_houses(guards);
        if count(extras) > 1 {
            for size in count(extras)..=4 {
                houses.ones().for_each(|house| self.subsets(house, size, guards, extras));
            }
        }
        for (digit, house) in digits.ones().flat_map(|d| houses.ones().map(move |h| (d, h))) {
            if position.sheet.places(digit) & HOUSE[house] == guards {
                let eliminations = position.select(guards, digits ^ 1 << digit);
                self.offer(Escape::Conjugate { house, digit }, eliminations);
            }
        }
    }

    /// Type 3: the subsets of `size` in which the two guards count as one cell.
    fn subsets(&mut self, house: usize, size: usize, guards: Cells, extras: Nine) {
        let position = self.position;
        let (blanks, pair) = (position.blanks_in(house), places_of(house, guards));
        let one = 1 << pair.first();
        if blanks >= 2 * size {
            let sets = position.digits_by_place(house);
            let others = places_of(house, position.sheet.blanks) & !pair;
            let shared = pair.ones().fold(extras, |shared, place| shared & sets[place]);
            let _: ControlFlow<()> =
                extend(&sets, size, others, one, extras, &mut |places, digits| {
                    // A digit that only one guard brings to the subset does not count.
                    if (places ^ one).ones().fold(shared, |all, place| all | sets[place]) == digits
                    {
                        let cells = cells_at(house, places ^ one);
                        let eliminations = position.select(HOUSE[house] & !cells & !guards, digits);
                        self.offer(Escape::Naked(Subset { house, cells, digits }), eliminations);
                    }
                    Continue(())
                });
        }
        if blanks > 2 * size {
            let sets = position.places_by_digit(house).map(|places| places & !(pair ^ one));
            let others = (0..9).filter(|&digit| sets[digit] != 0).fold(0, |all, d| all | 1 << d);
            let (others, own) = (others & !extras & !self.digits, self.digits);
            let union = own.ones().fold(0, |all, digit| all | sets[digit]);
            let _: ControlFlow<()> =
                extend(&sets, size, others, own, union, &mut |digits, places| {
                    let cells = cells_at(house, places ^ one);
                    let eliminations = position.select(cells, !digits);
                    self.offer(Escape::Hidden(Subset { house, cells, digits }), eliminations);
                    Continue(())
                });
        }
    }

    fn offer(&mut self, escape: Escape, eliminations: Candidates) {
        let (technique, base) = match self.ring.len() {
            4 => (Technique::UniqueRectangle, 4.5),
            6 => (Technique::UniqueLoop, 4.5 + 0.1),
            8 => (Technique::UniqueLoop, 4.5 + 0.2),
            _ => (Technique::UniqueLoop, 5.0),
        };
        let rank = match escape {
            Escape::OneCell => (base, 1),
            Escape::OneDigit => (base, 2),
            Escape::Naked(subset) => (base + (count(subset.digits) - 1) as f64 * 0.1, 3),
            Escape::Hidden(subset) => (base + (count(subset.digits) - 2) as f64 * 0.1, 3),
            Escape::Conjugate { .. } => (base, 4),
        };
        if !eliminations.is_empty() && self.best.as_ref().is_none_or(|(best, _)| rank < *best) {
            let pattern = Pattern::Loop { cells: self.ring.clone(), digits: self.digits, escape };
            let deduction = Deduction::eliminate(technique, eliminations, pattern);
            *self.best = Some((rank, Deduction { rating: Rating::nearest(rank.0), ..deduction }));
        }
    }
}
