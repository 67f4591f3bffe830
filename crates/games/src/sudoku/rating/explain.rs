//! The steps of one puzzle, or of each in a stream, as rows.

use puzzledb_engine::Budget;
use puzzledb_engine::sudoku::Grid;
use puzzledb_engine::sudoku::rating::{self, Difficulty, RateError, Step, Technique};

use super::mistake::diagnose;
use super::rater::Rated;
use super::steps::{STEP_COLUMNS, push_step};
use crate::model::{Error, Outcome, Result, RowBuffer, RowSink, ValueRef, fault};
use crate::sudoku::puzzle::{Puzzle, push_grid};

/// The steps that solve a 9x9 puzzle, each worked out when it is asked for. It fails unless the
/// puzzle has a blank and exactly one solution. The budget is for them all.
pub fn steps(puzzle: &Grid, budget: &Budget) -> Result<impl Iterator<Item = Result<Step>> + use<>> {
    match rating::explain(puzzle, budget) {
        Ok(_) if !puzzle.cells().contains(&0) => Err(Error::input(RateError::Complete)),
        Ok(steps) => Ok(steps.map(|step| Ok(step?))),
        Err(RateError::Stopped(stop)) => Err(stop.into()),
        Err(error @ RateError::NoSolution) => Err(fault!("{error}: {}", diagnose(puzzle, budget)?)),
        Err(error) => Err(Error::input(error)),
    }
}

/// Gives `sink` the [`steps`] of a puzzle, in the columns that follow `id` in the view `sudoku_step`,
/// and returns its difficulty. If the budget runs out, the sink has had the steps so far.
pub fn explain(puzzle: &Grid, budget: &Budget, sink: &mut dyn RowSink) -> Result<Difficulty> {
    let (steps, mut taken) = (steps(puzzle, budget)?, Vec::new());
    let mut out = RowBuffer::begin(sink, &STEP_COLUMNS)?;
    for (number, step) in (1..).zip(steps) {
        let step = taken.push_mut(step.or_else(|error| out.flush().and(Err(error)))?);
        out.row_with(|row| push_step(row, number, step))?;
        // The next may take seconds.
        if step.technique() == Technique::NestedChains {
            out.flush()?;
        }
    }
    out.end()?;
    Ok(Difficulty::of(&taken).expect("a blank takes a step"))
}

pub fn stream_columns() -> Vec<&'static str> {
    [&["name", "puzzle"][..], &STEP_COLUMNS].concat()
}

/// Adds the rows of one puzzle of a stream: its steps, or one row with the reason that it has none.
pub fn print_steps(
    out: &mut RowBuffer,
    name: Option<&str>,
    puzzle: &Puzzle,
    outcome: &Outcome<Rated>,
) -> Result<()> {
    let mut print = |values: &mut dyn Iterator<Item = ValueRef>| {
        out.row_with(|row| {
            push_grid(row.push(name), Some(&puzzle.grid));
            row.extend(values);
        })
    };
    match outcome.detail.as_deref() {
        Some(why) => print(&mut [ValueRef::Null; 5].into_iter().chain([why.into()])),
        None => outcome.answer.steps.iter().try_for_each(|step| print(&mut step.values())),
    }
}
