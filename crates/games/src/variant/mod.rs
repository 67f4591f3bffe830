//! Variant Sudoku: killer, jigsaw, thermo and the rest.

mod columns;
mod draw;
mod game;
mod glance;
mod judge;
mod play;
mod print;
mod prove;
mod puzzle;
mod read;
mod solver;
mod symmetry;
mod tables;
mod task;
mod tools;
mod words;
mod written;

pub mod links;

use crate::game::Complete;
pub use game::Variant;
pub use tools::{explain, link};

impl Complete for Variant {
    const ABOUT: &'static str = "Solve killer, jigsaw, thermo and other Sudokus with further rules";
}
