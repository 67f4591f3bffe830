//! Variant Sudoku, from 4x4 to 16x16: killer, jigsaw, thermo and the rest, in any combination.
//!
//! A grid of [`Size`] n has n rows and columns of *cells*, and its *digits* are 1 to n. A *house* is
//! n cells that hold each digit once. A [`Layout`] says which houses there are beside the rows and
//! columns: the usual *boxes*, the *regions* of a jigsaw, both or neither. Cells are *adjacent* if
//! they share an edge. A *line* is a list of cells, and its *neighbours* are next to each other in
//! that list, wherever they are in the grid.
//!
//! A [`Puzzle`] is a layout, the digits that each cell may hold, and rules. A cell that may hold one
//! digit is a *given*, and one that may hold some has *pencil marks*. A [`Rule`] is data: a [`Kind`],
//! cells and numbers. A *solution* is a [`Grid`] with no blank that keeps to all of those.
//!
//! A puzzle's own text is that of Interactive Sudoku Solver, *ISS* for short. [`notation`] reads that
//! and others. What cannot be read in full is refused, since dropping a rule makes another puzzle.
//!
//! ```
//! # mod puzzledb { pub use puzzledb_engine as engine; }
//! use puzzledb::engine::Budget;
//! use puzzledb::engine::variant::{self, Puzzle};
//!
//! let text = ".Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4.Cage~5~R2C1~R3C1.~R3C2_1.V~R2C3~R3C3";
//! let puzzle: Puzzle = text.parse()?;
//! let answer = variant::solve(&puzzle, 2, &Budget::default())?;
//! assert_eq!((answer.count, answer.count_is_exact), (1, true));
//! variant::check(&puzzle, &answer.solution.unwrap())?;
//!
//! let fault = variant::check(&puzzle, &"1234342121434312".parse()?).unwrap_err();
//! assert_eq!(fault.to_string(), "the V at R2C3 and R3C3 is broken");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod grid;
mod layout;
mod puzzle;
mod rule;
mod rules;

pub mod notation;

mod board;
mod check;
pub mod plain;

mod solve;
mod solver;

mod generate;
pub mod human;

#[cfg(test)]
mod tests;

pub use check::{Fault, House, check, check_so_far};
pub use generate::{Family, GenerateError, Recipe, generate};
pub use grid::{Cell, Digits, Grid, GridError, Size};
pub use layout::{Layout, LayoutError};
pub use puzzle::{MAX_LISTED_CELLS, MAX_RULES, Puzzle, PuzzleError};
pub use rule::{Kind, Rule};
pub use solve::{Answer, solutions, solve};
