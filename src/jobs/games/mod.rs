//! Each game's own tools.

pub mod boggle;
mod given;
pub mod halma;
pub mod queens;
pub mod rockse;
pub mod sudoku;
pub mod variant;
