//! Files in and out: containers, formats of rows, and pages. Nothing here knows a game.

mod dataset;
mod pages;
mod read;
mod write;

pub(crate) use dataset::card::{Card, Example, Split, split_names, without_folders};
pub(crate) use dataset::folder::Folder;
pub(crate) use dataset::npy::NpyWriter;
pub(crate) use pages::report::{Figure, Gallery, STEPS_SCRIPT, Section, report};
pub(crate) use pages::worksheet::layout::Item;
pub(crate) use pages::worksheet::{Handout, Worksheet};
pub use read::source::Source;
pub use write::ending::expect_ending;
pub use write::file::OutputFile;
pub use write::format::Format;
pub use write::row_writer::{RowFile, RowWriter};
pub use write::text_writer::{Style, TextWriter};
