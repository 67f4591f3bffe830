//! Halma: tidying pawns into a corner in the fewest moves.

mod columns;
mod draw;
mod game;
mod judge;
mod level;
mod marking;
mod methods;
mod play;
mod print;
mod prove;
mod puzzle;
mod read;
mod sheet;
mod solver;
mod symmetry;
mod task;
mod written;

use crate::game::Complete;
use crate::tables::Tabled;
pub use game::Halma;
pub use marking::{SheetMark, is_class_sheet, mark};
pub use sheet::{AnswerSheet, Figure, QUESTIONS, tidy};
pub use solver::{LAYER_WIDTH, MAX_WIDTH};

impl Tabled for Halma {}

impl Complete for Halma {
    const ABOUT: &'static str = "Step and jump pawns into a corner in the fewest moves";
}
