//! The commands that fill, copy, list and remove sets.

pub(super) mod generate;
pub(super) mod import;
pub(super) mod making;
pub(super) mod manage;
pub(super) mod recipe;
