//! Positions and games in the database.

use puzzledb_games::halma::Halma;

use super::stored::{Measure, Sample, Schema, StoredGame, TypedSet};

const SAMPLE: Sample = Sample {
    set: include_str!("../../../data/halma.csv"),
    methods: &[("a", &[]), ("b", &[]), ("c", &[]), ("d", &[])],
    queries: &[("halma-game", &[("id", "$id")]), ("halma-methods", &[("set", "$set")])],
};

static SCHEMA: Schema = Schema::plain(
    TypedSet { name: "manual-halma", holds: "Halma positions" },
    Measure::Number("moves"),
    SAMPLE,
);

impl StoredGame for Halma {
    fn schema(&self) -> &'static Schema {
        &SCHEMA
    }
}
