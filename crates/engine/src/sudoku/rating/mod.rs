//! Rates and explains 9x9 Sudokus as people solve them, on the scale of Sudoku Explainer 1.2.1.
//!
//! A solve starts with every candidate that the givens allow. It tries each [`Technique`] in turn,
//! takes one [`Step`] of the first that has any, and starts again. Each step has a [`Rating`], and
//! the puzzle's is the highest of them. [`rate`] gives that, [`explain`] and [`hint`] give the steps,
//! and [`generate`] makes puzzles to order. All depend on their arguments alone.
//!
//! ```
//! # mod puzzledb { pub use puzzledb_engine as engine; }
//! use puzzledb::engine::Budget;
//! use puzzledb::engine::sudoku::Grid;
//! use puzzledb::engine::sudoku::rating::{self, Level, Technique};
//!
//! let puzzle: Grid =
//!     ".3.....72..2....46....59.....6....8...5..47..4..8.......9.2....5...3.....67.8.1.3".parse()?;
//! let budget = Budget::default();
//! let difficulty = rating::rate(&puzzle, &budget)?;
//! assert_eq!(difficulty.rating.to_string(), "7.1");
//! assert_eq!(difficulty.level(), Level::Extreme);
//! assert!(difficulty.techniques.contains(Technique::XyzWing));
//!
//! for step in rating::explain(&puzzle, &budget)? {
//!     let step = step?;
//!     println!("{} {}: {step}", step.rating(), step.technique());
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// The words.
mod deduction;
mod error;
mod geometry;
mod literal;
mod position;
mod scale;
mod technique;

// The techniques, and the order that they are tried in.
mod chains;
mod patterns;
mod solver;

// A deduction, as a player is shown it.
mod picture;
mod sentence;
mod shape;
mod step;

mod generate;

#[cfg(test)]
mod tests;

pub use error::RateError;
pub use generate::{GenerateError, Request, generate};
pub use picture::{Link, Mark, Picture, Role};
pub use scale::{Level, ParseError, Rating};
pub use shape::Shape;
pub use step::{Candidate, Inference, Reason, Step};
pub use technique::{Technique, Techniques};

use std::fmt;
use std::iter::FusedIterator;
use std::sync::Arc;

use super::Grid;
use crate::{Budget, Stop};
use deduction::Deduction;
use patterns::singles;
use position::Position;
use solver::Solver;

/// How hard a puzzle is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Difficulty {
    /// The highest rating of any step: ER.
    pub rating: Rating,
    /// The highest up to and including the first placement: EP.
    pub pearl: Rating,
    /// That of the first step: ED.
    pub diamond: Rating,
    /// The technique of the first step with the highest rating.
    pub technique: Technique,
    /// The techniques of all the steps.
    pub techniques: Techniques,
}

impl Difficulty {
    /// What [`rate`] gives for the puzzle that [`explain`] takes these steps on; `None` for no steps.
    pub fn of(steps: &[Step]) -> Option<Self> {
        let mut found = Self::starting_with(&steps.first()?.deduction);
        let mut has_placed = false;
        for step in steps {
            found.record(&step.deduction, &mut has_placed);
        }
        Some(found)
    }

    /// The level of its rating.
    pub fn level(&self) -> Level {
        self.rating.level()
    }

    fn starting_with(&Deduction { technique, rating, .. }: &Deduction) -> Self {
        let techniques = Techniques::default();
        Self { rating, pearl: rating, diamond: rating, technique, techniques }
    }

    /// Takes the next step into account. `has_placed` says whether any so far has placed a digit.
    fn record(&mut self, step: &Deduction, has_placed: &mut bool) {
        self.techniques.insert(step.technique);
        if step.rating > self.rating {
            (self.rating, self.technique) = (step.rating, step.technique);
        }
        if !*has_placed {
            (self.pearl, *has_placed) = (self.rating, step.placement.is_some());
        }
    }
}

/// Rates `puzzle`, which must have exactly one solution.
pub fn rate(puzzle: &Grid, budget: &Budget) -> Result<Difficulty, RateError> {
    Ok(rate_up_to(puzzle, Rating::MAX, budget)?.expect("no step rates above the maximum"))
}

