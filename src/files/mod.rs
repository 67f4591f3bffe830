//! Files in and out: containers, formats of rows, and pages. Nothing here knows a game.

mod dataset;
mod pages;
mod print;
mod read;
mod write;

pub(crate) use dataset::card::{Card, Example, Split, split_names, without_folders};
pub(crate) use dataset::folder::Folder;
pub(crate) use dataset::npy::NpyWriter;
pub(crate) use pages::feedback::{Feedback, Remark, Standing};
pub(crate) use pages::report::{Figure, Gallery, STEPS_SCRIPT, Section, report};
pub(crate) use print::book::{BookDesign, Chapter};
pub(crate) use print::figure::{Item, SMALLEST_TYPE, Style as PrintStyle, pose};
pub(crate) use print::font::expect_settable;
pub(crate) use print::grid::MOST_PER_PAGE;
pub use print::pages::Pages;
pub use print::paper::Paper;
pub(crate) use print::worksheet::{Handout, SheetDesign};
pub use print::worksheet_files::{Worksheet, WorksheetFiles};
pub use read::source::Source;
pub use write::ending::expect_ending;
pub use write::file::OutputFile;
pub use write::format::Format;
pub use write::row_writer::{RowFile, RowWriter};
pub use write::text_writer::{Style, TextWriter};
