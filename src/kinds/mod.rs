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
pub(crate) mod playable;
mod reply;
mod symmetric;
mod written;

pub(crate) use derivation::Derivation;
pub(crate) use kind::{Kind, Measure, Pairs, Sample};
pub(crate) use reply::{final_answer, may_claim_none};
pub(crate) use symmetric::{Deriver, Key, Likeness, key_of};
