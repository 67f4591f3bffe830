//! The sudoku engine.
