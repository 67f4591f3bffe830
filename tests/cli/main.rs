//! The binary, driven as a user drives it.

mod boggle;
mod halma;
mod queens;
mod sudoku;

mod workdir;
