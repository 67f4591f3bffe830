//! Rating puzzles as a solver does, on any thread.

use puzzledb_engine::Budget;
use puzzledb_engine::sudoku::Grid;
use puzzledb_engine::sudoku::rating::{self, Difficulty, RateError};

use super::steps::{STEP_COLUMNS, push_step};
use crate::game::Solver;
use crate::model::{Choice, Outcome, Result, Rows, Status, ValueRef, choice};
use crate::sudoku::puzzle::Puzzle;

pub struct Rater {
    pub keeps_steps: bool,
}

#[derive(Clone)]
pub struct Rated {
    rating: Result<Difficulty, Unratable>,
    /// The [`STEP_COLUMNS`] of each step, if they are kept.
    pub steps: Rows,
}

/// It is the answer for a puzzle that could not be loaded.
impl Default for Rated {
    fn default() -> Self {
        Self { rating: Err(Unratable::IllFormed), steps: Rows::default() }
    }
}

choice! {
    pub enum Unratable {
        IllFormed = "ill-formed",
        OtherSize = "not 9x9",
        NoSolution = "no solution",
        SeveralSolutions = "several solutions",
        Complete = "already complete",
    }
}

impl Rated {
    /// Pushes its rating, pearl and diamond, its hardest technique, the bits of them all, and why it has none.
    pub fn write(&self, row: &mut Rows) {
        match self.rating {
            Ok(Difficulty { rating, pearl, diamond, technique, techniques }) => {
                let bits: u64 = techniques.iter().map(|technique| 1 << technique as u8).sum();
                row.extend([rating, pearl, diamond].map(|rating| f64::from(rating).into()));
                row.push(technique.name()).push(bits).push(ValueRef::Null)
            }
            Err(why) => row.extend([ValueRef::Null; 5]).push(why.name()),
        };
    }
}

impl Rater {
    pub(crate) fn rate(&self, grid: &Grid, budget: &Budget) -> Result<Rated, RateError> {
        let mut rows = Rows::new(STEP_COLUMNS.len());
        if !self.keeps_steps {
            return Ok(Rated { rating: Ok(rating::rate(grid, budget)?), steps: rows });
        }
        let steps = rating::explain(grid, budget)?.collect::<Result<Vec<_>, _>>()?;
        (1..).zip(&steps).for_each(|(number, step)| push_step(&mut rows, number, step));
        Ok(Rated { rating: Ok(Difficulty::of(&steps).ok_or(RateError::Complete)?), steps: rows })
    }
}

impl Solver for Rater {
    type Puzzle = Puzzle;
    type Answer = Rated;

    fn solve(&self, puzzle: &Puzzle, budget: &Budget) -> Outcome<Rated> {
        let error = match self.rate(&puzzle.grid, budget) {
            Ok(rated) => return Outcome::new(Status::Solved, rated),
            Err(error) => error,
        };
        let why = match error {
            RateError::Stopped(stop) => return Outcome::stopped(stop),
            RateError::Size(_) => Unratable::OtherSize,
            RateError::NoSolution => Unratable::NoSolution,
            RateError::SeveralSolutions => Unratable::SeveralSolutions,
            RateError::Complete => Unratable::Complete,
        };
        Outcome::new(Status::Unsupported, Rated { rating: Err(why), ..Rated::default() })
            .because(error.to_string())
    }
}
