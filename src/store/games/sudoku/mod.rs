//! Grids, their solutions and their ratings in the database.

pub(crate) mod facts;
pub(crate) mod summary;

use puzzledb_games::model::{Chart, Error, Result, Value, ValueRef};
use puzzledb_games::sudoku::{Sudoku, parse_technique};

use super::stored::{Measure, Sample, Schema, StoredGame, TypedSet};
use crate::store::connection::store::Store;
use facts::{FORMS, RATINGS, STEPS};
use puzzledb_games::tables::Scope;
use summary::{charts, remark};

const SAMPLE: Sample = Sample {
    set: include_str!("../../../../data/sudoku.csv"),
    methods: &[("singles", &[]), ("dfs", &[]), ("bfs", &[])],
    queries: &[("sudoku-grades", &[("set", "$set")]), ("sudoku-methods", &[("set", "$set")])],
};

/// A grid typed with spaces, bars or line ends is stored without them.
const TYPED_GRID: &str =
    "(SELECT CASE WHEN length(bare) IN (16, 36, 64, 81, 100, 144, 256, 625) THEN upper(bare) ELSE NEW.puzzle END
    FROM (SELECT replace(replace(replace(replace(replace(replace(replace(NEW.puzzle,
        ' ', ''), '|', ''), '/', ''), ',', ''), char(10), ''), char(13), ''), '_', '.') AS bare))";

static SCHEMA: Schema = Schema {
    typed_view: Some(("sudoku_grid", &[("puzzle", TYPED_GRID)])),
    facts: &[RATINGS, STEPS, FORMS],
    views: &["sudoku_grid", "sudoku_rating"],
    same_as_puzzle: ValueRef::Text(""),
    ..Schema::plain(
        TypedSet { name: "manual-sudoku", holds: "Sudokus" },
        include_str!("triggers.sql"),
        Measure::Words {
            column: "solution_count",
            words: &[],
            others: &[
                ("one solution", "solution_count = 1 AND count_is_exact"),
                ("several solutions", "solution_count > 1"),
                ("no solution", "solution_count = 0"),
            ],
        },
        SAMPLE,
    )
};

impl StoredGame for Sudoku {
    fn schema(&self) -> &'static Schema {
        &SCHEMA
    }

    fn argument(
        &self,
        _: &Store,
        name: &str,
        value: &str,
        _: &[(String, Value)],
    ) -> Option<Result<String>> {
        let technique = (name == "technique").then(|| parse_technique(value))?;
        Some(technique.map(|technique| technique.name().to_owned()).map_err(Error::input))
    }

    fn remark(&self, db: &Store, id: i64, with_answer: bool) -> Result<Option<String>> {
        remark(db, id, with_answer)
    }

    fn charts(&self, db: &Store, scope: &Scope) -> Result<Vec<Chart>> {
        charts(db, scope)
    }
}
