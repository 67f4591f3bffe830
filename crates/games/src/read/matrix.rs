//! Matrices as R, pandas, NumPy and spreadsheets save them.
//!
//! Such a file may have *labels*: a header along the *top*, and a name or number on the *left* of each
//! row. A [`Frame`] knows which it has, and gives the cells inside them.

use std::borrow::Cow;
use std::collections::BTreeSet;

use puzzledb_engine::literal::integer;

use super::input::Input;
use super::options::Labels;
use super::table::extra::Cell;
use super::table::fields::{Fields, delimiter_of};
use super::table::totals::is_total;
use crate::model::{Error, OPTION, Result, fault, quote};

/// How many rows are looked at to tell labels from cells.
const SAMPLE: usize = 32;

/// The fields of one row.
pub(crate) type Split<'a> = Vec<Cow<'a, str>>;

/// Whether `text` is empty, or is what a program writes for a missing value, such as `NA` or `nan`.
pub fn is_missing(text: &str) -> bool {
    text.len() <= 4 && Cell::of(text) == Cell::Missing
}

/// Looks at the first lines of a matrix, and says whether those are all of them. A blank line ends it,
/// unless one follows its first line: then only two do.
fn peek_rows(input: &mut Input) -> Result<(Vec<String>, bool)> {
    let (mut lines, mut skipped, mut bytes) = (Vec::new(), 0, 0);
    let (mut gap, mut widest_gap) = (0, 1);
    while let Some(line) = input.peek_line(skipped)?.filter(|_| gap <= widest_gap) {
        (skipped, gap, bytes) = (skipped + 1, gap + 1, bytes + line.text.len());
        if line.text.trim_matches(' ').is_empty() {
            continue;
        } else if lines.len() == SAMPLE || bytes > 1 << 18 && lines.len() > 2 {
            return Ok((lines, false));
        }
        lines.push(line.text.to_owned());
        widest_gap = if (skipped, lines.len()) == (2, 2) { 0 } else { widest_gap };
        gap = 0;
    }
    Ok((lines, true))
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

/// What surrounds and separates the cells of a matrix.
#[derive(Default)]
pub(crate) struct Frame {
    /// `None` for spaces.
    pub(super) delimiter: Option<u8>,
    pub(super) has_top: bool,
    /// The header, unless a row could be written the same way.
    pub(super) header: Option<String>,
    /// How many fields on the left are labels: more than one once pandas has read its own file back.
    pub(super) left: usize,
    /// How many on the right are totals, or padding after a last delimiter.
    right: usize,
    /// What to say of it.
    pub(super) notes: Vec<String>,
}

impl Frame {
    /// The frame of the matrix that starts on the next line. It takes no line.
    ///
    /// Labels that count, as pandas's do, could be cells. The board's shape may settle it; if not, the
    /// user must.
    pub(crate) fn find(input: &mut Input, shape: &Shape) -> Result<Self> {
        let (lines, is_whole) = peek_rows(input)?;
        let Some(first) = lines.first() else { return Ok(Self::default()) };
        let delimiter = input.options.delimiter.map(|it| it.0).or_else(|| delimiter_of(first));
        let rows = lines.iter().filter(|line| !line.starts_with("# "));
        let rows = rows.map(|line| split_row(line, delimiter));
        let mut rows: Vec<_> = rows.filter(|row| !row.is_empty() && !is_total(&row[0])).collect();
        let Some(top) = rows.first().cloned() else {
            return Ok(Self { delimiter, ..Self::default() });
        };
        let is_row = top.iter().all(|name| shape.holds(name));
        if !is_row || top[0].is_empty() && top.len() > 2 {
            // Files joined end to end.
            rows.truncate(rows[1..].iter().position(|row| *row == top).map_or(SAMPLE, |at| at + 1));
        }
        let height = is_whole.then_some(rows.len());
        let is_filled = |row: &Split| row.iter().any(|cell| !cell.is_empty());
        // Among rows that have labels, one with nothing in it is only a gap.
        if is_filled(&top) && rows[1..].iter().all(|row| !row[0].is_empty() || !is_filled(row)) {
            rows.retain(is_filled);
        }
        let padding = usize::from(
            matches!(&top[..], [_, .., last, _] if !last.is_empty())
                && rows.iter().all(|row| row.len() == top.len() && row[row.len() - 1].is_empty()),
        );
        let has_totals = top[1..top.len() - padding].last().is_some_and(|name| is_total(name));
        let right = padding + usize::from(has_totals);
        let older = top[1..].iter().take_while(|name| name.starts_with("Unnamed: 0")).count();
        for row in &mut rows {
            row.truncate(row.len().max(right + 1) - right);
            row.drain(..older.min(row.len() - 1));
        }
        let sample = Sample { rows, shape, is_spaced: delimiter.is_none(), first_line: first };
        let labels = match input.options.labels.or_else(|| sample.evident_labels()) {
            Some(labels) => labels,
            None => sample
                .settle(height)
                .map_err(|it| input.fault(input.line_number(), it.message().marked()))?,
        };
        let (has_top, has_left) = (labels.has_top(), labels.has_left());
        let which = ["", "row is", "column is", "row and column are"][labels as usize];
        let mut notes = Vec::new();
        if labels != Labels::None && !Self::is_named(input) {
            notes.push(format!("the first {which} taken as labels; {OPTION}labels says otherwise"));
        }
        notes.extend((has_top && has_totals).then(|| "the column of totals is skipped".to_owned()));
        Ok(Self {
            delimiter,
            has_top,
            header: (has_top && (has_left || !is_row)).then(|| first.clone()),
            left: if has_left { older + 1 } else { 0 },
            right: if has_top { right } else { 0 },
            notes,
        })
    }

    /// Whether the user has said where the labels are.
    pub(crate) fn is_named(input: &Input) -> bool {
        input.options.labels.is_some()
    }

    pub(crate) fn has_labels(&self) -> bool {
        self.has_top || self.left > 0
    }

    pub(super) fn holds_totals(&self, line: &str) -> bool {
        line.trim_start_matches([' ', '"']).starts_with(char::is_alphabetic)
            && split_row(line, self.delimiter).first().is_some_and(|first| is_total(first))
    }

    /// The cells of a line, without its labels.
    pub(crate) fn cells<'a>(&self, line: &'a str) -> Split<'a> {
        let mut cells = split_row(line, self.delimiter);
        cells.truncate(cells.len().saturating_sub(self.right));
        cells.drain(..cells.len().min(self.left));
        cells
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

/// The fields of a line, without quotes. With no delimiter, spaces separate them.
pub fn split_row(line: &str, delimiter: Option<u8>) -> Vec<Cow<'_, str>> {
    match delimiter {
        None => line.split_whitespace().map(|word| word.trim_matches('"').into()).collect(),
        Some(byte) if line.contains('"') => {
            let fields = Fields::of_line(line, byte);
            (0..fields.len()).map(|at| fields.get(at).to_owned().into()).collect()
        }
        Some(byte) => line.split(char::from(byte)).map(|field| field.trim().into()).collect(),
    }
}

