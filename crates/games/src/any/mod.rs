//! Any game behind one trait object, so that each job is written and compiled once.

mod bridge;
mod game;
mod solver;
mod values;

pub use game::{About, AnyCase, AnyGame, Auditor, Referee, Subject};
pub use solver::{AnySolver, any_solver};
pub use values::{AnyAnswer, AnyOutcome, AnyPuzzle, AnyShared};
