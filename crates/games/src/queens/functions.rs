//! The queens' functions for SQL.

use puzzledb_engine::Budget;
use puzzledb_engine::queens::{self, Position};

use crate::model::{Error, Result, Rows, Value, ValueRef};
use crate::sql::{Found, Function, Scalar, TableFunction};

pub(super) const ALL: &[Scalar] = &[Function::pure("queens_count", &["n", "queens"], count)];

pub(super) const TABLES: &[TableFunction] = &[TableFunction {
    function: Function::pure("queens_solutions", &["n", "queens"], solutions),
    columns: &["solution TEXT"],
}];

fn position(arguments: &[ValueRef]) -> Result<Position> {
    let size = arguments[0].whole(1..=Position::MAX_SIZE as i64)? as usize;
    Position::parse(size, &arguments[1].as_text()).map_err(Error::input)
}

fn count(arguments: &[ValueRef], budget: &Budget) -> Result<Value> {
    Ok(Value::of(queens::count(&position(arguments)?, budget)?.solutions()))
}

/// The first is the one that `solve` stores.
fn solutions(arguments: &[ValueRef], budget: &Budget) -> Result<Found> {
    let (position, mut rows) = (position(arguments)?, Rows::new(1));
    let Some(first) = queens::first(&position, budget)? else { return Ok(Found::default()) };
    rows.push_display(&first);
    Ok(Found::and_more(rows, move |budget, visit| {
        queens::each(&position, &first, budget, |it| {
            visit(&it.to_string());
            true
        })
    }))
}
