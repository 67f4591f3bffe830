//! The sudoku benchmark.

fn main() {}
