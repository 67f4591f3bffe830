//! The 9x9 solver for one puzzle at a time: one grid spread over nine vectors.
//!
//! There is a vector for each place in a box, and it is a 3x3 table with an entry for each box.
//!
//! ```text
//!   a b c | a b c | a b c            vector a       vector e
//!   d e f | d e f | d e f         r1c1 r1c4 r1c7  r2c2 r2c5 r2c8     16 bits an entry,
//!   g h i | g h i | g h i         r4c1 r4c4 r4c7  r5c2 r5c5 r5c8     a bit a candidate
//!   ------+-------+------         r7c1 r7c4 r7c7  r8c2 r8c5 r8c8
//!   a b c | ...
//! ```
//!
//! Whatever happens within a box is then a bitwise operation between whole vectors, for all nine
//! boxes at once: `a | b | c` is what the top row of each box may hold. Only news along a line
//! needs a shuffle, which turns a table's rows or columns round.
//!
//! `sift` fills in singles, which grades the puzzle, and `search` does the rest. They reach the
//! same candidates and make the same guesses as [`lanes`](super::lanes), so the two solvers meet a
//! puzzle's solutions in the same order.

/// The array of `$value` for 0, 1 and 2, with no closure and no loop for the compiler to leave.
macro_rules! three {
    (|$index:pat_param| $value:expr) => {
        [three!($index, 0, $value), three!($index, 1, $value), three!($index, 2, $value)]
    };
    ($index:pat_param, $number:literal, $value:expr) => {{
        let $index: usize = $number;
        $value
    }};
}

mod deduce;
mod search;
mod sift;
#[cfg(test)]
mod tests;

use super::exact::Tally;
use super::lanes::{self, Node};
use super::rules::{Grade, Grid};
use crate::engine::Budget;
use crate::engine::simd::{Backend, Kernel, Shorts, Table, Vectors};

/// The candidates of a grid, by row and then column within the box.
type Cells<V> = [[V; 3]; 3];

/// Hands up to `limit` solutions of `puzzle` to `visit`, and says what singles made of it. The
/// tally leaves the first solution to `visit` too. `limit` is at least 1.
pub fn solve(
    backend: Backend,
    puzzle: &[u8; 81],
    limit: u64,
    budget: &Budget,
    visit: &mut dyn FnMut(Grid),
) -> (Tally, Grade) {
    backend.run(Solve { puzzle, limit, budget, visit })
}

struct Solve<'a> {
    puzzle: &'a [u8; 81],
    limit: u64,
    budget: &'a Budget,
    visit: &'a mut dyn FnMut(Grid),
}

impl Kernel for Solve<'_> {
    type Output = (Tally, Grade);

    #[inline(always)]
    fn run<V: Vectors>(self) -> (Tally, Grade) {
        let Self { puzzle, limit, budget, visit } = self;
        let mut cells = spread::<V::Table>(&lanes::node(puzzle));
        let grade = sift::sift(&mut cells);
        if grade == Grade::Hard {
            return (search::search(cells, limit, &budget.restarted(), visit), grade);
        }
        visit(lanes::grid(&gather(&cells)));
        (Tally { count: 1, ..Tally::default() }, grade)
    }
}

/// For each lane of a table, the first cell of its box.
const CORNERS: [u16; 16] = [0, 3, 6, 0, 27, 30, 33, 27, 54, 57, 60, 54, 0, 3, 6, 0];

#[inline(always)]
fn spread<V: Table>(node: &Node) -> Cells<V> {
    three!(|row| three!(|column| {
        let mut lanes = [0; 16];
        for (lane, corner) in lanes.iter_mut().zip(CORNERS) {
            *lane = node[usize::from(corner) + 9 * row + column];
        }
        V::load(&lanes)
    }))
}

#[inline(always)]
fn gather<V: Table>(cells: &Cells<V>) -> Node {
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
fn transposed<V: Shorts>(cells: &Cells<V>) -> Cells<V> {
    three!(|column| three!(|row| cells[row][column]))
}

/// The digits in any of three sets.
#[inline(always)]
fn any<V: Shorts>([a, b, c]: [V; 3]) -> V {
    a.or(b).or(c)
}

/// The digits in at least two of three sets.
#[inline(always)]
fn repeated<V: Shorts>([a, b, c]: [V; 3]) -> V {
    a.and(b).or(a.or(b).and(c))
}

/// The digits in the two sets other than number `index`.
#[inline(always)]
fn others<V: Shorts>(sets: [V; 3], index: usize) -> V {
    sets[(index + 1) % 3].or(sets[(index + 2) % 3])
}

/// The candidates of `cell` that are not `shared`, if it has any, and else all of them.
#[inline(always)]
fn keep_hidden<V: Shorts>(cell: V, shared: V) -> V {
    cell.without(cell.without(shared).if_zero(V::splat(0), shared))
}
