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
mod dock;
mod node;
mod search;
mod sift;

pub use deduce::{chosen_cell, pass};
pub use node::{ALL, Node, grid, node};
pub use search::{CLOCK_PERIOD, PATIENCE, Search, Sharing, is_solvable};
pub use sift::Sifted;

use crate::Budget;
use crate::simd::Backend;

/// Fills in the singles of each puzzle in turn, and reports what comes of it.
pub fn sift(backend: Backend, puzzles: &[&[u8; 81]], report: &mut dyn FnMut(Sifted)) {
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
