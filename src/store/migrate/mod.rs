//! Bringing a file to the current format.

mod format_6;
mod generated;
mod history;
mod names;
mod room;
pub(crate) mod upgrade;
