//! What the text of one cell may be, in any game.

use std::borrow::Cow;

use puzzledb_engine::literal::integer;

/// What R, pandas, spreadsheets and databases write for a missing value.
const MISSING: [&str; 10] = ["", "NA", "N/A", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "\\N"];

/// The fields of one row.
pub(crate) type Split<'a> = Vec<Cow<'a, str>>;

/// Whether `text` is empty, or is what a program writes for a missing value, such as `NA` or `nan`.
pub fn is_missing(text: &str) -> bool {
    text.len() <= 4 && MISSING.contains(&text)
}

/// A whole number in plain digits, however it was written: `3.`, `3.0`, `3.000e+00`.
pub(crate) fn plain_number(text: &str) -> Option<i64> {
    integer(text.strip_suffix(".000").unwrap_or(text)).ok()
}

/// What a game says about its boards.
pub(crate) struct Shape {
    /// Whether a text that is not missing can be a cell.
    pub(crate) is_cell: fn(&str) -> bool,
    /// Whether so many rows and columns make whole boards.
    pub(crate) fits: fn(usize, usize) -> bool,
}

impl Shape {
    pub(super) fn holds(&self, text: &str) -> bool {
        is_missing(text) || (self.is_cell)(text)
    }
}
