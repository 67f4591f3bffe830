//! Figures about what a database holds.

use super::outcome::{Method, StatusCounts};

/// A set, and how far it is solved.
#[derive(Clone, Debug, serde::Serialize)]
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

/// Some puzzles, counted by one thing.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Chart {
    /// What they are counted by, such as `status`.
    pub by: String,
    /// Its bars, in order.
    pub bars: Vec<Bar>,
}

impl Chart {
    #[doc(hidden)]
    pub fn new(by: &str, bars: Bars) -> Self {
        Self { by: by.replace('_', " "), bars }
    }
}

/// One bar of a [`Chart`].
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Bar {
    /// What it stands for.
    pub label: String,
    /// How many puzzles it has.
    pub count: u64,
    /// The condition of a `Selection` that selects them.
    pub condition: String,
}

impl Bar {
    #[doc(hidden)]
    pub fn new(label: impl Into<String>, count: u64, condition: impl Into<String>) -> Self {
        Self { label: label.into(), count, condition: condition.into() }
    }
}

pub type Bars = Vec<Bar>;

/// How one method did.
pub struct MethodSummary {
    pub method: Method,
    pub statuses: StatusCounts,
    /// For how many puzzles its result is the best.
    pub best: u64,
    /// The mean of the kind's measure over its complete answers.
    pub mean: Option<f64>,
    pub mean_seconds: f64,
}
