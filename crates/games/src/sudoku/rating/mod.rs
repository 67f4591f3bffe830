//! Ratings and steps in the database. The engine's `rating` module works them out.

pub(crate) mod explain;
pub(crate) mod hint;
pub(crate) mod mistake;
pub(crate) mod options;
pub(crate) mod rater;
pub(crate) mod stages;
mod steps;
