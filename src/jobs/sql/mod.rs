//! Queries, and the user's own tables.

pub(crate) mod compare;
mod queries;
pub(crate) mod session;
pub(crate) mod table;
