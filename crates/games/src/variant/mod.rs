//! Variant Sudoku: the notations that need JSON, beside those that the engine reads.

mod drawings;
mod f_puzzles_read;
mod f_puzzles_write;
mod keys;
mod lz_string;
mod sudokupad;

#[cfg(test)]
mod tests;

pub use f_puzzles_write::{Notes, Unwritable, f_puzzles};
pub use sudokupad::{read, sudokupad_link};
