//! Counting solutions again with the engine's plain search, and working levels out again.

use puzzledb_engine::variant::human::{self, Level};
use puzzledb_engine::variant::{self, Puzzle, plain};
use puzzledb_engine::{Budget, Stop};

use crate::game::{Claim, Quantity, Relation, Trial};
use crate::sudoku::Count;

#[derive(Clone, Copy, PartialEq)]
pub enum Measure {
    Solutions,
    /// The place of the level in [`Level::ALL`]. Past the last, the puzzle has none.
    Level,
}

pub(super) fn at_level(level: Option<Level>) -> Claim<Measure> {
    Measure::Level
        .exactly(Level::ALL.iter().take_while(|&&other| Some(other) != level).count() as u64)
}

impl Quantity for Measure {
    fn describe(&self, relation: Relation, value: i128) -> String {
        match self {
            Self::Solutions => Count::describe(relation, value),
            Self::Level => match Level::ALL.get(value as usize) {
                Some(level) => format!("the level is {}", level.name()),
                None => "only a puzzle with one solution has a level".to_owned(),
            },
        }
    }
}

pub(super) fn prove(
    puzzle: &Puzzle,
    trial: &mut Trial<Measure>,
    budget: &Budget,
) -> Result<(), Stop> {
    let is_open = |trial: &Trial<Measure>, measure| trial.open().any(|&open| open == measure);
    // A level is whatever the steps give, so the same code finds it again. It goes first, since the
    // plain search may take all the time.
    if is_open(trial, Measure::Level) {
        let found = variant::solve(puzzle, 2, budget)?;
        found.cut_short.map_or(Ok(()), Err)?;
        let only = found.solution.filter(|_| found.count == 1);
        trial.establish(at_level(only.map(|it| human::level(puzzle, &it, budget)).transpose()?));
    }
    // It counts twice as far each time, until that settles every claim.
    let mut limit = 2u64;
    while is_open(trial, Measure::Solutions) {
        trial.establish(match plain::solutions(puzzle, limit, budget, &mut drop)? {
            count if count < limit => Measure::Solutions.exactly(count),
            count => Measure::Solutions.at_least(count),
        });
        limit = limit.saturating_mul(2);
    }
    Ok(())
}
