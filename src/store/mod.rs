//! SQLite. Nothing outside this folder imports rusqlite.

pub(crate) mod boggle;
pub(crate) mod halma;
pub(crate) mod queens;
pub(crate) mod rockse;
pub(crate) mod sudoku;

pub(crate) mod kind;
pub(crate) mod pieces;
pub(crate) mod puzzles;
pub(crate) mod queries;
pub(crate) mod results;
pub(crate) mod runs;
pub(crate) mod sets;
pub(crate) mod shards;
pub(crate) mod sql;
pub(crate) mod stats;
pub(crate) mod views;

mod db;
mod math;
mod migrate;
mod open;
mod tokens;

pub(crate) use db::Db;
pub(crate) use kind::{Kind, Outcome, Status};
pub(crate) use open::Access;
