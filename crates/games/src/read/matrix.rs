//! Matrices as R, pandas, NumPy and spreadsheets save them.
//!
//! A [`Frame`] knows which labels, totals and padding surround one, and gives the cells inside them.

use std::borrow::Cow;

use super::cell::{Shape, Split};
use super::input::Input;
use super::labels::Sample;
use super::options::Labels;
use super::table::fields::{Fields, delimiter_of};
use super::table::totals::is_total;
use crate::model::{OPTION, Result};

/// How many rows are looked at to tell labels from cells.
const SAMPLE: usize = 32;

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
        let (older, right, has_totals) = trim(&mut rows);
        let sample =
            Sample { rows, shape, is_spaced: delimiter.is_none(), first_line: first, height };
        let labels = input.options.labels.map_or_else(|| sample.labels(), Ok);
        let labels =
            labels.map_err(|it| input.fault(input.line_number(), it.message().marked()))?;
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

/// Takes off the rows what is neither cells nor their labels. Gives how many columns of pandas's older indexes went
/// on the left, how many went on the right, and whether one of those held totals.
fn trim(rows: &mut Vec<Split>) -> (usize, usize, bool) {
    let is_filled = |row: &Split| row.iter().any(|cell| !cell.is_empty());
    // Among rows that have labels, one with nothing in it is only a gap.
    if is_filled(&rows[0]) && rows[1..].iter().all(|row| !row[0].is_empty() || !is_filled(row)) {
        rows.retain(is_filled);
    }
    let top = &rows[0];
    let is_padded = matches!(&top[..], [_, .., last, _] if !last.is_empty())
        && rows.iter().all(|row| row.len() == top.len() && row[row.len() - 1].is_empty());
    let has_totals =
        top[1..top.len() - usize::from(is_padded)].last().is_some_and(|it| is_total(it));
    let right = usize::from(is_padded) + usize::from(has_totals);
    let older = top[1..].iter().take_while(|name| name.starts_with("Unnamed: 0")).count();
    for row in rows {
        row.truncate(row.len().max(right + 1) - right);
        row.drain(..older.min(row.len() - 1));
    }
    (older, right, has_totals)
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
