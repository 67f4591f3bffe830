//! Sudoku, from 4x4 to 25x25.
//!
//! A *grid* of side n has n rows, columns and boxes, which are its *houses*, and n² *cells*, numbered
//! row by row from 0. Its [`Order`] gives its side and the shape of its boxes. A cell is blank or holds
//! a *digit* from 1 to n. The digits that a puzzle starts with are its *givens*, and a *solution* fills
//! the blanks so that each house holds each digit once. A *band* is a row of boxes and a *stack* a
//! column of boxes.
//!
//! A blank cell's *candidates* are the digits that none of its three houses holds. A *naked single*
//! is a cell with one candidate; a *hidden single* is a digit with one place left in a house. A
//! puzzle with one solution has a [`Grade`], which says which singles finish it.
//!
//! ```
//! # mod puzzledb { pub use puzzledb_engine as engine; }
//! use puzzledb::engine::Budget;
//! use puzzledb::engine::sudoku::{self, Grade, Grid};
//!
//! let puzzle: Grid =
//!     "12..6.9...49...2..5..29.43.7....2.18.3.716.2.91.5....6.78.54..3..3...67...1.2..54".parse()?;
//! let answer = sudoku::solve(&puzzle, 2, &Budget::default())?;
//! assert_eq!((answer.count, answer.grade), (1, Some(Grade::Easy)));
//! sudoku::check(&puzzle, &answer.solution.unwrap())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod rules;

pub mod rating;

mod check;
mod generate;
mod notation;

// The paper's methods, over a plain board.
mod board;
mod hint;
mod singles;
mod tree;

// The tuned method: two SIMD solvers for 9x9, clause learning for the other orders.
mod exact;
mod lanes;
mod learn;
mod spread;
mod tally;

mod canonical;
mod chromatic;
mod cnf;
mod count;
mod cycles;
mod disguise;
mod first;
mod normal;
#[doc(hidden)]
pub mod signature;

#[cfg(test)]
mod tests;

pub use canonical::canonical;
pub use check::{Fault, check};
pub use disguise::Disguise;
pub use exact::{solutions, solve, solve_batch};
pub use generate::{GenerateError, Recipe, Symmetry, generate};
pub use hint::{Hint, hint};
pub use notation::{Alphabet, ParseError};
pub use rules::{Grade, Grid, House, Order};
pub use tally::Answer;

// What the solver of variants shares.
pub(crate) use lanes::pass;

// What the games and the benchmark need beside those.
#[doc(hidden)]
pub use self::{
    board::clash,
    check::latin_fault,
    chromatic::{Graph, Polynomial},
    cnf::Cnf,
    count::{BandClass, band_classes, count_by_enumeration},
    exact::{solve_batch_on, solve_on},
    first::first,
    normal::normal_form,
    notation::{is_blank, is_one_cell, is_rule, symbol, words},
    singles::{Singles, singles},
    tree::{Walk, explore},
};
#[doc(hidden)]
pub use crate::simd::Backend;
