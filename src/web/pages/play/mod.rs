//! Playing: choosing a puzzle, and a game of it.

mod board;
pub(crate) mod game;
pub(crate) mod lobby;
