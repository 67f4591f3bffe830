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
///
/// Loops are first found as sets, house by house, which is quick. The few that eliminate something
/// are then found again as rings, which settles ties as Sudoku Explainer does.
pub fn find(position: &Position) -> Option<Deduction> {
    let [_, two, three, _] = position.sheet.candidates.crowding();
    let (mut best, mut useful) = (None, 0);
    for start in (two & !three).ones() {
        let digits = position.digits(start);
        let (a, b) = (digits.first(), digits.ilog2() as usize);
        let holders = position.sheet.places(a) & position.sheet.places(b);
        let pair = Pair { position, digits, holders };
        let earlier_starts = !three & ((1 << start) - 1);
        pair.gather(1 << start, earlier_starts, [HOUSES[start], 0], Guards::default(), &mut useful);
        if useful.has(start) {
            let mut walk = Walk { pair, useful, ring: Vec::new(), best: &mut best };
            walk.visit(start, None, [0, 0], Guards::default());
        }
    }
    best.map(|(_, deduction)| deduction)
}

/// A rating as Sudoku Explainer adds it up, and a type.
type Rank = (f64, u8);

/// The cells of a loop that have extra candidates.
#[derive(Clone, Copy, Default)]
struct Guards {
    count: usize,
    extras: Nine,
}

impl Guards {
    /// With a cell that has these `extras`, if a loop may have it: any two guards will do, or more
    /// that all have the same one extra.
    fn with(self, extras: Nine) -> Option<Self> {
        let more =
            Self { count: self.count + usize::from(extras != 0), extras: self.extras | extras };
        (extras == 0 || more.count <= 2 || count(more.extras) == 1).then_some(more)
    }
}

/// The search for rings among the `useful` cells.
struct Walk<'a> {
    pair: Pair<'a>,
    useful: Cells,
    ring: Vec<usize>,
    best: &'a mut Option<(Rank, Deduction)>,
}

impl Walk<'_> {
    /// Adds `cell`, which was reached through the house `via`, and goes on from it. `touched` has
    /// the houses of the cells of its parity, then those of the other.
    fn visit(&mut self, cell: usize, via: Option<usize>, touched: [Houses; 2], mut guards: Guards) {
        let Pair { position, digits, holders } = self.pair;
        let touched = [touched[1], touched[0] | HOUSES[cell]];
        self.ring.push(cell);
        for house in houses_of(cell).into_iter().filter(|&house| Some(house) != via) {
            for next in (holders & HOUSE[house]).ones() {
                if next == self.ring[0] && touched[0] == touched[1] {
                    self.close();
                }
                if self.ring.contains(&next) {
                    continue;
                }
                // The extras of cells that were tried and left are not forgotten. That loses a few
                // loops with three guards or more, which Sudoku Explainer loses too.
                let extras = position.digits(next) & !digits;
                guards.extras |= extras;
                let fits = self.useful.has(next) && HOUSES[next] & touched[0] == 0;
                if let Some(guards) = guards.with(extras).filter(|_| fits) {
                    self.visit(next, Some(house), touched, guards);
                }
            }
        }
        self.ring.pop();
    }

    fn close(&mut self) {
        let (technique, base) = match self.ring.len() {
            4 => (Technique::UniqueRectangle, 4.5),
            6 => (Technique::UniqueLoop, 4.5 + 0.1),
            8 => (Technique::UniqueLoop, 4.5 + 0.2),
            _ => (Technique::UniqueLoop, 5.0),
        };
        let cells = self.ring.iter().fold(0, |cells, cell| cells | 1 << cell);
        self.pair.escapes(cells, &mut |escape, eliminations| {
            let rank = match escape {
                Escape::OneCell => (base, 1),
                Escape::OneDigit => (base, 2),
                Escape::Naked(subset) => (base + (count(subset.digits) - 1) as f64 * 0.1, 3),
                Escape::Hidden(subset) => (base + (count(subset.digits) - 2) as f64 * 0.1, 3),
                Escape::Conjugate { .. } => (base, 4),
            };
            if !eliminations.is_empty() && self.best.as_ref().is_none_or(|(best, _)| rank < *best) {
                let (cells, digits) = (self.ring.clone(), self.pair.digits);
                let pattern = Pattern::Loop { cells, digits, escape };
                let deduction = Deduction::eliminate(technique, eliminations, pattern);
                let rating = Rating::nearest(rank.0);
                *self.best = Some((rank, Deduction { rating, ..deduction }));
            }
        });
    }
}

/// Two digits, and the cells that have both.
#[derive(Clone, Copy)]
struct Pair<'a> {
    position: &'a Position,
    digits: Nine,
    holders: Cells,
}

impl Pair<'_> {
    /// Completes `cells` to a loop in every way that avoids `barred`, and adds to `useful` those
    /// that eliminate something. `touched` has the houses of the even cells and of the odd cells.
    fn gather(
        &self,
        cells: Cells,
        barred: Cells,
        touched: [Houses; 2],
        guards: Guards,
        useful: &mut Cells,
    ) {
        let Some(house) = (touched[0] ^ touched[1]).ones().next() else {
            return self.escapes(cells, &mut |_, eliminations| {
                *useful |= if eliminations.is_empty() { 0 } else { cells };
            });
        };
        let parity = usize::from(touched[0].has(house));
        for next in (self.holders & HOUSE[house] & !cells & !barred).ones() {
            let guards = guards.with(self.position.digits(next) & !self.digits);
            if let Some(guards) = guards.filter(|_| HOUSES[next] & touched[parity] == 0) {
                let mut touched = touched;
                touched[parity] |= HOUSES[next];
                self.gather(cells | 1 << next, barred, touched, guards, useful);
            }
        }
    }

    /// Offers each type that fits the loop of these `cells`, with what it eliminates.
    fn escapes(&self, cells: Cells, offer: &mut impl FnMut(Escape, Candidates)) {
        let Self { position, digits, .. } = *self;
        let (mut guards, mut extras): (Cells, Nine) = (0, 0);
        for cell in cells.ones().filter(|&cell| position.digits(cell) != digits) {
            guards |= 1 << cell;
            extras |= position.digits(cell) & !digits;
        }
        if !guards.has_several() {
            return offer(Escape::OneCell, position.select(guards, digits));
        }
        if count(extras) == 1 {
            offer(Escape::OneDigit, position.select(common_peers(guards), extras));
        }
        if guards.count_ones() > 2 {
            return;
        }
        let houses = common_houses(guards);
        if count(extras) > 1 {
            for size in count(extras)..=4 {
                houses.ones().for_each(|house| self.subsets(house, size, guards, extras, offer));
            }
        }
        for (digit, house) in digits.ones().flat_map(|d| houses.ones().map(move |h| (d, h))) {
            if position.sheet.places(digit) & HOUSE[house] == guards {
                let eliminations = position.select(guards, digits ^ 1 << digit);
                offer(Escape::Conjugate { house, digit }, eliminations);
            }
        }
    }

    /// Type 3: the subsets of `size` in which the two guards count as one cell.
    fn subsets(
        &self,
        house: usize,
        size: usize,
        guards: Cells,
        extras: Nine,
        offer: &mut impl FnMut(Escape, Candidates),
    ) {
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
                        offer(Escape::Naked(Subset { house, cells, digits }), eliminations);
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
                    offer(Escape::Hidden(Subset { house, cells, digits }), eliminations);
                    Continue(())
                });
        }
    }
}
