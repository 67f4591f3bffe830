//! Pointing and claiming: a digit is locked in the three cells, the *triad*, that a box shares
//! with a line.

use std::ops::ControlFlow::Continue;

use super::super::deduction::{Deduction, Pattern};
use super::super::geometry::*;
use super::super::position::PencilMarks;
use super::super::technique::Technique;
use super::Scan;

/// The places of `digit` in `base` all lie in `cover`, which has others. They sort in scan order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Lock {
    is_claiming: bool,
    is_in_row: bool,
    digit: usize,
    base: usize,
    cover: usize,
}

impl Lock {
    fn pattern(self, single: Option<usize>) -> Pattern {
        Pattern::Locked { digit: self.digit, base: 1 << self.base, cover: 1 << self.cover, single }
    }
}

/// Visits the pointings, then the claimings, of `digits`.
pub fn scan(sheet: &PencilMarks, digits: Nine, visit: &mut impl FnMut(Deduction) -> Scan) -> Scan {
    for lock in locks(sheet, digits) {
        let technique = if lock.is_claiming { Technique::Claiming } else { Technique::Pointing };
        let victims = sheet.places(lock.digit) & HOUSE[lock.cover] & !HOUSE[lock.base];
        let eliminations = Candidates::product(victims, 1 << lock.digit);
        visit(Deduction::eliminate(technique, eliminations, lock.pattern(None)))?;
    }
    Continue(())
}

/// The first lock that leaves its digit one place in another house like its base.
pub fn direct(sheet: &PencilMarks, digits: Nine) -> Option<Deduction> {
    locks(sheet, digits).into_iter().find_map(|lock| {
        let (places, kind) = (sheet.places(lock.digit), lock.base / 9 * 9);
        let singles = alone_in(kind, places & !HOUSE[lock.cover]);
        let house = (kind..kind + 9).find(|&house| singles & HOUSE[house] != 0)?;
        let technique =
            if lock.is_claiming { Technique::DirectClaiming } else { Technique::DirectPointing };
        let candidate = Candidate::new((singles & HOUSE[house]).first(), lock.digit);
        Some(Deduction::place(technique, candidate, lock.pattern(Some(house))))
    })
}

/// A triad that is the only one with the digit in its box, but not in its line, points. The other
/// way round, it claims. Each triad stands in its first cell, so all are tested at once.
fn locks(sheet: &PencilMarks, digits: Nine) -> Vec<Lock> {
    const LEFT_CELLS: Cells = ALL_CELLS / 0b111;
    const TOP_CELLS: Cells = 0x1ff * (1 | 1 << 27 | 1 << 54);
    let mut locks = Vec::new();
    for digit in digits.ones() {
        let places = sheet.places(digit);
        let mut look = |kind, stride: usize, first_cells: Cells| {
            let triads = (places | places >> stride | places >> (2 * stride)) & first_cells;
            let (in_box, in_line) = (alone_in(BOX, triads), alone_in(kind, triads));
            for cell in (in_box ^ in_line).ones() {
                let (b, line) = (houses_of(cell)[0], houses_of(cell)[kind / 9]);
                let is_claiming = in_line.has(cell);
                let (base, cover) = if is_claiming { (line, b) } else { (b, line) };
                locks.push(Lock { is_claiming, is_in_row: kind == ROW, digit, base, cover });
            }
        };
        look(COLUMN, 9, TOP_CELLS);
        look(ROW, 1, LEFT_CELLS);
    }
    locks.sort_unstable();
    locks
}
