//! Puzzles as tasks for a model: their rows, the reward for a reply, and a data set to publish.

mod audit;
pub(crate) mod dataset;
pub(crate) mod maker;
pub(crate) mod reward;
mod rows;
