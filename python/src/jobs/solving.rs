//! Solving and rating, here or on other machines.

use std::path::PathBuf;

use puzzledb::sudoku::{self, RateOptions};
use puzzledb::{Result, ShardOptions};
use serde_json::Value as Json;

use super::{Call, json};

pub fn solve(call: &Call) -> Result<Json> {
    json(call.write()?.solve_selection(&call.selection()?, &call.plan(call.flags()?)?)?)
}

pub fn rate(call: &Call) -> Result<Json> {
    let mut options = RateOptions::default();
    (options.steps, options.threads) = (call.or_default("steps")?, call.count("threads")?);
    (options.timeout, options.memory) = (call.timeout()?, call.memory()?);
    json(sudoku::rate(&call.write()?, &call.selection()?, &options)?)
}

pub fn canonicalize(call: &Call) -> Result<Json> {
    json(sudoku::canonicalize(&call.write()?, &call.selection()?, call.count("threads")?)?)
}

pub fn shard(call: &Call) -> Result<Json> {
    let mut options = ShardOptions::new(call.needed("parts")?, call.needed::<PathBuf>("output")?);
    (options.method, options.flags) = (call.optional("method")?, call.flags()?);
    options.lacking = call.optional("lacking")?;
    json(call.write()?.shard(&call.selection()?, &options)?)
}

pub fn merge(call: &Call) -> Result<Json> {
    json(call.write()?.merge(&call.needed::<Vec<PathBuf>>("shards")?)?)
}
