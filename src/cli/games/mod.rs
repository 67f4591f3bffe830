//! Each game's own commands.

pub(super) mod boggle;
mod class;
pub(super) mod halma;
pub(super) mod queens;
pub(super) mod rockse;
pub(super) mod sudoku;
pub(super) mod variant;
