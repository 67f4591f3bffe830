//! Telling a matrix's labels from its cells: a header along the *top*, and a name or number on the *left* of
//! each row.

use std::collections::BTreeSet;

use super::cell::{Shape, Split, plain_number};
use super::options::Labels;
use crate::model::{Error, OPTION, Result, column_letters, fault, quote};

/// The first rows of a matrix, labels included. There is at least one, and none is empty.
pub(super) struct Sample<'a> {
    pub(super) rows: Vec<Split<'a>>,
    pub(super) shape: &'a Shape,
    /// Whether spaces separate its fields, so that any words could be a title.
    pub(super) is_spaced: bool,
    pub(super) first_line: &'a str,
    /// How many rows the matrix has, if these are all of them.
    pub(super) height: Option<usize>,
}

impl Sample<'_> {
    pub(super) fn labels(&self) -> Result<Labels> {
        match self.rows.get(1) {
            Some(second) if self.are_cells(&second[1..]) => match () {
                () if self.has_bare_corner() || self.has_corner() => Ok(Labels::Both),
                () if self.has_header() => Ok(Labels::Top),
                () if self.has_row_names() => Ok(Labels::Left),
                () => self.settle(),
            },
            _ => self.settle(),
        }
    }

    fn row(&self, at: usize) -> Vec<&str> {
        self.rows.get(at).into_iter().flatten().map(|field| &**field).collect()
    }

    fn column(&self, at: usize) -> Vec<&str> {
        self.rows.iter().map(|row| row.get(at).map_or("", |field| field)).collect()
    }

    fn are_cells(&self, texts: &[impl AsRef<str>]) -> bool {
        texts.iter().all(|text| self.shape.holds(text.as_ref()))
    }

    /// Whether the texts all differ, and none could be a cell.
    fn are_names(&self, texts: &[&str]) -> bool {
        !texts.is_empty()
            && texts.iter().all(|text| !self.shape.holds(text))
            && BTreeSet::from_iter(texts).len() == texts.len()
    }

    fn is_header(&self, names: &[&str]) -> bool {
        self.are_names(names)
            && (!self.is_spaced || self.first_line.starts_with('"') || is_series(names))
    }

    /// Whether the rows under the first start with names, or with numbers that count.
    fn has_left(&self) -> bool {
        let left = &self.column(0)[1..];
        self.rows[1].len() > 1 && (self.are_names(left) || counts(left).is_some())
    }

    /// R and pandas print nothing above the left labels.
    fn has_bare_corner(&self) -> bool {
        let top = &self.row(0)[..];
        let is_header = self.is_header(top);
        top.len() > 1
            && top.len() + 1 == self.rows[1].len()
            && (is_header && is_series(top)
                || self.has_left() && (is_header || counts(top).is_some() || are_lettered(top)))
    }

    /// A file has a field there, empty or with the name of the index.
    fn has_corner(&self) -> bool {
        let (top, left) = (self.row(0), &self.column(0)[1..]);
        let (names, has_left) = (&top[1..], self.has_left());
        match top[0] {
            _ if top.len() != self.rows[1].len() || names.is_empty() => false,
            "" if self.are_names(left) && left.len() > 1 => true,
            "" if self.is_header(names) => has_left || names.len() > 1,
            "" => counts(names).is_some_and(|from| has_left || from == 0 && names.len() > 3),
            corner if self.shape.holds(corner) => false,
            _ if self.is_header(names) => self.are_names(left) || has_left && !is_series(&top),
            _ => counts(names).is_some() && counts(left).is_some(),
        }
    }

    /// Whether the first two rows are as wide, and wider than a title.
    fn is_even(&self) -> bool {
        self.rows[0].len() == self.rows[1].len() && self.rows[0].len() > 1
    }

    fn has_header(&self) -> bool {
        self.is_even() && self.is_header(&self.row(0)) && self.are_cells(&self.rows[1])
    }

    /// R puts quotes around the numbers of its rows.
    fn has_row_names(&self) -> bool {
        let is_by_r = self.first_line.starts_with('"') && self.first_line.matches('"').count() == 2;
        let left = self.column(0);
        self.is_even() && (self.are_names(&left) || is_by_r && counts(&left).is_some())
    }

    /// Decides whether a first row or column that counts is labels or cells. The board's shape may settle it;
    /// if not, the user must.
    fn settle(&self) -> Result<Labels> {
        let (top, below) = (self.row(0), self.row(1));
        // A bad row is refused in any case, with a better message.
        let is_spoilt =
            self.rows.len() > 1 && (below.len() != top.len() || !self.are_cells(&below));
        let fits = |labels: Labels| {
            let columns = self.rows[0].len() - usize::from(labels.has_left());
            let rows = self.height.map_or(columns, |all| all - usize::from(labels.has_top()));
            rows > 0 && columns > 0 && (self.shape.fits)(rows, columns)
        };
        for (labels, texts, next) in
            [(Labels::Top, top, below), (Labels::Left, self.column(0), self.column(1))]
        {
            // A lone label cannot be seen to count, but pandas's is 0, and R's is in quotes.
            let is_label = |from| texts.len() > 1 || from == 0 || self.first_line.starts_with('"');
            let are_cells = self.are_cells(&texts);
            if !counts(&texts).is_some_and(is_label) || are_cells && !fits(labels) {
                continue;
            } else if !are_cells || !fits(Labels::None) {
                return Ok(labels);
            }
            // In a worked example the numbers go on counting: `0 1 2` above `3 4 5` is no header.
            if !is_spoilt && (next.len() < 2 || counts_from(&next).is_none()) {
                return Err(cells_or("labels, as pandas writes", &texts.join(" "), labels));
            }
        }
        Ok(Labels::None)
    }
}

