//! Cells, digits and conclusions in words.

use super::super::geometry::{self, Bits, Cells, Houses, Nine, house_named};
use super::super::step::{Candidate, Step};

/// What the step proves: `r1c1 is 5`, or `r1c1 and r1c2 are not 5, and r3c3 is not 1 or 2`.
pub(super) fn conclusion(step: &Step) -> String {
    match step.placements().next() {
        Some(placed) => statement(placed, true),
        None => denial(step.eliminations()),
    }
}

pub(super) fn statement(candidate: Candidate, is_on: bool) -> String {
    let verb = if is_on { "is" } else { "is not" };
    format!("{} {verb} {}", cell(candidate.cell), candidate.digit)
}

/// Says that `candidates` are false, with the cells that lose the same digits together.
pub(super) fn denial(candidates: impl Iterator<Item = Candidate>) -> String {
    let mut lost: [Nine; 81] = [0; 81];
    candidates.for_each(|candidate| lost[candidate.cell] |= 1 << (candidate.digit - 1));
    let mut groups: Vec<(Nine, Cells)> = Vec::new();
    for (at, lost) in lost.into_iter().enumerate().filter(|&(_, lost)| lost != 0) {
        match groups.iter_mut().find(|(digits, _)| *digits == lost) {
            Some((_, group)) => *group |= 1 << at,
            None => groups.push((lost, 1 << at)),
        }
    }
    let clause = |(lost, group): (Nine, Cells)| {
        let verb = if group.has_several() { "are" } else { "is" };
        format!("{} {verb} not {}", cells(group, "and"), digits(lost, "or"))
    };
    // The clauses have lists of their own, so even two are parted by a comma.
    let mut clauses: Vec<String> = groups.into_iter().map(clause).collect();
    if let [_, .., last] = &mut clauses[..] {
        last.insert_str(0, "and ");
    }
    clauses.join(", ")
}

pub(super) fn cell(cell: usize) -> String {
    format!("r{}c{}", cell / 9 + 1, cell % 9 + 1)
}

pub(super) fn cells(cells: Cells, conjunction: &str) -> String {
    list(cells.ones().map(cell), conjunction)
}

pub(super) fn digits(digits: Nine, conjunction: &str) -> String {
    list(digits.ones().map(|digit| (digit + 1).to_string()), conjunction)
}

/// `row 1`, or `rows 1 and 4`. Several houses are all rows or all columns.
pub(super) fn houses(houses: Houses) -> String {
    if !houses.has_several() {
        return house_named(houses.first()).to_string();
    }
    let kind = if houses.first() < geometry::COLUMN { "rows" } else { "columns" };
    format!("{kind} {}", list(houses.ones().map(|house| (house % 9 + 1).to_string()), "and"))
}

/// `a`, `a and b`, or `a, b and c`.
pub(super) fn list(items: impl Iterator<Item = String>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}
