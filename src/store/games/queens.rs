//! Positions, and their lists of solutions, in the database.

use puzzledb_engine::Budget;
use puzzledb_games::game::DisguiseKeys;
use puzzledb_games::model::Result;
use puzzledb_games::queens::{Queens, keys_of_row};

use super::stored::{Measure, Sample, Schema, StoredGame, TypedSet};
use crate::store::connection::store::Store;
use crate::store::records::scope::Scope;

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
    list_table: Some("queens_listed"),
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

    fn disguise_keys(
        &self,
        db: &Store,
        scope: &Scope,
        solutions: Option<&Budget>,
    ) -> Result<Vec<DisguiseKeys>> {
        let known = match solutions {
            Some(_) => {
                "iif(json_valid(p.extra), p.extra ->> 'solution', NULL),
                (SELECT solution FROM queens_outcome WHERE id = p.id AND is_best)"
            }
            None => "NULL, NULL",
        };
        let sql = format!("SELECT p.id, p.n, p.queens, {known} FROM {} ORDER BY p.id", scope.sql());
        db.select(&sql, &scope.arguments())?.iter().map(|row| keys_of_row(row, solutions)).collect()
    }
}
