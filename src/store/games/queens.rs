//! Positions, and their lists of solutions, in the database.

use puzzledb_games::queens::Queens;

use super::stored::{Measure, Sample, Schema, StoredGame, TypedSet};

const SAMPLE: Sample = Sample {
    set: include_str!("../../../data/queens.csv"),
    methods: &[("all", &[])],
    queries: &[("queens-counts", &[])],
};

static SCHEMA: Schema = Schema {
    typed_view: Some((
        "queens_position",
        &[("n", "NEW.n"), ("queens", "lower(trim(coalesce(NEW.queens, '')))")],
    )),
    ..Schema::plain(
        TypedSet { name: "manual-queens", holds: "queens positions" },
        include_str!("queens.sql"),
        Measure::Number("solution_count"),
        SAMPLE,
    )
};

impl StoredGame for Queens {
    fn schema(&self) -> &'static Schema {
        &SCHEMA
    }
}
