//! Runs the engine's methods, and turns what they find into outcomes.

use std::fmt::Write;

use puzzledb_engine::queens::{self, ListError, Pieces, Position, Tally, backtrack, check};
use puzzledb_engine::{Budget, Pace, Stop};
use serde_json::json;

use super::puzzle::Answer;
use crate::game::{Solver, Split};
use crate::model::{Error, Outcome, Result, Status, choice};

choice! {
    pub enum MethodName {
        First = "first",
        Count = "count",
        All = "all",
        Backtrack = "backtrack",
    }
}

/// No count of a larger empty board would ever end.
const LARGEST_COUNTED: usize = 32;

/// The paper's algorithm compares every pair of queens at every node, between looks at the clock.
const LARGEST_BACKTRACKED: usize = 10_000;

/// The most that a queen of a solution takes, as a number and as text.
const BYTES_PER_QUEEN: usize = 20;

/// No method has options, so its name is all that a solver needs.
impl Solver for MethodName {
    type Puzzle = Position;
    type Answer = Answer;

    fn solve(&self, position: &Position, budget: &Budget) -> Outcome<Answer> {
        let outcome = match self {
            Self::First => first(position, budget),
            Self::Count if is_endless(position) => Ok(Outcome::unsupported(format!(
                "an empty board is counted up to n = {LARGEST_COUNTED}"
            ))),
            Self::Count => {
                queens::count(position, budget).and_then(|tally| count(position, tally, budget))
            }
            Self::All => listed(position, queens::all(position, budget), budget),
            Self::Backtrack if position.size() > LARGEST_BACKTRACKED => {
                Ok(Outcome::unsupported(format!(
                    "the paper's algorithm is run up to n = {LARGEST_BACKTRACKED}; use `first` or `all`"
                )))
            }
            Self::Backtrack => listed(position, backtrack::solve(position, budget), budget),
        };
        outcome.unwrap_or_else(Outcome::stopped)
    }

    fn split(&self, position: &Position) -> Option<Box<dyn Split<Answer>>> {
        if *self != Self::Count || is_endless(position) || !Pieces::are_many(position) {
            return None;
        }
        Some(Box::new(LongCount { position: position.clone(), pieces: Pieces::new(position) }))
    }
}

fn is_endless(position: &Position) -> bool {
    position.queens().is_empty() && position.size() > LARGEST_COUNTED
}

fn unsolvable(position: &Position) -> Outcome<Answer> {
    let fundamental = position.queens().is_empty().then_some(0);
    let answer = Answer { count: Some(0), fundamental, ..Answer::default() };
    let outcome = Outcome::new(Status::Unsolvable, answer);
    match check::peace(position.queens()) {
        Ok(()) => outcome,
        Err(attack) => outcome.because(attack.to_string()),
    }
}

fn first(position: &Position, budget: &Budget) -> Result<Outcome<Answer>, Stop> {
    let Some(solution) = queens::first(position, budget)? else { return Ok(unsolvable(position)) };
    budget.fits(BYTES_PER_QUEEN * position.size())?;
    let solution = Some(written(&solution, &Pace::new(budget))?);
    Ok(Outcome::new(Status::Solved, Answer { solution, ..Answer::default() }))
}

/// A solution as text, which on the largest boards takes longer than finding it.
fn written(solution: &queens::Solution, pace: &Pace) -> Result<String, Stop> {
    let mut text = String::new();
    for square in solution.squares() {
        pace.spend(1)?;
        let space = if text.is_empty() { "" } else { " " };
        write!(text, "{space}{square}").expect("a string takes any text");
    }
    Ok(text)
}

/// A count, with one of the solutions.
fn count(position: &Position, tally: Tally, budget: &Budget) -> Result<Outcome<Answer>, Stop> {
    if tally.solutions() == 0 {
        return Ok(unsolvable(position));
    }
    let mut outcome = first(position, budget)?;
    (outcome.answer.count, outcome.answer.fundamental) =
        (Some(tally.solutions()), tally.fundamental());
    Ok(outcome)
}

fn listed(
    position: &Position,
    list: Result<Vec<queens::Solution>, ListError>,
    budget: &Budget,
) -> Result<Outcome<Answer>, Stop> {
    let solutions = match list {
        Ok(solutions) if solutions.is_empty() => return Ok(unsolvable(position)),
        Ok(solutions) => solutions,
        Err(ListError::Stopped(stop)) => return Err(stop),
        Err(refusal) => {
            return Ok(Outcome::unsupported(format!("{refusal}; use `count` or `first`")));
        }
    };
    let (is_empty, pace) = (position.queens().is_empty(), Pace::new(budget));
    let entry = |solution: queens::Solution| {
        Ok((written(&solution, &pace)?, is_empty.then(|| solution.fundamental()).flatten()))
    };
    let list = solutions.into_iter().map(entry).collect::<Result<Vec<_>, Stop>>()?;
    let classes = list.iter().filter(|(_, copies)| copies.is_some()).count() as u64;
    let (count, solution) = (Some(list.len() as u64), Some(list[0].0.clone()));
    let fundamental = is_empty.then_some(classes);
    Ok(Outcome::new(Status::Solved, Answer { count, fundamental, solution, list }))
}

struct LongCount {
    position: Position,
    pieces: Pieces,
}

impl Split<Answer> for LongCount {
    fn plan(&self) -> String {
        self.pieces.plan()
    }

    fn pieces(&self) -> usize {
        self.pieces.total()
    }

    fn run(&self, piece: usize, budget: &Budget) -> Result<String, Stop> {
        Ok(json!(self.pieces.count(piece, budget)?.to_array()).to_string())
    }

    fn join(&self, values: &[String]) -> Result<Outcome<Answer>> {
        let tallies = values.iter().map(|value| serde_json::from_str(value).map(Tally::from_array));
        let tally = tallies
            .sum::<Result<Tally, _>>()
            .map_err(|fault| Error::input(fault).within("a stored piece"))?;
        Ok(count(&self.position, tally, &Budget::default())?)
    }
}
