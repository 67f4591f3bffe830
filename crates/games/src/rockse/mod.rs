//! Rockse: the lightest path across a grid, by jumps that bonus cells add to.

mod columns;
mod draw;
mod functions;
mod game;
mod generate;
mod judge;
mod level;
mod methods;
mod paper;
mod play;
mod print;
mod prove;
mod puzzle;
mod read;
mod solver;
mod symmetry;
mod tables;
mod task;
mod written;

use crate::game::Complete;
use crate::sql::{Scalar, TableFunction};
pub use game::Rockse;
pub use methods::backward_jump;
pub use paper::found::{Found, cells_of};
pub use paper::optimum::{Entry, OptimumTable};
pub use paper::questions::{
    Longest, forbidden_step, greedy, longest, parse_cell, parse_mask, parse_pairs, possible_jumps,
    search, weight, write_mask, write_pairs,
};
pub use paper::sheet::{AnswerSheet, Figure, QUESTIONS};
pub use puzzle::Puzzle;
pub use tables::load_within;

impl Complete for Rockse {
    const ABOUT: &'static str = "Jump across a grid of penalties by the lightest path";
    const FUNCTIONS: &'static [Scalar] = functions::ALL;
    const TABLE_FUNCTIONS: &'static [TableFunction] = functions::TABLES;
}
