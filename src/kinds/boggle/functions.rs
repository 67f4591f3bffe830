//! Boggle's function for SQL.

use super::game::Boggle;
use super::words::lexicon_name;
use crate::engine::Budget;
use crate::engine::boggle::{Board, Solver};
use crate::model::{Error, Result, Value, ValueRef};
use crate::store::{Body, Db, Function};

pub(super) const ALL: &[Function] = &[Function {
    name: "boggle_score",
    parameters: &["board", "lexicon"],
    body: Body::Reading(score),
}];

fn score(db: &Db, arguments: &[ValueRef], budget: &Budget) -> Result<Value> {
    let board = Board::as_written(&arguments[0].to_string()).map_err(Error::input)?;
    let shelf = db.kept_shared::<Boggle>()?;
    let lexicon = shelf.get(&lexicon_name(&arguments[1].to_string())?)?;
    Ok(Value::of(Solver::new(lexicon).score(&board, budget)?.score))
}
