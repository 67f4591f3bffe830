//! The forms that start a job, and the page that watches it.

pub(crate) mod actions;
pub(crate) mod book;
pub(crate) mod downloads;
pub(crate) mod generate;
pub(crate) mod import;
pub(crate) mod marking;
pub(crate) mod watch;
