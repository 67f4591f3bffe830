//! X-wings, swordfish and jellyfish: subsets among the rows and columns of one digit.

use std::ops::ControlFlow::{self, Continue};

use super::super::deduction::{Deduction, Pattern};
use super::super::geometry::*;
use super::super::position::Position;
use super::super::technique::Technique::{Jellyfish, Swordfish, XWing};
use super::Scan;
use super::subsets::{tight, union_of_rest};

/// Visits the fish of `size` lines, on `digits`, that eliminate something.
pub fn scan(
    position: &Position,
    size: usize,
    digits: Nine,
    visit: &mut impl FnMut(Deduction) -> Scan,
) -> Scan {
    for (along, across) in [(COLUMN, ROW), (ROW, COLUMN)] {
        let mut found = Vec::new();
        for digit in digits.ones() {
            let places = |line| position.options.of(Constraint::house(along + line, digit));
            let sets: [Nine; 9] = std::array::from_fn(places);
            // With fewer open lines, the others make a smaller fish the other way.
            if count(union_of_rest(&sets, 0)) < 2 * size {
                continue;
            }
            let _: ControlFlow<()> = tight(&sets, size, &mut |base, cover| {
                if union_of_rest(&sets, base) & cover != 0 {
                    found.push((Houses::from(base) << along, digit, Houses::from(cover) << across));
                }
                Continue(())
            });
        }
        found.sort_unstable();
        for (base, digit, cover) in found {
            let eliminations = position.select(cells_in(cover) & !cells_in(base), 1 << digit);
            let technique = [XWing, Swordfish, Jellyfish][size - 2];
            let pattern = Pattern::Locked { digit, base, cover, single: None };
            visit(Deduction::eliminate(technique, eliminations, pattern))?;
        }
    }
    Continue(())
}
