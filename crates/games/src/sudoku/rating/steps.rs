//! A step as a row.

use std::fmt::Write;

use puzzledb_engine::sudoku::rating::{Candidate, Step};

use crate::model::{Rows, ValueRef};

/// The columns of a step, as in the view `sudoku_step`.
pub(crate) const STEP_COLUMNS: [&str; 6] =
    ["step", "technique", "rating", "placements", "eliminations", "reason"];

/// Pushes the [`STEP_COLUMNS`] of the step with this number.
pub(crate) fn push_step(row: &mut Rows, number: usize, step: &Step) {
    row.push(number).push(step.technique().name()).push(f64::from(step.rating()));
    push_candidates(row, step.placements(), "=");
    push_candidates(row, step.eliminations(), "<>");
    row.push_display(step);
}

/// Pushes `r1c2<>5 r1c3<>5`, or NULL for no candidates.
fn push_candidates(row: &mut Rows, candidates: impl Iterator<Item = Candidate>, sign: &str) {
    let mut candidates = candidates.peekable();
    if candidates.peek().is_none() {
        row.push(ValueRef::Null);
        return;
    }
    row.push_with(|out| {
        for Candidate { cell, digit } in candidates {
            write!(out, "r{}c{}{sign}{digit} ", cell / 9 + 1, cell % 9 + 1)
                .expect("a string takes any text");
        }
        out.pop();
    });
}
