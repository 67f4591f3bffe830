//! Sets, puzzles, results and attempts, for any game.

pub(crate) mod attempts;
mod charts;
pub(crate) mod copying;
pub(crate) mod deals;
pub(crate) mod draft;
pub(crate) mod facts;
pub(crate) mod parts;
pub(crate) mod pieces;
pub(crate) mod puzzles;
pub(crate) mod removing;
pub(crate) mod result_rows;
pub(crate) mod results;
pub(crate) mod runs;
pub(crate) mod saved_games;
pub(crate) mod sets;
pub(crate) mod shards;
pub(crate) mod steps;
