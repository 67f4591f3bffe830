//! Noticing that generated puzzles have the solution grids of older ones.
//!
//! A seed fills the same grids whatever the grade, and only erases other cells. A model that is
//! trained on one such set has seen the answers to the other.

use super::game::Sudoku;
use crate::engine::sudoku::{self, Grid, Order};
use crate::model::{Game, OPTION, Result};
use crate::store::{Db, Scope};

/// A repeated seed shows at the start of both runs, so only this many new puzzles are looked for,
/// among this many of each set.
const NEW: usize = 32;
const OLD: usize = 10_000;

/// Says so if the puzzles of `new` start as those of an older run did.
pub(super) fn warn_of_repeats(db: &Db, new: &Scope) -> Result<()> {
    let budget = db.monitor.budget();
    let grids = |scope: &Scope, limit| -> Result<Vec<Grid>> {
        let puzzles = db.next_puzzles::<Sudoku>(scope, limit, &budget)?;
        Ok(puzzles.into_iter().filter_map(|(_, puzzle)| Some(puzzle.ok()?.grid)).collect())
    };
    let (fresh, mut solutions) = (grids(new, NEW)?, Vec::new());
    // There are only 288 grids of 4x4.
    let Some(order) = fresh.first().map(Grid::order).filter(|&it| it >= Order::CLASSIC) else {
        return Ok(());
    };
    for set in db.sets()?.iter().filter(|set| set.kind == Sudoku::NAME) {
        let mut older = grids(&Scope::of(set).between(i64::MIN, new.first - 1), OLD)?;
        // With fewer clues than a proper puzzle has, a grid fits many solutions.
        older.retain(|grid| grid.order() == order && grid.clues() > order.cells() / 5);
        if solutions.is_empty() && !older.is_empty() {
            for puzzle in &fresh {
                solutions.extend(sudoku::solve(puzzle, 1, &budget)?.solution);
            }
        }
        let is_old = |solution: &&Grid| older.iter().any(|puzzle| solves(solution, puzzle));
        let repeats = solutions.iter().filter(is_old).count();
        if repeats > 0 {
            db.monitor.note(format!(
                "warning: {repeats} of the first {} new puzzles have the same solution grid as an \
                 older puzzle of `{}`, because one seed fills the same grids for every grade; for \
                 unrelated puzzles, make them again with another {OPTION}seed",
                solutions.len(),
                set.name,
            ));
            break;
        }
    }
    Ok(())
}

fn solves(solution: &Grid, puzzle: &Grid) -> bool {
    puzzle.cells().iter().zip(solution.cells()).all(|(&given, &digit)| given == 0 || given == digit)
}