/// Rates `puzzle`, or gives `None` as soon as it is plain that its rating is above `ceiling`.
#[doc(hidden)]
pub fn rate_up_to(
    puzzle: &Grid,
    ceiling: Rating,
    budget: &Budget,
) -> Result<Option<Difficulty>, RateError> {
    let mut solver = Solver::new(puzzle)?;
    if solver.is_done() {
        return Err(RateError::Complete);
    }
    let Some(mut step) = solver.next_up_to(ceiling, budget)? else { return Ok(None) };
    let (mut found, mut has_placed) = (Difficulty::starting_with(&step), false);
    while step.rating <= ceiling {
        found.record(&step, &mut has_placed);
        solver.apply(&step);

        // Hidden singles of a kind that has been used can change nothing in the result, and lead
        // to the same position in any order, so they are placed in bulk.
        let has_used = |technique| found.techniques.contains(technique);
        let in_boxes = has_placed && has_used(Technique::HiddenSingleBox);
        let in_lines = in_boxes && has_used(Technique::HiddenSingleLine);
        if in_boxes {
            singles::fill(&mut solver.sheet, in_lines);
        }
        if solver.is_done() {
            // The last blank of the grid is the last of its houses.
            found.techniques.insert(Technique::FullHouse);
            return Ok(Some(found));
        }
        let next = if in_lines {
            solver.climb(ceiling, budget)
        } else {
            solver.next_up_to(ceiling, budget)
        };
        let Some(next) = next? else { break };
        step = next;
    }
    Ok(None)
}

/// The steps that [`rate`] takes on `puzzle`, each found when it is asked for. The budget is for
/// them all. A complete grid has none.
pub fn explain(puzzle: &Grid, budget: &Budget) -> Result<Steps, RateError> {
    let mut solver = Solver::new(puzzle)?;
    solver.check(budget)?;
    Ok(Steps { solver: Some(solver), budget: budget.clone() })
}

/// The steps from `position` up to and including its next placement. Only the digits of the
/// position count, so eliminations that an earlier hint made may be made again.
///
/// ```
/// # mod puzzledb { pub use puzzledb_engine as engine; }
/// use puzzledb::engine::Budget;
/// use puzzledb::engine::sudoku::rating::hint;
///
/// let position =
///     "..67....1.346.9..5....1.9.......3..9..2.......5..8.32.8.3...6..5....7.....9358...".parse()?;
/// let steps = hint(&position, &Budget::default())?;
/// assert_eq!(steps[0].to_string(), "r2c1 is the only place for 1 in box 1.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn hint(position: &Grid, budget: &Budget) -> Result<Vec<Step>, RateError> {
    let mut steps = Vec::new();
    for step in explain(position, budget)? {
        if steps.push_mut(step?).placements().next().is_some() {
            break;
        }
    }
    Ok(steps)
}

/// The steps of a solve. They end with the grid complete, or after an error.
pub struct Steps {
    solver: Option<Solver>,
    budget: Budget,
}

impl Steps {
    /// Writes in a digit of the solution, unless a step already has. Later steps go on from there.
    #[doc(hidden)]
    pub fn place(&mut self, cell: usize, digit: u8) {
        if let Some(solver) = &mut self.solver {
            solver.sheet.place(1 << cell & solver.sheet.blanks, usize::from(digit - 1));
        }
    }
}

impl Iterator for Steps {
    type Item = Result<Step, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut solver = self.solver.take().filter(|solver| !solver.is_done())?;
        let deduction = match solver.next_up_to(Rating::MAX, &self.budget) {
            Ok(Some(deduction)) => deduction,
            Err(RateError::Stopped(stop)) => return Some(Err(stop)),
            _ => unreachable!("a proper puzzle always has a next step"),
        };
        let position = Arc::new(Position::new(solver.sheet.clone()));
        solver.apply(&deduction);
        self.solver = Some(solver);
        Some(Ok(Step::new(deduction, position)))
    }
}

impl FusedIterator for Steps {}

impl fmt::Debug for Steps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Steps").finish_non_exhaustive()
    }
}
