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

mod cells;
mod deduce;
mod search;
mod sift;
#[cfg(test)]
mod tests;

use self::cells::{gather, spread};
use super::lanes;
use super::rules::{Grade, Grid};
use super::tally::Tally;
use crate::Budget;
use crate::simd::{Backend, Kernel, Vectors};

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
