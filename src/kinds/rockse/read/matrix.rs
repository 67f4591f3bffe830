//! One grid as a bare matrix of numbers.

use super::super::puzzle::Puzzle;
use super::given::{Given, note_trimming};
use crate::engine::rockse::rules::MAX_CELLS;
use crate::engine::rockse::{Grid, notation};
use crate::formats::read::{Fields, Input, PuzzleSink, Remarks, first_delimiter, is_empty_row};
use crate::model::{Error, Result, fault_of, quote};

/// How many lines of titles may stand above a matrix.
const MAX_TITLES: usize = 20;

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || ",;|\"[]".contains(c)).filter(|word| !word.is_empty())
}

/// Whether a line is meant as a row of numbers, even if some are wrong: half its words or more look
/// like numbers, and if there are only two, the first does.
pub(super) fn is_row(line: &str) -> bool {
    let is_number =
        |word: &str| notation::parse_penalty(word).is_ok() || word.parse::<f64>().is_ok();
    let (count, numbers) =
        (words(line).count(), words(line).filter(|word| is_number(word)).count());
    let is_title = count == 2 && words(line).next().is_some_and(|word| !is_number(word));
    count > 0 && 2 * numbers >= count && (!is_title || line.contains([',', ';', '\t', '|']))
}

/// Whether the input is a matrix: plain rows of numbers, or one nested list over several lines.
pub(super) fn is_next(input: &mut Input) -> Result<bool> {
    for skipped in 0..MAX_TITLES {
        let Some(line) = input.peek_line(skipped)? else { break };
        let text = line.text.trim();
        if text.contains('[') {
            return Ok(
                text.starts_with('[') && text.matches('[').count() > text.matches(']').count()
            );
        }
        if is_row(text) {
            return Ok(true);
        }
    }
    Ok(false)
}

pub(super) fn read(input: &mut Input, given: &Given, sink: &mut PuzzleSink<Puzzle>) -> Result<()> {
    skip_titles(input, sink)?;
    let first = input.line_number();
    let jumps = given.jumps().map_err(|fault| input.fault(first, fault))?;
    let nested = input.peek_line(0)?.is_some_and(|line| line.text.trim_start().starts_with('['));
    let rows = if nested { read_nested(input, sink)? } else { read_rows(input, sink)? };
    let Some(mut rows) = rows else { return Ok(()) };
    if has_pandas_labels(&rows) {
        sink.note("the first row and column count from 0, and are taken as pandas's labels")?;
        rows = rows[1..].iter().map(|row| row[1..].to_vec()).collect();
    }
    match Grid::new(&rows, jumps, given.bonus()) {
        Ok(grid) => {
            note_trimming(&grid, (rows.len(), rows[0].len()), first, sink)?;
            sink.keep(None, [], grid.into())
        }
        Err(fault) => sink.refuse(first, "", Error::input(fault)),
    }
}

/// Takes the lines above the matrix. Delimiters alone are a row of holes, unless under a title.
fn skip_titles(input: &mut Input, sink: &mut PuzzleSink<Puzzle>) -> Result<()> {
    let mut titled = false;
    while let Some(line) = input.peek_line(0)? {
        let empty = is_empty_row(line.text);
        if is_row(line.text)
            || line.text.contains('[')
            || (empty && !titled && !line.text.is_empty())
        {
            break;
        }
        if !empty {
            titled = true;
            sink.note(format!("line {} is taken as a title", line.number))?;
        }
        input.next_line()?;
    }
    Ok(())
}

type Matrix = Vec<Vec<Option<i64>>>;

fn has_pandas_labels(rows: &Matrix) -> bool {
    let counts = |labels: &mut dyn Iterator<Item = Option<i64>>| {
        labels.next() == Some(None) && labels.zip(0..).all(|(label, index)| label == Some(index))
    };
    rows.len() > 1
        && rows[0].len() > 1
        && counts(&mut rows[0].iter().copied())
        && counts(&mut rows.iter().map(|row| row[0]))
}

fn read_nested(input: &mut Input, sink: &mut PuzzleSink<Puzzle>) -> Result<Option<Matrix>> {
    let (first, text) = (input.line_number(), input.rest()?);
    match notation::parse_rows(&text) {
        Ok(rows) => Ok(Some(rows)),
        Err(fault) => sink.refuse(first, &text, Error::input(fault)).map(|()| None),
    }
}

/// The rows, or `None` once one is refused: a grid with a row missing would be another puzzle.
fn read_rows(input: &mut Input, sink: &mut PuzzleSink<Puzzle>) -> Result<Option<Matrix>> {
    let delimiter = first_delimiter(input)?;
    let (mut fields, mut rows) = (Fields::new(delimiter.unwrap_or(b',')), Matrix::new());
    let (mut gap, mut told) = (false, false);
    while fields.read(input)? {
        let words: Vec<&str> = match delimiter {
            _ if fields.raw().trim_matches(' ').is_empty() => {
                gap = true;
                continue;
            }
            Some(_) => (0..fields.len()).map(|index| fields.get(index)).collect(),
            None if fields.len() == 1 => fields.get(0).split_whitespace().collect(),
            None => fields.iter().collect(),
        };
        if gap && !std::mem::replace(&mut told, true) {
            sink.note(format!(
                "line {}: a file holds one matrix, so blank lines do not end it",
                fields.line()
            ))?;
        }
        match fault_of(parse_row(&words, &rows))? {
            Ok(row) => rows.push(row),
            Err(fault) => return sink.refuse(fields.line(), fields.raw(), fault).map(|()| None),
        }
    }
    Ok(Some(rows))
}

fn parse_row(words: &[&str], above: &Matrix) -> Result<Vec<Option<i64>>> {
    let width = above.first().map_or(words.len(), Vec::len);
    if words.len() != width {
        return Err(Error::input(format!(
            "ragged grid: found {} cells in {}, expected {width} as in the first row",
            words.len(),
            quote(&words.join(" "))
        )));
    }
    if (above.len() + 1) * width > MAX_CELLS {
        return Err(Error::input(format!("more than the limit of {MAX_CELLS} cells")));
    }
    let penalty = |(index, word): (usize, &&str)| {
        notation::parse_penalty(word)
            .map_err(|fault| Error::input(fault).in_column(index + 1, None))
    };
    words.iter().enumerate().map(penalty).collect()
}
