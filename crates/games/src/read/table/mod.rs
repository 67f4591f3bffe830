//! Tables: a header, and records of delimited text or JSON.

pub(crate) mod extra;
pub(crate) mod fields;
pub(crate) mod header;
pub(crate) mod json;
mod json_tables;
pub(crate) mod nested;
pub(crate) mod plain;
mod quoting;
pub(crate) mod records;
pub(crate) mod totals;
