//! Reading sudoku files.
