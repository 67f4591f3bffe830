//! Books and worksheets: one page layout, written as PDF or as HTML.
//!
//! Lengths are in points, across and then down. Lines are broken and pages are ended here, with the widths of
//! one font, so no viewer has to decide anything.
//!
//! | word | means |
//! |---|---|
//! | frame | The part of a page inside its margins |
//! | strip | Some marks that stay together, and the height that they take |
//! | flow | Strips, one under another, over as many pages as they need |
//! | item | A puzzle or its key, before it has a size |

pub(crate) mod book;
pub(crate) mod figure;
mod flow;
pub(crate) mod font;
pub(crate) mod grid;
mod html;
pub(crate) mod pages;
pub(crate) mod paper;
mod pdf;
mod shapes;
pub(crate) mod worksheet;
pub(crate) mod worksheet_files;
