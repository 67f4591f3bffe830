//! N-Queens: completing a board so that no queen attacks another.

mod columns;
mod draw;
mod functions;
mod game;
mod judge;
mod play;
mod print;
mod prove;
mod puzzle;
mod read;
mod search;
mod solver;
mod symmetry;
mod tables;
mod task;
pub mod tools;
mod totals;
mod written;

use crate::game::Complete;
use crate::sql::{Scalar, TableFunction};
pub use game::Queens;

impl Complete for Queens {
    const ABOUT: &'static str = "Place n queens on a board so that none attacks another";
    const FUNCTIONS: &'static [Scalar] = functions::ALL;
    const TABLE_FUNCTIONS: &'static [TableFunction] = functions::TABLES;
}
