//! Sudoku's functions for SQL.

use puzzledb_engine::Budget;
use puzzledb_engine::sudoku::rating::{self, RateError};
use puzzledb_engine::sudoku::{self, Alphabet, Grid, ParseError};

use crate::game::PureFunction;
use crate::model::{Error, Result, Value, ValueRef};

pub(super) const ALL: &[PureFunction] = &[
    PureFunction { name: "sudoku_solve", parameters: &["puzzle"], body: solve },
    PureFunction { name: "sudoku_count", parameters: &["puzzle", "limit"], body: count },
    PureFunction { name: "sudoku_canonical", parameters: &["puzzle"], body: canonical },
    PureFunction { name: "sudoku_rate", parameters: &["puzzle"], body: rate },
];

/// A large grid whose symbols fit several alphabets is read as the views write it.
fn grid(value: ValueRef) -> Result<Grid> {
    let text = value.to_string();
    match Grid::parse(&text, None) {
        Err(ParseError::Ambiguous) => Grid::parse(&text, Some(Alphabet::Digits)),
        parsed => parsed,
    }
    .map_err(Error::input)
}

fn text(grid: Option<Grid>) -> Value {
    grid.map_or(Value::Null, |grid| {
        let mut text = String::new();
        grid.write_to(&mut text);
        Value::Text(text)
    })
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
