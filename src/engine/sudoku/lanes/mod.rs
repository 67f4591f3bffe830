//! The 9x9 solver for batches: a different grid in each lane of a vector.
//!
//! ```text
//!              lane 0     lane 1           lane 31
//!   cell 0   [000010110][100000000] ... [001100001]    one vector a cell,
//!   cell 1   [000000001][011000100] ... [000010000]    16 bits a lane,
//!    ...                                               a bit a candidate
//!   cell 80  [110000000][000001000] ... [010000110]
//! ```
//!
//! Laid out this way, a deduction is a few bitwise operations between whole vectors, with no
//! shuffle, table or branch, and it serves every lane at once. `sift` fills in singles, which grades
//! the puzzles and finishes most of them. `search` takes the rest: each lane walks a tree of its own,
//! and takes the next puzzle when it is done.

mod deduce;
mod search;
mod sift;

pub use deduce::chosen_cell;
pub use search::{CLOCK_PERIOD, PATIENCE, Search, Sharing, is_solvable};

use super::rules::{Grade, Grid};
use crate::engine::Budget;
use crate::engine::simd::{Backend, Lanes};

/// The candidates of each cell of one grid. A filled cell has its digit as its only candidate.
pub type Node = [u16; 81];

/// The set of all nine digits.
pub const ALL: u16 = 0x1ff;

/// The node of a puzzle before any deduction.
pub fn node(cells: &[u8; 81]) -> Node {
    cells.map(candidates)
}

#[inline(always)]
fn candidates(digit: u8) -> u16 {
    const SETS: [u16; 16] = [ALL, 1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0];
    SETS[usize::from(digit & 15)]
}

/// The grid of a node with one candidate in each cell.
pub fn grid(node: &Node) -> Grid {
    // A sum of comparisons vectorises on every processor, which counting zeros does not.
    let digit = |set: u16| {
        let has = |digits: u16| u8::from(set & digits != 0);
        1 + has(0b0_1010_1010) + 2 * has(0b0_1100_1100) + 4 * has(0b0_1111_0000) + 8 * has(256)
    };
    let mut cells = [0; 81];
    for (cell, &set) in cells.iter_mut().zip(node) {
        *cell = digit(set);
    }
    Grid::classic(cells)
}

/// Fills in the singles of each puzzle in turn, and reports what is left. The grade is `Hard`
/// unless they reach a solution.
pub fn sift(backend: Backend, puzzles: &[&[u8; 81]], report: &mut dyn FnMut(Grade, &Node)) {
    backend.run(sift::Sift { puzzles, report });
}

/// Finds up to `limit` solutions below each root, and hands each to `found` with its root's index.
pub fn search(
    backend: Backend,
    roots: &[Node],
    limit: u64,
    sharing: Sharing,
    budget: &Budget,
    found: &mut dyn FnMut(usize, &Node),
) -> Vec<Search> {
    if roots.is_empty() {
        return Vec::new();
    }
    backend.run(search::Forest::new(roots, limit, sharing, budget, found))
}

/// Copies a grid out of its lane.
#[inline(always)]
fn extract<V: Lanes>(cells: &[V; 81], lane: usize, node: &mut Node) {
    for (set, cell) in node.iter_mut().zip(cells) {
        *set = cell.lanes()[lane];
    }
}

/// Copies a grid into a lane.
#[inline(always)]
fn insert<V: Lanes>(cells: &mut [V; 81], lane: usize, node: &Node) {
    for (cell, &set) in cells.iter_mut().zip(node) {
        cell.lanes_mut()[lane] = set;
    }
}
