//! Figures about what a database holds.

use super::outcome::{Method, StatusCounts};

/// A set, and how far it is solved.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct SetSummary {
    /// The set's name.
    pub name: String,
    /// The kind of its puzzles.
    pub kind: String,
    /// How many puzzles it has.
    pub puzzles: u64,
    /// How many have no result.
    pub pending: u64,
    /// How many have each status as their best.
    pub statuses: StatusCounts,
}

/// Labels and counts, in order.
pub(crate) type Bars = Vec<(String, u64)>;

/// How one method did.
pub(crate) struct MethodSummary {
    pub(crate) method: Method,
    pub(crate) statuses: StatusCounts,
    /// For how many puzzles its result is the best.
    pub(crate) best: u64,
    /// The mean of the kind's measure over its complete answers.
    pub(crate) mean: Option<f64>,
    pub(crate) mean_seconds: f64,
}
