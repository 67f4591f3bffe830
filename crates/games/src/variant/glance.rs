//! Telling a whole puzzle from a part of one, which is solved at once.

use std::time::Duration;

use puzzledb_engine::Budget;
use puzzledb_engine::variant::{self, Puzzle};

const GLANCE: Duration = Duration::from_millis(500);

/// The number of solutions, up to 2; `None` if none is found or ruled out in a moment.
pub(super) fn count_at_a_glance(puzzle: &Puzzle) -> Option<u64> {
    variant::solve(puzzle, 2, &Budget::default().with_timeout(GLANCE)).ok().map(|found| found.count)
}
