//! Matrices as R, pandas, NumPy and spreadsheets save them.
//!
//! Such a file may have *labels*: a header along the *top*, and a name or number on the *left* of each
//! row. A [`Frame`] knows which it has, and gives the cells inside them.

use std::borrow::Cow;
use std::collections::BTreeSet;

use puzzledb_engine::literal::integer;

use super::input::Input;
use super::options::Labels;
use super::sink::Remarks;
use super::table::extra::Cell;
use super::table::fields::{Fields, delimiter_of};
use super::table::totals::is_total;
use crate::model::{OPTION, Result, quote};

/// How many rows are looked at to tell labels from cells, and how many to count a board's rows.
const SAMPLE: usize = 32;
const MAX_COUNTED: usize = 1000;

/// The most bytes that are looked at, past the first few rows.
const MAX_SAMPLED: usize = 1 << 18;

/// Whether `text` is empty, or is what a program writes for a missing value, such as `NA` or `nan`.
pub fn is_missing(text: &str) -> bool {
    text.len() <= 4 && Cell::of(text) == Cell::Missing
}

/// Looks at up to `most` lines of a matrix, and says whether those are all of them. A blank line ends
/// it, unless one follows its first line: then only two do.
pub(crate) fn peek_rows(input: &mut Input, most: usize) -> Result<(Vec<String>, bool)> {
    let (mut lines, is_whole) = input.peek_paragraph(most)?;
    if lines.len() != 1 {
        return Ok((lines, is_whole));
    }
    let (mut skipped, mut gap, mut bytes) = (1, 0, 0);
    while let Some(line) = input.peek_line(skipped)?.filter(|_| gap < 2) {
        (skipped, gap, bytes) = (skipped + 1, gap + 1, bytes + line.text.len());
        if !line.text.trim_matches(' ').is_empty() {
            if lines.len() == most || bytes > MAX_SAMPLED && lines.len() > 2 {
                return Ok((lines, false));
            }
            lines.push(line.text.to_owned());
            gap = 0;
        }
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
    fn holds(&self, text: &str) -> bool {
        is_missing(text) || (self.is_cell)(text)
    }
}

/// What surrounds and separates the cells of a matrix.
#[derive(Default)]
pub(crate) struct Frame {
    /// `None` for spaces.
    delimiter: Option<u8>,
    top: bool,
    left: bool,
    /// How many columns of labels stand before that one, from pandas reading its own file back.
    older_labels: usize,
    /// The header, unless a row could be written the same way.
    header: Option<String>,
    has_total_column: bool,
    /// Whether every line ends with a delimiter, the header included.
    is_padded: bool,
    remark: Option<String>,
}

impl Frame {
    /// The frame of the matrix that starts on the next line. It takes no line.
    ///
    /// Labels that count, as pandas's do, could be cells. The board's shape may settle it; if not, the
    /// user must.
    pub(crate) fn find(input: &mut Input, shape: &Shape) -> Result<Self> {
        let (lines, _) = peek_rows(input, SAMPLE)?;
        let Some(first) = lines.first() else { return Ok(Self::default()) };
        let named = input.options.delimiter.map(|delimiter| delimiter.0);
        let delimiter = named.or_else(|| delimiter_of(first));
        let rows = lines.iter().map(|line| split_row(line, delimiter));
        let mut rows: Vec<_> = rows.filter(|row| !row.is_empty() && !is_total(&row[0])).collect();
        let Some(top) = rows.first().cloned() else {
            return Ok(Self { delimiter, ..Self::default() });
        };
        if !top.iter().all(|name| shape.holds(name)) || top[0].is_empty() && top.len() > 2 {
            // Files joined end to end.
            rows.truncate(rows[1..].iter().position(|row| *row == top).map_or(SAMPLE, |at| at + 1));
        }
        let is_filled = |row: &Vec<Cow<str>>| row.iter().any(|cell| !cell.is_empty());
        // Among rows that have labels, one with nothing in it is only a gap.
        if is_filled(&top) && rows[1..].iter().all(|row| !row[0].is_empty() || !is_filled(row)) {
            rows.retain(is_filled);
        }
        let is_padded = top.len() > 2
            && !top[top.len() - 2].is_empty()
            && rows.iter().all(|row| row.len() == top.len() && row[row.len() - 1].is_empty());
        rows.iter_mut().for_each(|row| row.truncate(row.len() - usize::from(is_padded)));
        let top = &top[..top.len() - usize::from(is_padded)];
        let older_labels =
            top[1..].iter().take_while(|name| name.starts_with("Unnamed: 0")).count();
        rows.iter_mut().for_each(|row| drop(row.drain(..older_labels.min(row.len() - 1))));
        let has_total_column = top.len() > 1 && is_total(&top[top.len() - 1]);
        if has_total_column {
            rows.iter_mut().for_each(|row| row.truncate(row.len().max(2) - 1));
        }
        let sample = Sample { rows, shape, is_spaced: delimiter.is_none(), first_line: first };
        let (labels, remark) = match (input.options.labels, sample.evident_labels()) {
            (Some(labels), _) => (labels, None),
            (None, Some(labels)) => (labels, Some(taken_as_labels(labels))),
            (None, None) => sample.settle(input)?,
        };
        let (top, left) = (labels.has_top(), labels.has_left());
        let is_unmistakable = left || !sample.rows[0].iter().all(|name| shape.holds(name));
        let header = (top && is_unmistakable).then(|| first.clone());
        let (older_labels, has_total_column) =
            (if left { older_labels } else { 0 }, top && has_total_column);
        let is_padded = top && is_padded;
        Ok(Self { delimiter, top, left, older_labels, header, has_total_column, is_padded, remark })
    }

    /// Whether the user has said where the labels are.
    pub(crate) fn is_named(input: &Input) -> bool {
        input.options.labels.is_some()
    }

    pub(crate) fn has_labels(&self) -> bool {
        self.top || self.left
    }

    /// Takes the header, and says how the labels were understood.
    pub(crate) fn enter(&self, input: &mut Input, remarks: &mut impl Remarks) -> Result<()> {
        if let Some(remark) = &self.remark {
            remarks.note(format!("line {}: {remark}", input.line_number()))?;
        }
        if self.has_total_column {
            remarks.note("the last column holds totals, and is skipped")?;
        }
        if self.top {
            input.next_line()?;
        }
        Ok(())
    }

    /// The cells of a line, with each missing value empty. `None` for a row of totals, the header again,
    /// or a gap between labelled rows.
    pub(crate) fn cells<'a>(&self, line: &'a str) -> Option<Vec<Cow<'a, str>>> {
        let mut cells = split_row(line, self.delimiter);
        if self.header.as_deref() == Some(line) || cells.first().is_some_and(|it| is_total(it)) {
            return None;
        }
        if self.left && cells.iter().all(|cell| cell.is_empty()) {
            return None;
        }
        cells.pop_if(|last| self.is_padded && last.is_empty());
        cells.truncate(cells.len().saturating_sub(self.has_total_column.into()));
        cells.drain(..cells.len().min(self.older_labels + usize::from(self.left)));
        cells.iter_mut().filter(|cell| is_missing(cell)).for_each(|cell| *cell = "".into());
        Some(cells)
    }
}

