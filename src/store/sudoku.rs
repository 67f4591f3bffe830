//! The sudoku kind.
