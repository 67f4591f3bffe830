//! Rockse's function for SQL.

use super::game::Rockse;
use crate::engine::{Budget, literal, rockse};
use crate::model::{Game, Result, Value, ValueRef};
use crate::store::{Body, Db, Function, Scope};

pub(super) const ALL: &[Function] =
    &[Function { name: "rockse_weight", parameters: &["id", "path"], body: Body::Reading(weight) }];

/// Anything but a legal path from the start to the goal has no weight.
fn weight(db: &Db, arguments: &[ValueRef], _budget: &Budget) -> Result<Value> {
    let id = db.resolve(&Scope::all(Rockse::NAME), &arguments[0].to_string())?;
    let (grid, path) =
        (db.puzzle::<Rockse>(id)?.grid, literal::loose_pairs(&arguments[1].to_string()));
    Ok(Value::of(path.ok().and_then(|path| rockse::check(&grid, &path).ok())))
}
