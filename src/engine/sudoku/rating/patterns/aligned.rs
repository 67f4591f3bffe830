//! Aligned pair and triple exclusion.
//!
//! Take two or three cells, and list the ways to fill them. A way fails if it repeats a digit among
//! peers, or takes every candidate of a *blocker*: a cell that sees them all. A candidate that is
//! in no way that is left can go.

use super::super::deduction::{Deduction, Pattern};
use super::super::geometry::*;
use super::super::position::Position;
use super::super::technique::Technique;

/// The first pair that eliminates something, of those that involve a `changed` cell.
pub fn pair(position: &Position, changed: Cells) -> Option<Deduction> {
    let [_, two, three, _] = position.sheet.candidates.crowding();
    pairs(position, two & !three, changed).find_map(|(a, b, blockers)| {
        let excluded = |cell, other| {
            let fails = move |&digit: &usize| partners(position, cell, digit, other, blockers) == 0;
            position.digits(cell).ones().filter(fails).map(move |d| Candidate::new(cell, d))
        };
        let mut victims = excluded(a, b).chain(excluded(b, a)).peekable();
        victims.peek()?;
        let pattern = Pattern::Aligned { cells: 1 << a | 1 << b, blockers };
        Some(Deduction::eliminate(Technique::AlignedPair, victims.collect(), pattern))
    })
}

/// The first triple that eliminates something, of those that involve a `changed` cell. Its third
/// cell has at most three candidates, and sees one of the other two.
pub fn triple(position: &Position, changed: Cells) -> Option<Deduction> {
    let [_, two, _, four] = position.sheet.candidates.crowding();
    let small = two & !four;
    pairs(position, small, ALL_CELLS).find_map(|(a, b, blockers)| {
        let thirds = small & !(1 << a | 1 << b) & seeing_several(blockers);
        let mut thirds = peers_by_house(a, thirds).chain(peers_by_house(b, thirds & !PEERS[a]));
        thirds.find_map(|c| {
            let (cells, blockers): (Cells, _) = (1 << a | 1 << b | 1 << c, blockers & PEERS[c]);
            if (cells | blockers) & changed == 0 {
                return None;
            }
            // Within one house, subsets have already found all there is.
            if common_houses(cells).ones().any(|house| blockers & !HOUSE[house] == 0) {
                return None;
            }
            let eliminations = excluded(position, [a, b, c], blockers)?;
            let pattern = Pattern::Aligned { cells, blockers };
            Some(Deduction::eliminate(Technique::AlignedTriple, eliminations, pattern))
        })
    })
}

/// The pairs of blanks that both see at least two `small` cells, with those cells.
fn pairs(
    position: &Position,
    small: Cells,
    changed: Cells,
) -> impl Iterator<Item = (usize, usize, Cells)> {
    let blanks = position.sheet.blanks;
    let with = move |b: usize| {
        let earlier = blanks & ((1 << b) - 1) & seeing_several(small & PEERS[b]);
        earlier.ones().map(move |a| (a, b, small & PEERS[a] & PEERS[b]))
    };
    let involves = move |&(a, b, blockers): &(usize, usize, Cells)| {
        (1 << a | 1 << b | blockers) & changed != 0
    };
    blanks.ones().flat_map(with).filter(involves)
}

/// The cells that see at least two of `cells`.
fn seeing_several(cells: Cells) -> Cells {
    let add =
        |(one, two): (Cells, Cells), cell: usize| (one | PEERS[cell], two | one & PEERS[cell]);
    cells.ones().fold((0, 0), add).1
}

/// The digits that `other` can hold when `cell` holds `digit`.
fn partners(position: &Position, cell: usize, digit: usize, other: usize, blockers: Cells) -> Nine {
    let mut digits = position.digits(other) & !(Nine::from(PEERS[cell].has(other)) << digit);
    for blocker in (blockers & position.sheet.places(digit)).ones() {
        digits &= !(position.digits(blocker) ^ 1 << digit);
    }
    digits
}

/// The candidates of three cells that are in no way to fill them, if there are any.
fn excluded(position: &Position, cells: [usize; 3], blockers: Cells) -> Option<Candidates> {
    let [a, b, c] = cells;
    let clash = |cell: usize, other, digit: Nine| if PEERS[cell].has(other) { digit } else { 0 };
    let mut unused = cells.map(|cell| position.digits(cell));
    for x in position.digits(a).ones().map(|digit| 1 << digit) {
        for y in (position.digits(b) & !clash(a, b, x)).ones().map(|digit| 1 << digit) {
            let mut zs = position.digits(c) & !clash(a, c, x) & !clash(b, c, y);
            for blocker in blockers.ones() {
                match position.digits(blocker) & !(x | y) {
                    0 => zs = 0,
                    last if !last.has_several() => zs &= !last,
                    _ => {}
                }
            }
            if zs != 0 {
                unused = [unused[0] & !x, unused[1] & !y, unused[2] & !zs];
            }
        }
    }
    let victims = |(cell, digits)| Constraint::cell(cell).candidates(digits);
    (unused != [0; 3]).then(|| cells.into_iter().zip(unused).flat_map(victims).collect())
}
