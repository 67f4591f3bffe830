//! Sets: listing and removing them, their recipes, and new ones from stored puzzles.

mod allot;
pub(crate) mod augment;
pub(super) mod keys;
mod list;
mod making;
pub(crate) mod recipe;
mod remove;
pub(crate) mod split;
pub(crate) mod subset;
