//! The solver is held against the checker, and the checker against the rules as they are published.

mod check;
mod notation;
pub mod random;
mod solver;

use super::{Grid, Puzzle, plain};
use crate::Budget;

#[track_caller]
fn puzzle(text: &str) -> Puzzle {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// Every solution, in order, by the plain search.
fn plain_solutions(puzzle: &Puzzle) -> Vec<Grid> {
    let mut all = Vec::new();
    plain::solutions(puzzle, u64::MAX, &Budget::default(), &mut |grid| all.push(grid)).unwrap();
    all.sort();
    all
}
