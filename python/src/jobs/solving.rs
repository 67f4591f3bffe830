//! Solving and rating, here or on other machines.

use std::path::PathBuf;

use puzzledb::boggle::{self, BestOptions, Search};
use puzzledb::sudoku::{self, RateOptions};
use puzzledb::text::parse_size;
use puzzledb::{Error, Result, ShardOptions, fresh_seed};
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

pub fn best_boards(call: &Call) -> Result<Json> {
    let flags = call.flags()?;
    let flag = |name: &str| flags.iter().find(|it| it.0 == name).map(|it| it.1.clone());
    let size = parse_size(&flag("size").unwrap_or_default());
    let size = size.map_err(|fault| Error::usage(format!("`size`: {fault}")))?;
    let seed = call.optional("seed")?.unwrap_or_else(fresh_seed);
    let mut search = Search::new(size, seed, call.count("runs")?.unwrap_or(1) as u64)?;
    (search.threads, search.timeout) = (call.count("threads")?, call.timeout()?);
    search.dice = flag("dice");
    let mut options = BestOptions::default();
    (options.lexicon, options.set) = (call.optional("lexicon")?, call.text("set")?);
    (options.prove, options.at_least) = (call.or_default("prove")?, call.optional("at_least")?);
    json(boggle::best_boards(&call.write()?, &search, &options)?)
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
