//! Sudoku, from 4x4 to 25x25.

mod draw;
pub(crate) mod forms;
mod game;
pub(crate) mod hint;
mod judge;
pub(crate) mod maths;
mod prove;
mod puzzle;
pub(crate) mod read;
mod solver;
mod tables;

use crate::kinds::kind::{Kind, Measure, Sample};
pub(crate) use game::Sudoku;

impl Kind for Sudoku {
    const SAMPLE: Sample = Sample {
        set: include_str!("../../../data/sudoku.csv"),
        methods: &[("singles", &[]), ("dfs", &[]), ("bfs", &[])],
        queries: &[("sudoku-grades", &[("set", "$set")]), ("sudoku-methods", &[("set", "$set")])],
    };
    const MEASURE: Measure = Measure::Words("grade", &["easy", "medium", "hard"]);
}
