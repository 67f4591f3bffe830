//! The commands that run SQL, or load a user's own tables.

pub(super) mod query;
pub(super) mod shell;
pub(super) mod statement;
pub(super) mod table;
