//! SQLite, for any kind. Nothing outside this folder imports rusqlite.

mod condition;
mod db;
mod math;
mod migrate;
mod open;
mod pieces;
mod puzzles;
mod queries;
mod results;
mod runs;
mod scope;
mod sets;
mod shards;
mod sql;
mod stats;
mod tables;
mod tokens;
mod views;

pub(crate) use condition::Condition;
pub(crate) use db::Db;
pub use open::Access;
pub(crate) use pieces::Piece;
pub(crate) use puzzles::{Fetched, Label};
pub use queries::{Parameter, ParameterType, Query};
pub(crate) use results::{Finding, Stored};
pub(crate) use scope::Scope;
pub(crate) use sets::Set;
pub(crate) use shards::Shard;
pub use sql::Argument;
pub(crate) use sql::match_parameters;
pub(crate) use tables::{NewId, Tables, TypedSet};
pub(crate) use tokens::parameter_names;
pub(crate) use views::ResultReader;
