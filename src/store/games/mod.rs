//! Each game's tables.

pub(crate) mod all;
pub(crate) mod boggle;
mod halma;
mod queens;
pub(crate) mod rockse;
pub(crate) mod rockse_edit;
pub(crate) mod stored;
pub(crate) mod sudoku;
mod variant;
