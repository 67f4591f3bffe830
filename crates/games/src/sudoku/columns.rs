//! Grids and their solutions out of their columns.

use puzzledb_engine::sudoku::{Alphabet, Grid, Order};

use super::game::Sudoku;
use super::puzzle::{Answer, GRADES, Puzzle, push_grid};
use crate::game::Storable;
use crate::model::{Error, Result, Row, Rows, ValueRef, parse_name};

impl Storable for Sudoku {
    const LIST_COLUMNS: &'static [&'static str] = &["solution"];

    #[inline]
    fn puzzle(row: Row) -> Result<Puzzle> {
        let [grid, given] = row.array();
        let is_given_respelt = matches!(given, ValueRef::Text(text) if text.len() != 81);
        let (grid, given) = (stored_grid(grid)?, given.optional(stored_grid)?);
        let is_given_respelt = is_given_respelt && grid.order() == Order::CLASSIC;
        Ok(Puzzle { grid, given, is_given_respelt })
    }

    fn answer(row: Row, list: &Rows) -> Result<Answer> {
        let [solution, count, count_is_exact, grade, given_ok, states] = row.array();
        let truth = |value: ValueRef| Ok(value.integer::<i64>()? != 0);
        Ok(Answer {
            solution: solution.optional(stored_grid)?,
            count: count.optional(ValueRef::integer)?,
            count_is_exact: count_is_exact.optional(truth)?,
            grade: grade
                .optional(|grade| parse_name(grade.text()?, &GRADES).map_err(Error::input))?,
            given_ok: given_ok.optional(truth)?,
            states: states.optional(ValueRef::integer)?,
            others: list.iter().map(|row| stored_grid(row.at(0))).collect::<Result<_>>()?,
        })
    }

    /// A 9x9 solution that is the imported one is stored as empty text.
    fn write_answer(puzzle: Option<&Puzzle>, answer: &Answer, row: &mut Rows) {
        let plain = puzzle.filter(|it| it.grid.order() == Order::CLASSIC && !it.is_given_respelt);
        match plain.and_then(|it| it.given.as_ref()) {
            given @ Some(_) if given == answer.solution.as_ref() => _ = row.push(""),
            _ => push_grid(row, answer.solution.as_ref()),
        }
        answer.write_figures(row);
    }

    fn write_list(answer: &Answer, list: &mut Rows) {
        answer.others.iter().for_each(|other| push_grid(list, Some(other)));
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
