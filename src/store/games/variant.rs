//! Variant Sudokus in the database.

use puzzledb_games::variant::Variant;

use super::stored::{Measure, Sample, Schema, StoredGame, TypedSet};

const SAMPLE: Sample = Sample {
    set: include_str!("../../../data/variant.csv"),
    methods: &[],
    queries: &[("variant-levels", &[("set", "$set")])],
};

/// Text typed on several lines is stored on one, unless that would run a comment into it.
const TYPED_TEXT: &str = "iif(instr(NEW.puzzle, '#'), NEW.puzzle,
    replace(replace(replace(replace(NEW.puzzle, ' ', ''), char(9), ''), char(10), ''), char(13), ''))";

static SCHEMA: Schema = Schema {
    typed_view: Some(("variant_grid", &[("puzzle", TYPED_TEXT)])),
    ..Schema::plain(
        TypedSet { name: "manual-variant", holds: "variant Sudokus" },
        include_str!("variant.sql"),
        Measure::Words {
            column: "level",
            words: &["easy", "medium", "hard", "expert", "extreme"],
            others: &[
                ("several solutions", "solution_count > 1"),
                ("no solution", "solution_count = 0"),
            ],
        },
        SAMPLE,
    )
};

impl StoredGame for Variant {
    fn schema(&self) -> &'static Schema {
        &SCHEMA
    }
}
