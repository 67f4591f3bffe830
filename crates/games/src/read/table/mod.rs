//! Tables: a header, and records of delimited text or JSON.

mod each;
pub(crate) mod extra;
pub(crate) mod fields;
pub(crate) mod header;
pub(crate) mod json;
mod json_tables;

pub(crate) mod nested;
pub(crate) mod plain;
pub(crate) mod records;
pub(super) mod search;
pub(crate) mod totals;
