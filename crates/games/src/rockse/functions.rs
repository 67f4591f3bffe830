//! Rockse's functions for SQL.

use puzzledb_engine::{Budget, literal, rockse};

use super::game::Rockse;
use super::puzzle::{Answer, Puzzle};
use super::tables::named_grid;
use crate::any::AnyGame;
use crate::game::Plan;
use crate::model::{Result, Rows, Status, Value, ValueRef, bail, values};
use crate::sql::{Found, Function, Scalar, TableFunction};
use crate::tables::Tables;

pub(super) const ALL: &[Scalar] = &[Function::reading("rockse_weight", &["id", "path"], weight)];

pub(super) const TABLES: &[TableFunction] = &[TableFunction {
    function: Function::reading("rockse_path", &["id"], path),
    columns: &["step INTEGER", "i INTEGER", "j INTEGER", "weight INTEGER"],
}];

/// Anything but a legal path from the start to the goal has no weight.
fn weight(db: &dyn Tables, arguments: &[ValueRef], _: &Budget) -> Result<Value> {
    let (puzzle, path) =
        (named_grid(db, arguments[0])?, literal::loose_pairs(&arguments[1].as_text()));
    Ok(Value::of(
        path.ok().and_then(|path| rockse::check(&puzzle.typed::<Puzzle>().grid, &path).ok()),
    ))
}

/// The path that `solve` would store, with its weight so far. It has no rows if there is none.
fn path(db: &dyn Tables, arguments: &[ValueRef], budget: &Budget) -> Result<Found> {
    let puzzle = named_grid(db, arguments[0])?;
    let outcome = Rockse.solver(&Plan::default(), &Rockse.built_in())?.0.solve(&puzzle, budget);
    if outcome.status > Status::Unsolvable {
        bail!("{}", outcome.detail.as_deref().unwrap_or("no path was proved to be the best"));
    }
    let (grid, mut rows, mut weight) = (&puzzle.typed::<Puzzle>().grid, Rows::new(4), 0);
    for (step, &(i, j)) in Answer::cells(Some(&outcome.typed::<Answer>().answer)).iter().enumerate()
    {
        weight += grid.penalty((i, j)).unwrap_or_default();
        rows.extend(values![step, i, j, weight]);
    }
    Ok(rows.into())
}
