//! Putting puzzles into sets, from files or from a seed.

pub(crate) mod destination;
mod early;
mod generate;
mod growing;
pub(crate) mod import;
mod incoming;
pub(crate) mod order;
pub(crate) mod produce;
mod repeats;
pub(crate) mod replace;
