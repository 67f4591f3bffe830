//! `puzzledb sudoku`.
