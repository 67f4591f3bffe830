//! The paper's own questions, on any grid.

pub(crate) mod found;
pub(crate) mod optimum;
pub(crate) mod questions;
pub(crate) mod sheet;
