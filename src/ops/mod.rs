//! The jobs, each written once for any [`Kind`](crate::store::Kind).

pub(crate) mod answer;
pub(crate) mod boggle;
pub(crate) mod check;
pub(crate) mod export;
pub(crate) mod generate;
pub(crate) mod import;
pub(crate) mod merge;
pub(crate) mod query;
pub(crate) mod registry;
pub(crate) mod report;
pub(crate) mod sets;
pub(crate) mod shard;
pub(crate) mod show;
pub(crate) mod solve;
pub(crate) mod verify;

#[cfg(test)]
mod fuzz;
mod ledger;
mod schedule;
mod walk;
