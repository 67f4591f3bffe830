//! Judging answers: those of players, and the stored ones.

pub(crate) mod check;
pub(crate) mod deals;
pub(crate) mod play;
mod saved;
pub(crate) mod sheet;
pub(crate) mod verify;
