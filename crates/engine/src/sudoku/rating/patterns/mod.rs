//! The techniques that look for a fixed pattern, a file for each family.
//!
//! Which instance is taken first can change the rest of a solve, so each scans in the order that
//! Sudoku Explainer does. Those that chains also use hand every instance to a visitor, which may
//! stop the scan. Most take the houses, digits or cells to look at, so that the caller can leave
//! out those that have not changed since a scan that found nothing.

pub mod aligned;
pub mod bug;
pub mod fish;
pub mod intersections;
pub mod loops;
pub mod singles;
pub mod subsets;
pub mod wings;

use std::ops::ControlFlow;

use super::deduction::Deduction;

/// `Break` with the deduction that ended a scan.
pub type Scan = ControlFlow<Deduction>;
