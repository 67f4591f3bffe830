//! Solving, with a database and without.

pub(crate) mod answer;
pub(crate) mod derive;
pub(crate) mod findings;
pub(crate) mod in_memory;
pub(crate) mod run;
pub(crate) mod schedule;
pub(crate) mod stored;
pub(crate) mod unstored;
