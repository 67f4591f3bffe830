//! The queens' function for SQL.

use puzzledb_engine::Budget;
use puzzledb_engine::queens::{self, Position};

use crate::game::PureFunction;
use crate::model::{Error, Result, Value, ValueRef};

pub(super) const ALL: &[PureFunction] =
    &[PureFunction { name: "queens_count", parameters: &["n", "queens"], body: count }];

fn count(arguments: &[ValueRef], budget: &Budget) -> Result<Value> {
    let size = arguments[0].whole(1..=Position::MAX_SIZE as i64)? as usize;
    let position = Position::parse(size, &arguments[1].to_string()).map_err(Error::input)?;
    Ok(Value::of(queens::count(&position, budget)?.solutions()))
}
