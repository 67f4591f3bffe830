//! Naked and hidden pairs, triples and quads.

use std::ops::ControlFlow::{self, Break, Continue};

use super::super::deduction::{Deduction, Pattern, Subset};
use super::super::geometry::*;
use super::super::position::Position;
use super::super::technique::Technique::*;
use super::Scan;

/// Visits each choice of `size` of the `sets` that have `size` members between them, with that
/// union. Sets of fewer than two are left out. Choices come in increasing order, as numbers.
#[inline]
pub fn tight<B>(
    sets: &[Nine; 9],
    size: usize,
    visit: &mut impl FnMut(Nine, Nine) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let fits = |index: usize| Nine::from((2..=size).contains(&count(sets[index]))) << index;
    let eligible = (0..9).fold(0, |eligible, index| eligible | fits(index));
    if count(eligible) < size { Continue(()) } else { extend(sets, size, eligible, 0, 0, visit) }
}

/// Extends `chosen`, whose sets have `union` between them, with `eligible` ones as [`tight`] does.
pub fn extend<B>(
    sets: &[Nine; 9],
    size: usize,
    eligible: Nine,
    chosen: Nine,
    union: Nine,
    visit: &mut impl FnMut(Nine, Nine) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let Some(still_missing) = (size - count(chosen)).checked_sub(1) else {
        return if count(union) == size { visit(chosen, union) } else { Continue(()) };
    };
    for index in eligible.ones() {
        // Testing every set without a branch is quicker than trying those below in turn.
        let union = union | sets[index];
        let fits = |other: usize| Nine::from(count(union | sets[other]) <= size) << other;
        let below = (0..8).fold(0, |all, other| all | fits(other)) & eligible & ((1 << index) - 1);
        if count(below) >= still_missing {
            extend(sets, size, below, chosen | 1 << index, union, visit)?;
        }
    }
    Continue(())
}

/// The members of all the `sets` but the `chosen` ones.
pub fn union_of_rest(sets: &[Nine; 9], chosen: Nine) -> Nine {
    (0..9).fold(0, |union, index| union | if chosen.has(index) { 0 } else { sets[index] })
}

/// Visits the naked subsets of `size` cells in `houses` that eliminate something.
pub fn naked(
    position: &Position,
    size: usize,
    houses: Houses,
    visit: &mut impl FnMut(Deduction) -> Scan,
) -> Scan {
    // In a house with fewer blanks, the other cells make a smaller hidden subset.
    for house in in_scan_order(houses).filter(|&house| position.blanks_in(house) >= 2 * size) {
        let sets = position.digits_by_place(house);
        tight(&sets, size, &mut |places, digits| {
            if union_of_rest(&sets, places) & digits == 0 {
                return Continue(());
            }
            let cells = cells_at(house, places);
            let eliminations = position.select(HOUSE[house] & !cells, digits);
            let technique = [NakedPair, NakedTriple, NakedQuad][size - 2];
            let pattern = Pattern::Naked(Subset { house, cells, digits });
            visit(Deduction::eliminate(technique, eliminations, pattern))
        })?;
    }
    Continue(())
}

/// Visits the hidden subsets of `size` digits in `houses` that eliminate something.
pub fn hidden(
    position: &Position,
    size: usize,
    houses: Houses,
    visit: &mut impl FnMut(Deduction) -> Scan,
) -> Scan {
    for house in in_scan_order(houses).filter(|&house| position.blanks_in(house) > 2 * size) {
        let sets = position.places_by_digit(house);
        tight(&sets, size, &mut |digits, places| {
            if union_of_rest(&sets, digits) & places == 0 {
                return Continue(());
            }
            let cells = cells_at(house, places);
            let technique = [HiddenPair, HiddenTriple, HiddenQuad][size - 2];
            let pattern = Pattern::Hidden(Subset { house, cells, digits });
            visit(Deduction::eliminate(technique, position.select(cells, !digits), pattern))
        })?;
    }
    Continue(())
}

/// The first hidden subset of `size` digits that leaves another digit one place in its house.
pub fn direct(position: &Position, size: usize, houses: Houses) -> Option<Deduction> {
    in_scan_order(houses).find_map(|house| {
        let sets = position.places_by_digit(house);
        let found = tight(&sets, size, &mut |digits, places| {
            let is_single = |&digit: &usize| count(sets[digit] & !places) == 1;
            (0..9).find(is_single).map_or(Continue(()), |digit| Break((digits, places, digit)))
        });
        let (digits, places, digit) = found.break_value()?;
        let candidate = Candidate::new(cell_at(house, (sets[digit] & !places).first()), digit);
        let pattern = Pattern::Hidden(Subset { house, cells: cells_at(house, places), digits });
        Some(Deduction::place([DirectHiddenPair, DirectHiddenTriple][size - 2], candidate, pattern))
    })
}
