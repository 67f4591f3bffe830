//! XY-wings and XYZ-wings.

use super::super::deduction::{Deduction, Pattern};
use super::super::geometry::*;
use super::super::position::Position;
use super::super::technique::Technique;

/// The first wing whose pivot has `size` candidates: 2 for an XY-wing, 3 for an XYZ-wing.
pub fn find(position: &Position, size: usize) -> Option<Deduction> {
    let crowding = position.sheet.candidates.crowding();
    let with_exactly = |size: usize| crowding[size - 1] & !crowding[size];
    for pivot in with_exactly(size).ones() {
        let own = position.digits(pivot);
        // The pincers hold z with x, and z with y. In an XYZ-wing, z is one of the pivot's own.
        let pincers = PEERS[pivot] & with_exactly(2);
        let with = |digit: usize| pincers & position.sheet.places(digit);
        let (low, high) = (with(own.first()), with(own.ilog2() as usize));
        let middle = with((own & (own - 1)).first());
        let sides = if size == 2 {
            [low & !high, high & !low, 0]
        } else {
            [low & middle, middle & high, high & low]
        };
        if sides.iter().filter(|&&side| side != 0).count() < 2 {
            continue;
        }
        let pincers = sides[0] | sides[1] | sides[2];
        for first in pincers.ones() {
            for second in (pincers & (ALL_CELLS << first) & !(1 << first)).ones() {
                let (xz, yz) = (position.digits(first), position.digits(second));
                if (count(xz & yz) != 1) | (count(own | xz | yz) != 3) {
                    continue;
                }
                let digit = (xz & yz).first();
                let mut victims = position.sheet.places(digit) & PEERS[first] & PEERS[second];
                if size == 3 {
                    victims &= PEERS[pivot];
                }
                if victims != 0 {
                    return Some(Deduction::eliminate(
                        if size == 2 { Technique::XyWing } else { Technique::XyzWing },
                        Candidates::product(victims, 1 << digit),
                        Pattern::Wing { pivot, pincers: [first, second], digit },
                    ));
                }
            }
        }
    }
    None
}
