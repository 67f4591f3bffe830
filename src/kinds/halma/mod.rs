//! Halma: tidying pawns into a corner in the fewest moves.

mod draw;
mod game;
mod judge;
pub(crate) mod marking;
mod methods;
mod play;
mod print;
mod prove;
mod puzzle;
mod read;
pub(crate) mod sheet;
mod solver;
mod symmetry;
mod tables;
mod written;

use crate::kinds::kind::{Kind, Measure, Sample};
pub(crate) use game::Halma;

impl Kind for Halma {
    const ABOUT: &'static str = "Step and jump pawns into a corner in the fewest moves";
    const SAMPLE: Sample = Sample {
        set: include_str!("../../../data/halma.csv"),
        methods: &[("a", &[]), ("b", &[]), ("c", &[]), ("d", &[])],
        queries: &[("halma-game", &[("id", "$id")]), ("halma-methods", &[("set", "$set")])],
    };
    const MEASURE: Measure = Measure::Number("moves");
}
