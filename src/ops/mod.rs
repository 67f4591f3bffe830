//! The jobs, each written once for any [`Kind`](crate::kinds::Kind).

pub(crate) mod answer;
pub(crate) mod check;
pub(crate) mod compare;
pub(crate) mod derive;
pub(crate) mod destination;
pub(crate) mod export;
pub(crate) mod generate;
pub(crate) mod import;
pub(crate) mod loose;
pub(crate) mod merge;
pub(crate) mod recipe;
pub(crate) mod remove;
pub(crate) mod report;
pub(crate) mod sets;
pub(crate) mod shard;
pub(crate) mod sheet;
pub(crate) mod show;
pub(crate) mod solve;
pub(crate) mod table;
pub(crate) mod verify;

pub(crate) mod browse;
mod findings;
mod growing;
mod incoming;
pub(crate) mod order;
mod picks;
pub(crate) mod play;
mod produce;
mod repeats;
mod replace;
mod run;
mod schedule;
pub(crate) mod single;
mod walk;
pub(crate) mod worksheet;
