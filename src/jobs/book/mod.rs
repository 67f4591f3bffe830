//! A book of puzzles, from its recipe to its PDF.

mod gather;
mod make;
pub(crate) mod recipe;
