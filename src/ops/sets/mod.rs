//! New sets from stored puzzles, which keep what is known about them.
//!
//! Each job first chooses, while it only reads, and then writes in one transaction.

pub(crate) mod augment;
pub(crate) mod likeness;
pub(crate) mod split;
pub(crate) mod subset;

mod allot;
mod making;
