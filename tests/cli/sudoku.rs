//! sudoku, as a user drives it.
