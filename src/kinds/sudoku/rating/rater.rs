//! Rating stored puzzles.

use super::super::game::Sudoku;
use super::super::puzzle::Puzzle;
use super::steps::{STEP_COLUMNS, push_step};
use super::tables::{RATINGS, STEPS, Unratable, push_rating};
use crate::engine::sudoku::Grid;
use crate::engine::sudoku::rating::{self, Difficulty, RateError};
use crate::engine::{Budget, Stop};
use crate::kinds::derivation::Derivation;
use crate::model::{Game, Outcome, Plan, Result, Rows, Solver, Status};
use crate::store::{Db, Fact, Scope};

pub(crate) struct Rater {
    pub(crate) keeps_steps: bool,
}

pub(crate) struct Rated {
    rating: Result<Difficulty, Unratable>,
    /// The [`STEP_COLUMNS`] of each step, if they are kept.
    pub(crate) steps: Rows,
}

/// It is the answer for a puzzle that could not be loaded.
impl Default for Rated {
    fn default() -> Self {
        Self { rating: Err(Unratable::IllFormed), steps: Rows::default() }
    }
}

impl Rater {
    fn rate(&self, grid: &Grid, budget: &Budget) -> Result<Rated, RateError> {
        let mut rows = Rows::new(STEP_COLUMNS.len());
        if !self.keeps_steps {
            return Ok(Rated { rating: Ok(rating::rate(grid, budget)?), steps: rows });
        }
        let steps = rating::explain(grid, budget)?.collect::<Result<Vec<_>, _>>()?;
        (1..).zip(&steps).for_each(|(number, step)| push_step(&mut rows, number, step));
        Ok(Rated { rating: Ok(Difficulty::of(&steps).ok_or(RateError::Complete)?), steps: rows })
    }
}

fn unratable(error: &RateError) -> Result<Unratable, Stop> {
    match *error {
        RateError::Stopped(stop) => Err(stop),
        RateError::Size(_) => Ok(Unratable::OtherSize),
        RateError::NoSolution => Ok(Unratable::NoSolution),
        RateError::SeveralSolutions => Ok(Unratable::SeveralSolutions),
        RateError::Complete => Ok(Unratable::Complete),
    }
}

/// A grid's rows of [`RATINGS`] or of [`STEPS`], without their ids.
pub(crate) fn rows_of(fact: &Fact, grid: &Grid, budget: &Budget) -> Result<Rows, Stop> {
    let keeps_steps = fact.name == STEPS.name;
    let Rated { rating, steps } = match (Rater { keeps_steps }).rate(grid, budget) {
        Ok(rated) => rated,
        Err(error) => Rated { rating: Err(unratable(&error)?), ..Rated::default() },
    };
    let mut row = Rows::new(RATINGS.columns.len() - 1);
    push_rating(&mut row, rating);
    Ok(if keeps_steps { steps } else { row })
}

impl Solver for Rater {
    type Puzzle = Puzzle;
    type Answer = Rated;

    fn solve(&self, puzzle: &Puzzle, budget: &Budget) -> Outcome<Rated> {
        let error = match self.rate(&puzzle.grid, budget) {
            Ok(rated) => return Outcome::new(Status::Solved, rated),
            Err(error) => error,
        };
        let why = match unratable(&error) {
            Ok(why) => why,
            Err(stop) => return Outcome::stopped(stop),
        };
        Outcome::new(Status::Unsupported, Rated { rating: Err(why), ..Rated::default() })
            .because(error.to_string())
    }
}

impl Derivation for Rater {
    type Kind = Sudoku;

    const STAGE: &'static str = "rating";

    fn pending(&self, scope: &Scope, _plan: &Plan) -> Scope {
        if self.keeps_steps { STEPS.lacking(scope) } else { RATINGS.lacking(scope) }
    }

    /// A puzzle that the budget cut short gets no row, so the next run takes it again.
    fn save<'a>(
        &self,
        db: &Db,
        facts: impl Iterator<Item = (i64, &'a Outcome<Rated>)>,
        _plan: &Plan,
    ) -> Result<()> {
        let facts: Vec<_> = facts.filter(|(_, outcome)| outcome.cut.is_none()).collect();
        let (Some(&(first, _)), Some(&(last, _))) = (facts.first(), facts.last()) else {
            return Ok(());
        };
        // An earlier run may have stored a rating without steps, and another run both meanwhile.
        let range = Scope::all(Sudoku::NAME).between(first, last);
        let (rated, explained) = (RATINGS.ids(db, &range)?, STEPS.ids(db, &range)?);
        let mut ratings = Rows::new(RATINGS.columns.len());
        let mut steps = Rows::new(STEPS.columns.len());
        for (id, Outcome { answer, .. }) in facts {
            if rated.binary_search(&id).is_err() {
                push_rating(ratings.push(id), answer.rating);
            }
            if explained.binary_search(&id).is_err() {
                for step in answer.steps.iter() {
                    steps.push(id).extend(step.values());
                }
            }
        }
        db.insert(RATINGS.table, RATINGS.columns, &ratings)?;
        db.insert(STEPS.table, STEPS.columns, &steps)
    }
}
