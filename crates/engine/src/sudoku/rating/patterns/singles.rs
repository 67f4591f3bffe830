//! Full houses, hidden singles and naked singles.

use super::super::deduction::{Deduction, Pattern};
use super::super::geometry::*;
use super::super::position::PencilMarks;
use super::super::technique::Technique;

/// The first full house, or else the first hidden single.
pub fn hidden(sheet: &PencilMarks) -> Option<Deduction> {
    let single = |technique, kind: usize, alone: [Cells; 9]| {
        let cells = Candidates(alone).cells();
        if cells == 0 {
            return None;
        }
        let house = (kind..kind + 9).find(|&house: &usize| cells & HOUSE[house] != 0)?;
        let digit = (0..9).find(|&digit: &usize| alone[digit] & HOUSE[house] != 0)?;
        let candidate = Candidate::new((alone[digit] & HOUSE[house]).first(), digit);
        let pattern = Pattern::Single(Constraint::house(house, digit));
        Some(Deduction::place(technique, candidate, pattern))
    };
    let full_house = |kind| {
        let last = alone_in(kind, sheet.blanks);
        single(Technique::FullHouse, kind, sheet.candidates.0.map(|places| places & last))
    };
    let hidden_single = |technique, kind| {
        single(technique, kind, sheet.candidates.0.map(|places| alone_in(kind, places)))
    };
    (full_house(BOX).or_else(|| full_house(COLUMN)).or_else(|| full_house(ROW)))
        .or_else(|| hidden_single(Technique::HiddenSingleBox, BOX))
        .or_else(|| hidden_single(Technique::HiddenSingleLine, COLUMN))
        .or_else(|| hidden_single(Technique::HiddenSingleLine, ROW))
}

/// Places hidden singles until none is left: those of boxes, and those of `lines` too if asked.
/// The end is the same in whatever order they are taken, so they are taken a digit at a time.
pub fn fill(sheet: &mut PencilMarks, lines: bool) {
    let mut examined = [0; 9];
    while examined != sheet.candidates.0 {
        for (digit, examined) in examined.iter_mut().enumerate() {
            let places = sheet.places(digit);
            if std::mem::replace(examined, places) == places {
                continue;
            }
            let mut singles = alone_in(BOX, places);
            if lines {
                singles |= alone_in(ROW, places) | alone_in(COLUMN, places);
            }
            if singles != 0 {
                sheet.place(singles, digit);
            }
        }
    }
}

/// The first naked single.
pub fn naked(sheet: &PencilMarks) -> Option<Deduction> {
    let [some, several, ..] = sheet.candidates.crowding();
    let cell = (some & !several).ones().next()?;
    let candidate = Candidate::new(cell, sheet.candidates.digits_in(cell).first());
    let pattern = Pattern::Single(Constraint::cell(cell));
    Some(Deduction::place(Technique::NakedSingle, candidate, pattern))
}
