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
mod task;
pub mod tools;
mod totals;
mod written;

use crate::game::{Complete, PureFunction};
pub use game::Queens;
pub use symmetry::keys_of_row;

impl Complete for Queens {
    const ABOUT: &'static str = "Place n queens on a board so that none attacks another";
    const FUNCTIONS: &'static [PureFunction] = functions::ALL;
}