/// The fault of a first row or column that could be cells or `something` else.
pub(crate) fn cells_or(something: &str, found: &str, edge: Labels) -> Error {
    let (found, name) = (quote(found), edge.name());
    let line = if edge.has_top() { "row" } else { "column" };
    fault!(
        "the first {line} is {found}, which is ambiguous: it could be cells, or {something}; \
         say {OPTION}labels {name} to skip it, or {OPTION}labels none to keep it"
    )
}

/// The first number, if the texts count up.
pub(super) fn counts_from(texts: &[impl AsRef<str>]) -> Option<i64> {
    let first = plain_number(texts.first()?.as_ref())?;
    let numbers = texts.iter().map(|text| plain_number(text.as_ref()));
    numbers.eq((first..=i64::MAX).take(texts.len()).map(Some)).then_some(first)
}

/// The same, from 0 or from 1.
pub(super) fn counts(texts: &[impl AsRef<str>]) -> Option<i64> {
    counts_from(texts).filter(|from| (0..=1).contains(from))
}

/// Whether names go `a`, `b`, `c`.
pub(crate) fn are_lettered(names: &[impl AsRef<str>]) -> bool {
    names.len() > 1
        && (names.iter().zip(1..))
            .all(|(name, at)| name.as_ref().eq_ignore_ascii_case(&column_letters(at)))
}

/// Whether names only count columns, as `0 1`, `V1 V2` and `column_0 column_1` do.
pub(super) fn are_numbered(names: &[String]) -> bool {
    let stem = names.first().map_or("", |name| name.trim_end_matches(|c: char| c.is_ascii_digit()));
    let numbers: Option<Vec<_>> = names.iter().map(|name| name.strip_prefix(stem)).collect();
    names.len() > 1 && numbers.is_some_and(|numbers| counts(&numbers).is_some())
}

/// Whether names are made on one pattern, as `V1 V2`, `[,1] [,2]` and `a b` are.
fn is_series(names: &[&str]) -> bool {
    let stems = names.iter().map(|name| name.replace(|c: char| c.is_ascii_digit(), ""));
    BTreeSet::from_iter(stems).len() == 1 || names.iter().all(|name| name.chars().count() == 1)
}
