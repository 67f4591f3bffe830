//! The search that learns a clause from each conflict.
//!
//! It follows the standard recipe, but on sets of values rather than on truth values, and the
//! propagators are asked for their reasons only when a conflict needs them.

mod activity;
mod analysis;
mod clauses;
mod compile;
mod network;
mod search;

pub use compile::compile;
pub use search::{Learning, Progress};
