//! A grid as nine vectors, and what the deductions share.

use crate::simd::{Shorts, Table};
use crate::sudoku::lanes::Node;

/// The candidates of a grid, by row and then column within the box.
pub(super) type Cells<V> = [[V; 3]; 3];

/// For each lane of a table, the first cell of its box.
pub(super) const CORNERS: [u16; 16] = [0, 3, 6, 0, 27, 30, 33, 27, 54, 57, 60, 54, 0, 3, 6, 0];

#[inline(always)]
pub(super) fn spread<V: Table>(node: &Node) -> Cells<V> {
    three!(|row| three!(|column| {
        let mut lanes = [0; 16];
        for (lane, corner) in lanes.iter_mut().zip(CORNERS) {
            *lane = node[usize::from(corner) + 9 * row + column];
        }
        V::load(&lanes)
    }))
}

#[inline(always)]
pub(super) fn gather<V: Table>(cells: &Cells<V>) -> Node {
    let tables = three!(|row| three!(|column| cells[row][column].store()));
    let mut node = [0; 81];
    for (row, sets) in node.chunks_exact_mut(9).enumerate() {
        for (column, set) in sets.iter_mut().enumerate() {
            *set = tables[row % 3][column % 3][row / 3 * 4 + column / 3];
        }
    }
    node
}

/// The same cells, by column and then row.
#[inline(always)]
pub(super) fn transposed<V: Shorts>(cells: &Cells<V>) -> Cells<V> {
    three!(|column| three!(|row| cells[row][column]))
}

/// The digits in any of three sets.
#[inline(always)]
pub(super) fn any<V: Shorts>([a, b, c]: [V; 3]) -> V {
    a.or(b).or(c)
}

/// The digits in at least two of three sets.
#[inline(always)]
pub(super) fn repeated<V: Shorts>([a, b, c]: [V; 3]) -> V {
    a.and(b).or(a.or(b).and(c))
}

/// The digits in the two sets other than number `index`.
#[inline(always)]
pub(super) fn others<V: Shorts>(sets: [V; 3], index: usize) -> V {
    sets[(index + 1) % 3].or(sets[(index + 2) % 3])
}

/// The candidates of `cell` that are not `shared`, if it has any, and else all of them.
#[inline(always)]
pub(super) fn keep_hidden<V: Shorts>(cell: V, shared: V) -> V {
    cell.without(cell.without(shared).if_zero(V::splat(0), shared))
}
