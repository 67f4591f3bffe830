//! Singles, for a vector's worth of puzzles at a time. The rule that finishes a puzzle is its grade.

use super::dock::Dock;
use super::node::{ALL, Node, candidates, grid};
use crate::simd::{Kernel, Lanes, Vectors};
use crate::sudoku::rules::{Grade, Grid};

/// The cells of each house. Rows, columns and boxes take turns, which spreads news fastest.
const HOUSES: [[u8; 9]; 27] = {
    let mut houses = [[0; 9]; 27];
    let mut index = 0;
    while index < 81 {
        let (house, k) = (index / 9, index % 9);
        houses[3 * house][k] = (house * 9 + k) as u8;
        houses[3 * house + 1][k] = (k * 9 + house) as u8;
        houses[3 * house + 2][k] = (house / 3 * 27 + house % 3 * 3 + k / 3 * 9 + k % 3) as u8;
        index += 1;
    }
    houses
};

/// What singles make of a puzzle.
pub enum Sifted<'a> {
    Solved(Grade, Grid),
    /// What is left of a hard one.
    Open(&'a Node),
}

impl Sifted<'_> {
    pub fn grade(&self) -> Grade {
        if let Self::Solved(grade, _) = self { *grade } else { Grade::Hard }
    }
}

pub struct Sift<'a> {
    pub puzzles: &'a [&'a [u8; 81]],
    pub report: &'a mut dyn FnMut(Sifted),
}

impl Kernel for Sift<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vectors>(self) {
        sift::<V::Lanes>(self.puzzles, self.report);
    }
}

#[inline(always)]
fn sift<V: Lanes>(puzzles: &[&[u8; 81]], report: &mut dyn FnMut(Sifted)) {
    let mut cells = [V::splat(0); 81];
    let (mut dock, mut node) = (Dock::new(), [0; 81]);
    for group in puzzles.chunks(V::LANES) {
        for (lane, puzzle) in group.iter().enumerate() {
            for (cell, &digit) in cells.iter_mut().zip(*puzzle) {
                cell.lanes_mut()[lane] = candidates(digit);
            }
        }
        let used = u32::MAX >> (32 - group.len());
        while !sweep::<V, false>(&mut cells).zero_lanes() & used != 0 {}
        let easy = filled(&cells);
        while !easy & used != 0 && !sweep::<V, true>(&mut cells).zero_lanes() & used != 0 {}
        let solved = filled(&cells);
        dock.take(&cells);
        for lane in 0..group.len() {
            dock.read(lane, &mut node);
            report(match (easy >> lane & 1, solved >> lane & 1) {
                (0, 0) => Sifted::Open(&node),
                (0, _) => Sifted::Solved(Grade::Medium, grid(&node)),
                _ => Sifted::Solved(Grade::Easy, grid(&node)),
            });
        }
    }
}

/// Goes once over the houses, and returns a vector that is zero in the lanes that did not change.
/// Cells that clash lose their digit, so a full grid that does not change is a solution.
#[inline(always)]
fn sweep<V: Lanes, const HIDDEN: bool>(cells: &mut [V; 81]) -> V {
    let zero = V::splat(0);
    let mut changed = zero;
    for house in &HOUSES {
        let mut singles = [zero; 9];
        let (mut placed, mut clashing, mut once, mut twice) = (zero, zero, zero, zero);
        for k in 0..9 {
            let cell = cells[usize::from(house[k])];
            singles[k] = cell.single();
            clashing = clashing.or(placed.and(singles[k]));
            placed = placed.or(singles[k]);
            twice = twice.or(once.and(cell));
            once = once.or(cell);
        }
        let hidden = V::splat(ALL).without(twice);
        for k in 0..9 {
            let cell = &mut cells[usize::from(house[k])];
            let mut left = cell.without(placed).or(singles[k].without(clashing));
            if HIDDEN {
                left = left.and(hidden).if_zero(left, left.and(hidden));
            }
            changed = changed.or(cell.xor(left));
            *cell = left;
        }
    }
    changed
}

/// The lanes in which every cell has exactly one candidate.
#[inline(always)]
fn filled<V: Lanes>(cells: &[V; 81]) -> u32 {
    let mut least = V::splat(ALL);
    for cell in cells {
        least = least.min(cell.single());
    }
    !least.zero_lanes()
}
