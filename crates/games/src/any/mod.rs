//! Any game behind one trait object, so that each job is written and compiled once.

mod bridge;
mod game;
mod solver;
mod values;

pub use game::{AnyGame, Auditor, Referee};
pub use solver::{AnySolver, any_solver};
pub use values::{AnyAnswer, AnyOutcome, AnyPuzzle, AnyShared};
