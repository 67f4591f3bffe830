//! Sudoku's functions for SQL.

use puzzledb_engine::Budget;
use puzzledb_engine::sudoku::rating::{self, RateError};
use puzzledb_engine::sudoku::{self, Alphabet, Grid, ParseError};

use super::rating::rater::Rater;
use crate::model::{Error, Result, Rows, Value, ValueRef};
use crate::sql::{Found, Function, Scalar, TableFunction};

pub(super) const ALL: &[Scalar] = &[
    Function::pure("sudoku_solve", &["puzzle"], solve),
    Function::pure("sudoku_count", &["puzzle", "limit"], count),
    Function::pure("sudoku_canonical", &["puzzle"], canonical),
    Function::pure("sudoku_rate", &["puzzle"], rate),
];

pub(super) const TABLES: &[TableFunction] = &[
    TableFunction {
        function: Function::pure("sudoku_solutions", &["puzzle"], solutions),
        columns: &["solution TEXT"],
    },
    TableFunction {
        function: Function::pure("sudoku_steps", &["puzzle"], steps),
        columns: &[
            "step INTEGER",
            "technique TEXT",
            "rating REAL",
            "placements TEXT",
            "eliminations TEXT",
            "reason TEXT",
        ],
    },
];

/// So many solutions are looked for at once, which is all of them for most puzzles.
const FEW: u64 = 16;

/// A large grid whose symbols fit several alphabets is read as the views write it.
fn grid(value: ValueRef) -> Result<Grid> {
    let text = value.as_text();
    match Grid::parse(&text, None) {
        Err(ParseError::Ambiguous) => Grid::parse(&text, Some(Alphabet::Digits)),
        parsed => parsed,
    }
    .map_err(Error::input)
}

fn written(grid: &Grid) -> String {
    let mut text = String::with_capacity(grid.order().cells());
    grid.write_to(&mut text);
    text
}

fn text(grid: Option<Grid>) -> Value {
    grid.map_or(Value::Null, |grid| Value::Text(written(&grid)))
}

/// Of several solutions, it gives the one that `solve` stores.
fn solve(arguments: &[ValueRef], budget: &Budget) -> Result<Value> {
    Ok(text(sudoku::solve(&grid(arguments[0])?, 2, budget)?.solution))
}

fn count(arguments: &[ValueRef], budget: &Budget) -> Result<Value> {
    let limit = arguments[1].whole(1..=i64::MAX).map_err(|fault| fault.within("the limit"))?;
    let found = sudoku::solve(&grid(arguments[0])?, limit as u64, budget)?;
    found.cut_short.map_or(Ok(Value::of(found.count)), |stop| Err(stop.into()))
}

fn canonical(arguments: &[ValueRef], _budget: &Budget) -> Result<Value> {
    Ok(text(sudoku::canonical(&grid(arguments[0])?)))
}

/// Only a 9x9 puzzle with a blank and one solution has a rating.
fn rate(arguments: &[ValueRef], budget: &Budget) -> Result<Value> {
    match rating::rate(&grid(arguments[0])?, budget) {
        Ok(difficulty) => Ok(Value::Real(difficulty.rating.into())),
        Err(RateError::Stopped(stop)) => Err(stop.into()),
        Err(_) => Ok(Value::Null),
    }
}

fn solutions(arguments: &[ValueRef], budget: &Budget) -> Result<Found> {
    let (grid, mut first) = (grid(arguments[0])?, Rows::new(1));
    if sudoku::solutions(&grid, FEW, budget, |it| _ = first.push(&written(&it)))? < FEW {
        return Ok(first.into());
    }
    Ok(Found::and_more(first, move |budget, visit| {
        sudoku::solutions(&grid, u64::MAX, budget, |it| visit(&written(&it))).map(drop)
    }))
}

/// A puzzle with no rating has none.
fn steps(arguments: &[ValueRef], budget: &Budget) -> Result<Found> {
    match (Rater { keeps_steps: true }).rate(&grid(arguments[0])?, budget) {
        Ok(rated) => Ok(rated.steps.into()),
        Err(RateError::Stopped(stop)) => Err(stop.into()),
        Err(_) => Ok(Found::default()),
    }
}
