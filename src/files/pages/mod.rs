//! HTML pages that need nothing else.

mod page;
pub(crate) mod report;
pub(crate) mod worksheet;
