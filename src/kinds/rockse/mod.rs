//! Rockse: the lightest path across a grid, by jumps that bonus cells add to.

mod draw;
mod functions;
mod game;
mod judge;
pub(crate) mod lab;
pub(crate) mod marking;
pub(crate) mod methods;
pub(crate) mod paper;
mod play;
mod print;
mod prove;
mod puzzle;
mod read;
pub(crate) mod reply;
pub(crate) mod sheet;
mod solver;
mod symmetry;
pub(crate) mod table;
pub(crate) mod tables;
mod written;

use crate::kinds::kind::{Kind, Measure, Sample};
use crate::store::Function;
pub(crate) use game::Rockse;

impl Kind for Rockse {
    const ABOUT: &'static str = "Jump across a grid of penalties by the lightest path";
    const SAMPLE: Sample = Sample {
        set: include_str!("../../../data/rockse.csv"),
        methods: &[("greedy", &[("horizon", "2")]), ("greedy", &[("horizon", "3")])],
        queries: &[
            ("rockse-successors", &[("id0", "$id"), ("i0", "0"), ("j0", "1")]),
            ("rockse-path", &[("id0", "$id")]),
            ("rockse-greedy-gap", &[("set", "$set")]),
        ],
    };
    const MEASURE: Measure = Measure::Number("weight");
    const FUNCTIONS: &'static [Function] = functions::ALL;
    const BARE_PARAMETERS: &'static [&'static str] =
        &[":id0 <rockse puzzle>", ":i0 <integer>", ":j0 <integer>"];
}
