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
        // A pincer shares one digit with a pivot of two, and both with a pivot of three.
        let (mut one, mut two) = (0, 0);
        for places in own.ones().map(|digit| position.sheet.places(digit)) {
            (one, two) = (one | places, two | one & places);
        }
        let pincers = PEERS[pivot] & with_exactly(2) & if size == 2 { one & !two } else { two };
        if !pincers.has_several() {
            continue;
        }
        for first in pincers.ones() {
            for second in pincers.ones() {
                let (xz, yz) = (position.digits(first), position.digits(second));
                if count(xz & yz) != 1 || count(own | xz | yz) != 3 {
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
