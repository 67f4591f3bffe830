//! f-puzzles documents and the links that hold them, which need JSON. The engine reads the other notations.

mod drawings;
mod f_puzzles_read;
mod f_puzzles_write;
mod keys;
mod lz_string;
mod prose;
mod sudokupad;

#[cfg(test)]
mod tests;

pub use f_puzzles_write::{Notes, Unwritable, f_puzzles};
pub use prose::refuse_unstated;
pub use sudokupad::{read, sudokupad_link};
