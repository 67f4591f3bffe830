//! Matrices as R, pandas, NumPy and spreadsheets save them.
//!
//! Such a file may have *labels*: a header along the *top*, and a name or number on the *left* of each
//! row. A [`Frame`] knows which it has, and gives the cells inside them.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::extra::Cell;
use super::fields::{Fields, delimiter_of};
use super::header::is_total;
use super::input::Input;
use super::sink::Remarks;
use super::source::Labels;
use crate::engine::literal::integer;
use crate::model::{OPTION, Result, quote};

/// How many rows are looked at to tell labels from cells, and how many to count a board's rows.
const SAMPLE: usize = 32;
const MAX_COUNTED: usize = 1000;

/// Whether `text` is empty, or is what a program writes for a missing value, such as `NA` or `nan`.
pub(crate) fn is_missing(text: &str) -> bool {
    text.len() <= 4 && Cell::of(text) == Cell::Missing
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
    /// The header, unless a row could be written the same way.
    header: Option<String>,
    has_total_column: bool,
    remark: Option<String>,
}

impl Frame {
    /// The frame of the matrix that starts on the next line. It takes no line.
    ///
    /// Labels that count, as pandas's do, could be cells. The board's shape may settle it; if not, the
    /// user must.
    pub(crate) fn find(input: &mut Input, shape: &Shape) -> Result<Self> {
        let (lines, _) = input.peek_paragraph(SAMPLE)?;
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
        Ok(Self { delimiter, top, left, header, has_total_column: top && has_total_column, remark })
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

    /// The cells of a line, with each missing value empty. `None` for a row of totals or the header again.
    pub(crate) fn cells<'a>(&self, line: &'a str) -> Option<Vec<Cow<'a, str>>> {
        let mut cells = split_row(line, self.delimiter);
        if self.header.as_deref() == Some(line) || cells.first().is_some_and(|it| is_total(it)) {
            return None;
        }
        cells.truncate(cells.len().saturating_sub(self.has_total_column.into()));
        cells.drain(..cells.len().min(self.left.into()));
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
pub(crate) fn split_row(line: &str, delimiter: Option<u8>) -> Vec<Cow<'_, str>> {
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
            let (lines, is_whole) = input.peek_paragraph(MAX_COUNTED)?;
            let fits = |top: bool, left: bool| {
                let columns = self.rows[0].len() - usize::from(left);
                let rows = if is_whole { lines.len() - usize::from(top) } else { columns };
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
            if from == 0 || texts.len() > 2 {
                let remark = format!(
                    "the first {line} counts {found}, and is read as cells; {OPTION}labels {name} skips it"
                );
                return Ok((Labels::None, Some(remark)));
            }
        }
        Ok((Labels::None, None))
    }
}

/// The first number, if the texts count up from 0 or from 1.
fn counts(texts: &[&str]) -> Option<i64> {
    let from = texts.first()?.parse().ok().filter(|from| (0..=1).contains(from))?;
    texts.iter().zip(from..).all(|(text, number)| text.parse() == Ok(number)).then_some(from)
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

/// A nested list as NumPy prints it, `array([[1., nan]])` or `[[1. nan]]`, as Python writes it.
pub(crate) fn plain_list(text: &str) -> String {
    let list = text.find('[').zip(text.rfind(']')).and_then(|(start, end)| {
        let is_bare = text[..start].trim().is_empty() && text[end + 1..].trim().is_empty();
        text.get(start..=end).filter(|_| is_bare || text[..start].ends_with("array("))
    });
    let Some(list) = list else { return text.to_owned() };
    let (mut plain, needs_commas) = (String::new(), !list.contains(','));
    let is_mark = |c: char| c.is_whitespace() || "[],".contains(c);
    for piece in list.split_inclusive(is_mark) {
        let word = piece.trim_end_matches(is_mark);
        let mark = &piece[word.len()..];
        let starts_item = !word.is_empty() || mark == "[";
        if needs_commas && starts_item && plain.trim_end().ends_with(|c| c != '[') {
            plain.push(',');
        }
        plain.extend([if !word.is_empty() && is_missing(word) { "None" } else { word }, mark]);
    }
    plain
}
