//! Ratings and steps in the database. The engine's `rating` module works them out.

pub(super) mod options;
pub(crate) mod rater;
pub(crate) mod steps;
pub(crate) mod summary;
pub(super) mod tables;
