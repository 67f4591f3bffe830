//! Marking a file of answers: a row out for each, or keeping them as attempts.

mod columns;
mod find;
mod keep;
mod list;
mod mark;
mod read;
mod results;
mod seen;

pub(crate) use keep::{mark_again, save};
pub(crate) use list::list;
pub use results::Marked;
