//! All about each game but its engine, a folder for each, and what they have in common.

pub(crate) mod boggle;
pub(crate) mod halma;
pub(crate) mod queens;
pub(crate) mod rockse;
pub(crate) mod sudoku;

mod derivation;
#[cfg(test)]
mod fuzz;
mod kind;

pub(crate) use derivation::Derivation;
pub(crate) use kind::{Kind, Measure, Pairs, Sample};
