//! Marking a file of answers: a row out for each, or keeping them as attempts.

mod find;
mod mark;
mod read;
mod results;

pub use results::Marked;
pub(crate) use results::mark_sheet;
