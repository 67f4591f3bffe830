//! N-Queens: completing a board so that no queen attacks another.

mod draw;
mod functions;
mod game;
mod judge;
mod play;
mod print;
mod prove;
mod puzzle;
mod read;
mod solver;
mod symmetry;
mod tables;
pub mod tools;
mod totals;
mod written;

use crate::kinds::kind::{Kind, Measure, Sample};
use crate::store::Function;
pub(crate) use game::Queens;

impl Kind for Queens {
    const ABOUT: &'static str = "Place n queens on a board so that none attacks another";
    const SAMPLE: Sample = Sample {
        set: include_str!("../../../data/queens.csv"),
        methods: &[("all", &[])],
        queries: &[("queens-counts", &[])],
    };
    const MEASURE: Measure = Measure::Number("solution_count");
    const FUNCTIONS: &'static [Function] = functions::ALL;
}
