//! `puzzledb._native`, which the Python package is written on. It uses the public library alone.
//!
//! Nothing here is public in Python: the package gives each call its signature and its documentation.

// From outside, the library's structs have no literals.
#![allow(clippy::field_reassign_with_default)]

mod arguments;
mod cells;
mod error;
mod jobs;
mod puzzles;
mod queries;
mod running;
mod sudoku;
mod tasks;

// It exports the entry point by which `puzzledb.sqlite` loads this library as an extension.
use puzzledb_sqlite as _;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;
    use std::io::Write;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        cells::values,
        jobs::job,
        puzzles::{Handle, check, generate, read, read_each, solve},
        queries::stored_queries,
        sudoku::{
            sudoku_canonical, sudoku_disguise, sudoku_explain, sudoku_hint, sudoku_rate,
            sudoku_solutions, sudoku_solve_cells, sudoku_solve_one, sudoku_solve_texts,
            sudoku_step_picture,
        },
        tasks::{reward, tasks},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the `puzzledb` command, and returns its exit status.
    #[pyfunction]
    fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| {
            let status = puzzledb::cli::run(arguments);
            // Only a Rust program does this as it ends.
            std::io::stdout().flush().ok();
            status
        })
    }

    /// Readies a process that does nothing but run jobs.
    #[pyfunction]
    fn dedicate_process() {
        puzzledb::cli::dedicate_process();
    }
}
