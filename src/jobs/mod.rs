//! [`Database`] and its jobs. A job is one file, written once for every game.

pub(crate) mod book;
pub(crate) mod class;
pub(crate) mod database;
pub(crate) mod games;
pub(crate) mod judge;
pub(crate) mod kind;
pub(crate) mod load;
mod open;
pub(crate) mod samples;
pub(crate) mod selection;
pub(crate) mod sets;
pub(crate) mod shards;
pub(crate) mod shorthand;
pub(crate) mod show;
pub(crate) mod solve;
pub(crate) mod sql;
pub(crate) mod tasks;
mod walk;

use self::{database::Database, kind::Kind, selection::Selection};
