//! Sudoku's functions for SQL.

use crate::engine::Budget;
use crate::engine::sudoku::rating::{self, RateError};
use crate::engine::sudoku::{self, Alphabet, Grid, ParseError};
use crate::model::{Error, Result, Value, ValueRef};
use crate::store::{Body, Function};

pub(super) const ALL: &[Function] = &[
    Function { name: "sudoku_solve", parameters: &["puzzle"], body: Body::Pure(solve) },
    Function { name: "sudoku_count", parameters: &["puzzle", "limit"], body: Body::Pure(count) },
    Function { name: "sudoku_canonical", parameters: &["puzzle"], body: Body::Pure(canonical) },
    Function { name: "sudoku_rate", parameters: &["puzzle"], body: Body::Pure(rate) },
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
