//! Writing rows in each format, and files that appear only when complete.

mod file;
mod format;
mod guard;
mod text_writer;

pub use file::OutputFile;
pub use format::Format;
pub(crate) use guard::{unguard, unguard_inside};
pub use text_writer::{Style, TextWriter};
