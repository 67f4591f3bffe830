//! A connection: opening the file, taking turns with others, and running statements.

pub(crate) mod columns;
mod file;
mod insert;
pub(crate) mod locking;
pub(crate) mod open;
mod sharing;
pub(crate) mod spool;
pub(crate) mod store;
pub(crate) mod watch;
