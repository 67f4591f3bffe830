//! Positions and games in the database.

use puzzledb_games::halma::Halma;

use super::stored::{Measure, Sample, Schema, StoredGame, TypedSet};

const SAMPLE: Sample = Sample {
    set: include_str!("../../../data/halma.csv"),
    methods: &[("a", &[]), ("b", &[]), ("c", &[]), ("d", &[])],
    queries: &[("halma-game", &[("id", "$id")]), ("halma-methods", &[("set", "$set")])],
};

/// Pawns typed as Python writes them are stored as JSON.
const TYPED_PAWNS: &str = "(SELECT CASE WHEN json_valid(list) THEN json(list) ELSE NEW.pawns END
    FROM (SELECT replace(replace(replace(replace(NEW.pawns, '(', '['), ')', ']'), '{', '['), '}', ']') AS list))";

static SCHEMA: Schema = Schema {
    typed_view: Some((
        "halma_position",
        &[("size", "NEW.size"), ("jumps", "lower(NEW.jumps)"), ("pawns", TYPED_PAWNS)],
    )),
    ..Schema::plain(
        TypedSet { name: "manual-halma", holds: "Halma positions" },
        include_str!("halma.sql"),
        Measure::Number("moves"),
        SAMPLE,
    )
};

impl StoredGame for Halma {
    fn schema(&self) -> &'static Schema {
        &SCHEMA
    }
}