/// The first rows of a matrix, labels included. There is at least one, and none is empty.
struct Sample<'a> {
    rows: Vec<Split<'a>>,
    shape: &'a Shape,
    is_spaced: bool,
    first_line: &'a str,
}

impl Sample<'_> {
    /// The first field of each row, after `skipped` rows.
    fn left(&self, skipped: usize) -> Vec<&str> {
        self.rows[skipped..].iter().map(|row| &*row[0]).collect()
    }

    fn top(&self) -> Vec<&str> {
        self.rows[0].iter().map(|name| &**name).collect()
    }

    /// Whether the texts all differ, and none could be a cell.
    fn are_names(&self, texts: &[&str]) -> bool {
        !texts.is_empty()
            && texts.iter().all(|text| !self.shape.holds(text))
            && BTreeSet::from_iter(texts).len() == texts.len()
    }

    /// The labels, if some of them could not be cells.
    fn evident_labels(&self) -> Option<Labels> {
        let (top, left, width) = (self.top(), self.left(1), self.rows.get(1)?.len());
        let is_row = |row: &[Cow<str>]| row.iter().all(|cell| self.shape.holds(cell));
        if !is_row(&self.rows[1][1..]) {
            return None;
        }
        let is_quoted = self.first_line.starts_with('"');
        // Between spaces, any words could be a title.
        let is_header = |names: &[&str]| {
            self.are_names(names) && (!self.is_spaced || is_quoted || is_series(names))
        };
        let has_left = width > 1 && (self.are_names(&left) || counts(&left).is_some());
        if top.len() + 1 == width {
            // R and pandas print nothing above the left labels.
            let is_sure = top.len() > 1 && is_header(&top) && is_series(&top);
            let has_top = top.len() > 1 && (is_header(&top) || counts(&top).is_some());
            return (is_sure || has_left && has_top).then_some(Labels::Both);
        }
        let (corner, names) = (top[0], &top[1..]);
        if top.len() != width || names.is_empty() {
            return None;
        }
        let is_both = match corner {
            "" if self.are_names(&left) && left.len() > 1 => true,
            "" if is_header(names) => has_left || names.len() > 1,
            "" => counts(names).is_some_and(|from| has_left || from == 0 && names.len() > 3),
            _ if self.shape.holds(corner) => false,
            _ if is_header(names) => self.are_names(&left) || has_left && !is_series(&top),
            _ => counts(names).is_some() && counts(&left).is_some(),
        };
        let is_numbered_by_r = is_quoted
            && self.first_line.matches('"').count() == 2
            && counts(&self.left(0)).is_some();
        match () {
            () if is_both => Some(Labels::Both),
            () if is_header(&top) && is_row(&self.rows[1]) => Some(Labels::Top),
            () if self.are_names(&self.left(0)) || is_numbered_by_r => Some(Labels::Left),
            () => None,
        }
    }

    /// Decides whether a first row or column that counts is labels or cells. The `height` is known
    /// if the sample has every row.
    fn settle(&self, height: Option<usize>) -> Result<Labels> {
        let (top, left) = (self.top(), self.left(0));
        let beside = self.rows.iter().map(|row| row.get(1).map_or("", |it| it)).collect();
        let below: Vec<_> = self.rows.get(1).into_iter().flatten().map(|it| &**it).collect();
        // A bad row is refused in any case, with a better message.
        let is_spoilt = left.len() > 1
            && (below.len() != top.len() || !below.iter().all(|it| self.shape.holds(it)));
        let fits = |labels: Labels| {
            let columns = top.len() - usize::from(labels.has_left());
            let rows = height.map_or(columns, |all| all - usize::from(labels.has_top()));
            rows > 0 && columns > 0 && (self.shape.fits)(rows, columns)
        };
        let edges: [(_, _, Vec<&str>); 2] =
            [(Labels::Top, &top, below), (Labels::Left, &left, beside)];
        for (labels, texts, next) in edges {
            // A lone label cannot be seen to count, but pandas's is 0, and R's is in quotes.
            let is_label = |from| texts.len() > 1 || from == 0 || self.first_line.starts_with('"');
            let are_cells = texts.iter().all(|text| self.shape.holds(text));
            if !counts(texts).is_some_and(is_label) || are_cells && !fits(labels) {
                continue;
            }
            if !are_cells || !fits(Labels::None) {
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

/// The first number, if the texts count up.
fn counts_from(texts: &[&str]) -> Option<i64> {
    let numbers: Vec<_> = texts.iter().map(|text| plain_number(text)).collect::<Option<_>>()?;
    let is_next = |[a, b]: &[i64; 2]| a.checked_add(1) == Some(*b);
    numbers.first().copied().filter(|_| numbers.array_windows().all(is_next))
}

/// The same, from 0 or from 1.
fn counts(texts: &[&str]) -> Option<i64> {
    counts_from(texts).filter(|from| (0..=1).contains(from))
}

/// Whether names only count columns, as `0 1`, `V1 V2` and `column_0 column_1` do.
pub(super) fn are_numbered(names: &[String]) -> bool {
    let stem = names.first().map_or("", |name| name.trim_end_matches(|c: char| c.is_ascii_digit()));
    let numbers: Option<Vec<_>> = names.iter().map(|name| name.strip_prefix(stem)).collect();
    names.len() > 1 && numbers.is_some_and(|numbers| counts(&numbers).is_some())
}

/// Whether names are made on one pattern, as `V1 V2`, `[,1] [,2]` and `a b` are.
fn is_series(names: &[&str]) -> bool {
    let stems: BTreeSet<_> =
        names.iter().map(|name| name.replace(|c: char| c.is_ascii_digit(), "")).collect();
    stems.len() == 1 || names.iter().all(|name| name.chars().count() == 1)
}

/// A whole number in plain digits, however it was written: `3.`, `3.0`, `3.000e+00`.
pub(crate) fn plain_number(text: &str) -> Option<i64> {
    integer(text.strip_suffix(".000").unwrap_or(text)).ok()
}
