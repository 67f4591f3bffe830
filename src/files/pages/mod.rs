//! HTML pages that need nothing else.

pub(crate) mod feedback;
pub(crate) mod page;
pub(crate) mod report;
