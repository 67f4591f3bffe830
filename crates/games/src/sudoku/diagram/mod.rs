//! A step of a solve, drawn over the grid and its candidates.
//!
//! A diagram is some *panels*, a key, and the step in words. A pattern takes one panel. A chain takes
//! one for each branch, and then those of the steps that its branches make on the way.

mod key;
mod panel;
pub(crate) mod svg;
pub(crate) mod terminal;
