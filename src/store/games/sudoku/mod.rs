//! Grids, their solutions and their ratings in the database.

pub(crate) mod facts;
pub(crate) mod summary;

use puzzledb_engine::Budget;
use puzzledb_games::game::DisguiseKeys;
use puzzledb_games::model::{Chart, Error, Result, Value};
use puzzledb_games::sudoku::{Sudoku, keys_of_row, parse_technique};

use super::stored::{Measure, Sample, Schema, StoredGame, TypedSet};
use crate::store::connection::store::Store;
use crate::store::records::scope::Scope;
use facts::{FORMS, RATINGS, STEPS};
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
    list_table: Some("sudoku_other_solution"),
    views: &["sudoku_grid", "sudoku_rating"],
    ..Schema::plain(
        TypedSet { name: "manual-sudoku", holds: "Sudokus" },
        include_str!("triggers.sql"),
        Measure::Words {
            column: "grade",
            words: &["easy", "medium", "hard"],
            others: &[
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

    fn disguise_keys(
        &self,
        db: &Store,
        scope: &Scope,
        solutions: Option<&Budget>,
    ) -> Result<Vec<DisguiseKeys>> {
        // The solution that a file gave is in the puzzle's own row, so it is the quickest to read.
        let stored = "CASE WHEN p.solution IS NULL THEN
            (SELECT solution FROM sudoku_outcome WHERE id = p.id AND is_best) END";
        let stored = if solutions.is_some() { stored } else { "NULL" };
        let from = scope.sql_joining("LEFT JOIN sudoku_canonical AS c ON c.id = p.id");
        let sql = format!(
            "SELECT p.id, p.puzzle, c.form, coalesce(p.solution, {stored}) FROM {from} ORDER BY p.id"
        );
        db.select(&sql, &scope.arguments())?.iter().map(|row| keys_of_row(row, solutions)).collect()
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
