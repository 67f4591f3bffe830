//! Showing what a database holds: drawings, pages and exports.

pub(crate) mod browse;
mod columns;
pub(crate) mod deal;
pub(crate) mod draw;
pub(crate) mod export;
pub(crate) mod key;
pub(crate) mod report;
mod search;
pub(crate) mod worksheet;
