//! Drawing sudoku.
