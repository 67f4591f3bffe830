//! One grid's candidates, outside the vectors.

use crate::sudoku::rules::Grid;

/// The candidates of each cell of one grid. A filled cell has its digit as its only candidate.
pub type Node = [u16; 81];

/// The set of all nine digits.
pub const ALL: u16 = 0x1ff;

/// The node of a puzzle before any deduction.
pub fn node(cells: &[u8; 81]) -> Node {
    cells.map(candidates)
}

#[inline(always)]
pub(super) fn candidates(digit: u8) -> u16 {
    const SETS: [u16; 16] = [ALL, 1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0];
    SETS[usize::from(digit & 15)]
}

/// The grid of a node with one candidate in each cell.
#[inline]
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
