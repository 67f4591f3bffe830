//! Solving as a person would, which gives a puzzle its steps and its level.
//!
//! Each blank has *candidates*, the digits that it may still hold. Writing a digit takes it from the
//! cells that must differ, which is no step. Each [`Step`] uses the easiest [`Technique`] that writes a
//! digit or takes a candidate away, and a puzzle's level is that of the hardest. No deduction stands in
//! the way of another, so the level does not depend on the order in which they are found.
//!
//! ```
//! # mod puzzledb { pub use puzzledb_engine as engine; }
//! use puzzledb::engine::Budget;
//! use puzzledb::engine::variant::{self, Puzzle, human};
//!
//! let text = ".Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4.Cage~7~R2C1~R3C1.~R3C2_1.V~R3C3~R3C4";
//! let puzzle: Puzzle = text.parse()?;
//! let solution = variant::solve(&puzzle, 2, &Budget::default())?.solution.unwrap();
//! let steps = human::explain(&puzzle, &solution, &Budget::default())?;
//! assert_eq!(steps.iter().filter(|step| step.written.is_some()).count(), 15);
//! assert_eq!(human::level(&puzzle, &solution, &Budget::default())?.name(), "easy");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod agenda;
mod areas;
mod chains;
mod clue;
mod hint;
mod pad;
mod patterns;
mod sheet;
mod technique;
mod words;

#[cfg(test)]
pub(super) mod tests;

use super::grid::{Cell, Digits, Grid};
use super::puzzle::Puzzle;
pub use crate::sudoku::rating::Level;
use crate::{Budget, Stop};
pub use hint::next_digit;
pub(super) use pad::Pad;
pub(super) use sheet::Sheet;
pub use technique::Technique;

/// One deduction.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// How it is made.
    pub technique: Technique,
    /// The digit that it writes, if any.
    pub written: Option<(Cell, u8)>,
    /// Otherwise, the candidates that it takes away.
    pub removed: Vec<(Cell, Digits)>,
    /// Why, and what follows, in English sentences.
    pub reason: String,
}

/// The level of a puzzle whose only solution is `solution`. One with no blank is easy.
pub fn level(puzzle: &Puzzle, solution: &Grid, budget: &Budget) -> Result<Level, Stop> {
    let sheet = Sheet::new(puzzle.layout(), puzzle.rules(), Level::Extreme);
    let level = Pad::new(&sheet, puzzle.marks(), solution).work(Level::Expert, budget)?;
    Ok(level.unwrap_or(Level::Extreme))
}

/// The steps that finish a puzzle whose only solution is `solution`.
pub fn explain(puzzle: &Puzzle, solution: &Grid, budget: &Budget) -> Result<Vec<Step>, Stop> {
    let sheet = Sheet::new(puzzle.layout(), puzzle.rules(), Level::Extreme);
    let mut pad = Pad::new(&sheet, puzzle.marks(), solution);
    pad.steps = Some(Vec::new());
    pad.work(Level::Extreme, budget)?;
    Ok(pad.steps.unwrap_or_default())
}
