//! The queens' function for SQL.

use crate::engine::Budget;
use crate::engine::queens::{self, Position};
use crate::model::{Error, Result, Value, ValueRef};
use crate::store::{Body, Function};

pub(super) const ALL: &[Function] =
    &[Function { name: "queens_count", parameters: &["n", "queens"], body: Body::Pure(count) }];

fn count(arguments: &[ValueRef], budget: &Budget) -> Result<Value> {
    let size = arguments[0].whole(1..=Position::MAX_SIZE as i64)? as usize;
    let position = Position::parse(size, &arguments[1].to_string()).map_err(Error::input)?;
    Ok(Value::of(queens::count(&position, budget)?.solutions()))
}
