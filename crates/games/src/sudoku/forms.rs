//! Working out each 9x9 puzzle's least form.

use puzzledb_engine::Budget;
use puzzledb_engine::sudoku::{Grid, canonical};

use super::puzzle::Puzzle;
use crate::game::Solver;
use crate::model::{Outcome, Status};

pub struct LeastForm;

impl Solver for LeastForm {
    type Puzzle = Puzzle;
    type Answer = Option<Grid>;

    fn solve(&self, puzzle: &Puzzle, _budget: &Budget) -> Outcome<Option<Grid>> {
        match canonical(&puzzle.grid) {
            Some(form) => Outcome::new(Status::Solved, Some(form)),
            None => Outcome::unsupported("only a 9x9 grid has a least form"),
        }
    }
}
