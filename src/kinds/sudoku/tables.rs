//! Grids and their solutions in the database.

use super::game::Sudoku;
use super::puzzle::{Answer, GRADES, Puzzle, push_grid};
use super::rating::tables::{RATINGS, STEPS};
use crate::engine::sudoku::{Alphabet, Grid};
use crate::model::{Error, Result, Row, Rows, ValueRef, parse_name};
use crate::store::{Db, Fact, Tables, TypedSet};

pub(super) const FORMS: Fact = Fact {
    name: "forms",
    command: Some("sudoku canonicalize"),
    table: "sudoku_canonical",
    columns: &["id", "form"],
    is_lacking: "length(p.puzzle) = 81 AND p.id NOT IN (SELECT id FROM sudoku_canonical)",
    export: None,
};

impl Tables for Sudoku {
    const VIEWS: &'static [&'static str] = &["sudoku_grid", "sudoku_rating"];
    const TYPED_SET: Option<TypedSet> = Some(TypedSet { name: "manual-sudoku", holds: "Sudokus" });
    const PUZZLE_TABLES: &'static [(&'static str, &'static str)] =
        &[("sudoku_canonical", "id"), ("sudoku_difficulty", "id"), ("sudoku_deduction", "id")];
    const FACTS: &'static [Fact] = &[RATINGS, STEPS, FORMS];
    const ANSWER_TABLES: &'static [&'static str] = &["sudoku_other_solution"];

    fn load(_db: &Db, _id: i64, row: Row) -> Result<Puzzle> {
        let [grid, given] = row.array();
        Ok(Puzzle { grid: stored_grid(grid)?, given: given.optional(stored_grid)? })
    }

    fn load_answer(db: &Db, id: i64, method_id: i64, row: Row) -> Result<Answer> {
        let [solution, count, count_is_exact, grade, given_ok, states] = row.array();
        let truth = |value: ValueRef| Ok(value.integer::<i64>()? != 0);
        let sql = "SELECT solution FROM sudoku_other_solution WHERE id = ? AND method_id = ?";
        let others = db.select(sql, &[id.into(), method_id.into()])?;
        Ok(Answer {
            solution: solution.optional(stored_grid)?,
            count: count.optional(ValueRef::integer)?,
            count_is_exact: count_is_exact.optional(truth)?,
            grade: grade
                .optional(|grade| parse_name(grade.text()?, &GRADES).map_err(Error::input))?,
            given_ok: given_ok.optional(truth)?,
            states: states.optional(ValueRef::integer)?,
            others: others.iter().map(|row| stored_grid(row.at(0))).collect::<Result<_>>()?,
        })
    }

    fn save_lists(db: &Db, id: i64, method_id: i64, answer: &Answer) -> Result<()> {
        if answer.others.is_empty() {
            return Ok(());
        }
        let mut rows = Rows::new(3);
        answer
            .others
            .iter()
            .for_each(|other| push_grid(rows.push(id).push(method_id), Some(other)));
        db.insert("sudoku_other_solution", &["id", "method_id", "solution"], &rows)
    }
}

#[inline]
fn stored_grid(value: ValueRef) -> Result<Grid> {
    let (text, digits) = (value.text()?, Some(Alphabet::Digits));
    match Grid::parse_classic(text, digits) {
        Some(grid) => Ok(grid),
        None => Grid::parse(text, digits).map_err(Error::input),
    }
}
