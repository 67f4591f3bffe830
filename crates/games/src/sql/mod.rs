//! The functions that SQL can call, each defined once for the store's SQLite and for the extension's host.

mod all;
mod cursor;
mod function;
mod general;
mod pattern;
mod statistics;

pub use all::{functions, tables, working_views};
pub use cursor::Cursor;
pub use function::{Body, Found, Function, Scalar, TableFunction};
pub use pattern::REGEXP;
pub use statistics::{Sample, Statistic};
