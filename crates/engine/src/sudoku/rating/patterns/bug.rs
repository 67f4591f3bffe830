//! The bivalue universal grave.
//!
//! If every constraint has two options or none, the candidates that a solution does not use make a
//! second solution. So when only a few *extra* candidates keep a grid from that state, one of them
//! is true.

use std::ops::ControlFlow::{Break, Continue};

use super::super::deduction::{Deduction, Escape, Pattern, Subset};
use super::super::geometry::*;
use super::super::position::{Options, Position};
use super::super::scale::Rating;
use super::super::technique::Technique;
use super::subsets::extend;

/// The first of types 1, 2, 4 and 3 that eliminates something.
pub fn find(position: &Position) -> Option<Deduction> {
    let [_, _, guards, _] = position.sheet.candidates.crowding();
    let peers = common_peers(guards);
    if peers == 0 {
        return None;
    }
    let extras = extras(position, guards)?;
    let (digits, houses) = (extras.digits(), common_houses(guards));
    let deduce = |tenths: usize, escape, eliminations: Candidates| {
        (!eliminations.is_empty()).then(|| {
            let pattern = Pattern::Bug { extras: Box::new(extras), escape };
            let deduction = Deduction::eliminate(Technique::Bug, eliminations, pattern);
            Deduction { rating: Rating(tenths as u8), ..deduction }
        })
    };
    if !guards.has_several() {
        return deduce(56, Escape::OneCell, position.select(guards, ALL_NINE).without(&extras));
    }
    let one_digit = || {
        let eliminations = (count(digits) == 1).then(|| position.select(peers, digits))?;
        deduce(57, Escape::OneDigit, eliminations)
    };
    let conjugate = || {
        let shared = guards.ones().fold(!digits, |shared, cell| shared & position.digits(cell));
        let house = houses.ones().next().filter(|_| guards.count_ones() == 2)?;
        let escape =
            (count(shared) == 1).then(|| Escape::Conjugate { house, digit: shared.first() });
        deduce(57, escape?, position.select(guards, !shared).without(&extras))
    };
    let naked = |house: usize, size: usize| {
        let (sets, one) = (position.digits_by_place(house), 1 << places_of(house, guards).first());
        let others = places_of(house, position.sheet.blanks & !guards);
        let found = extend(&sets, size, others, one, digits, &mut |places, digits| {
            if (places ^ one).ones().fold(0, |all, place| all | sets[place]) != digits {
                return Continue(());
            }
            let cells = cells_at(house, places ^ one);
            let eliminations = position.select(HOUSE[house] & !cells & !guards, digits);
            let escape = Escape::Naked(Subset { house, cells, digits });
            deduce(56 + size, escape, eliminations).map_or(Continue(()), Break)
        });
        found.break_value()
    };
    one_digit().or_else(conjugate).or_else(|| {
        let houses = if count(digits) > 1 { houses } else { 0 };
        houses.ones().find_map(|house| (2..=6).find_map(|size| naked(house, size)))
    })
}

/// The extras, if the position is a grave without them. A candidate is taken to be extra when its
/// digit has too many places in a house, and its cell is the only one of the `guards` among them.
fn extras(position: &Position, guards: Cells) -> Option<Candidates> {
    let mut extras = Candidates::default();
    for (house, cells) in HOUSE.iter().enumerate() {
        for (digit, places) in position.places_by_digit(house).into_iter().enumerate() {
            let suspects = position.sheet.places(digit) & cells & guards;
            if count(places) > 2 && !suspects.has_several() {
                extras.0[digit] |= suspects;
            }
        }
    }
    let rest = position.sheet.candidates.without(&extras);
    let options = Options::new(&rest);
    let is_even = |index: usize| matches!(count(options.of(Constraint(index as u16))), 0 | 2);
    (rest.cells() == position.sheet.blanks && (0..Constraint::COUNT).all(is_even)).then_some(extras)
}