fn taken_as_labels(labels: Labels) -> String {
    let which = match labels {
        Labels::Both => "row and column are",
        Labels::Left => "column is",
        _ => "row is",
    };
    format!("the first {which} taken as labels; {OPTION}labels says otherwise")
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
    rows: Vec<Vec<Cow<'a, str>>>,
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

    /// Whether the numbers go on counting in the next row or column, as in a worked example: `0 1 2`
    /// above `3 4 5` or `1 2 3` is no header.
    fn counts_on(&self, edge: Labels) -> bool {
        let number = |row: usize, column: usize| plain_number(self.rows.get(row)?.get(column)?);
        let (length, at): (usize, &dyn Fn(usize) -> Option<i64>) = match edge {
            Labels::Top => (self.rows[0].len(), &|column| number(1, column)),
            _ => (self.rows.len(), &|row| number(row, 1)),
        };
        (1..length).all(|k| at(k - 1).is_some_and(|before| before.checked_add(1) == at(k)))
    }

    /// Decides whether a first row or column that counts is labels or cells, and what to say of it.
    fn settle(&self, input: &mut Input) -> Result<(Labels, Option<String>)> {
        let (top, left) = (self.top(), self.left(0));
        let counted = [(Labels::Top, &top, "row"), (Labels::Left, &left, "column")];
        for (labels, texts, line) in counted {
            let Some(from) = counts(texts).filter(|_| top.len() > 1 && left.len() > 1) else {
                continue;
            };
            let (lines, is_whole) = peek_rows(input, MAX_COUNTED)?;
            let comments = lines[1..].iter().filter(|line| line.starts_with("# ")).count();
            let height = lines.len() - comments;
            let fits = |top: bool, left: bool| {
                let columns = self.rows[0].len() - usize::from(left);
                let rows = if is_whole { height - usize::from(top) } else { columns };
                (self.shape.fits)(rows, columns)
            };
            if !fits(labels.has_top(), labels.has_left()) {
                continue;
            }
            if !fits(false, false) || !texts.iter().all(|text| self.shape.holds(text)) {
                return Ok((labels, Some(taken_as_labels(labels))));
            }
            if self.counts_on(labels) {
                continue;
            }
            let (found, name) = (quote(&texts.join(" ")), labels.name());
            if from == 0 && texts.len() > 2 {
                let fault = format!(
                    "the first {line} counts {found}, which is ambiguous: it could be cells, or the labels \
                     that pandas writes; say {OPTION}labels {name} to skip it, or {OPTION}labels none to keep it"
                );
                return Err(input.fault(input.line_number(), fault));
            }
            if from == 0 || texts.len() > 2 || labels.has_left() {
                let remark = format!(
                    "the first {line} counts {found}, and is read as cells; {OPTION}labels {name} skips it"
                );
                return Ok((Labels::None, Some(remark)));
            }
        }
        // A lone row or column has one label, which cannot be seen to count.
        let is_lone = (top.len() == 1) != (left.len() == 1) && (self.shape.fits)(1, 2);
        let remark = (is_lone && (top[0] == "0" || self.first_line.starts_with("\"1\""))).then(|| {
            let name = if top.len() == 1 { Labels::Top } else { Labels::Left }.name();
            format!("the first number is read as a cell; if it is a label, {OPTION}labels {name} skips it")
        });
        Ok((Labels::None, remark))
    }
}

/// The first number, if the texts count up from 0 or from 1.
fn counts(texts: &[&str]) -> Option<i64> {
    let from = plain_number(texts.first()?).filter(|from| (0..=1).contains(from))?;
    texts
        .iter()
        .zip(from..)
        .all(|(text, number)| plain_number(text) == Some(number))
        .then_some(from)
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
