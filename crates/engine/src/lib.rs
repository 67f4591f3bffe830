//! The rules and solvers of puzzledb, a module for each game. Nothing here touches SQL, files or the terminal.

pub mod boggle;
pub mod halma;
pub mod queens;
pub mod rockse;
pub mod sudoku;
pub mod variant;

mod budget;
#[doc(hidden)]
pub mod literal;
mod rng;
mod simd;
mod turn;

pub use budget::{Budget, Stop};
#[doc(hidden)]
pub use budget::{Pace, discard};
pub use rng::Rng;
#[doc(hidden)]
pub use {sudoku::rating::Level, turn::Turn};
