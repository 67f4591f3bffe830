//! SQL that a user wrote, and the functions that it can call.

pub(crate) mod aggregates;
mod comparisons;
pub(crate) mod condition;
pub(crate) mod filter;
pub(crate) mod foreign;
pub(crate) mod functions;
pub(crate) mod math;
mod offer;
pub(crate) mod origins;
pub(crate) mod prepare;
pub(crate) mod queries;
pub(crate) mod relay;
pub(crate) mod sandbox;
mod script;
mod slips;
mod table_functions;
pub(crate) mod tokens;
pub(crate) mod user_tables;
