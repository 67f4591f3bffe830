//! What `puzzledb boggle` does with a board.

pub(crate) mod best;
pub(crate) mod hint;
pub(crate) mod round;
pub(crate) mod score;
pub(crate) mod setup;
pub(crate) mod steps;
