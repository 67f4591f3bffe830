//! One grid as a bare matrix of numbers.

use std::borrow::Cow;

use puzzledb_engine::rockse::rules::MAX_CELLS;
use puzzledb_engine::rockse::{Grid, Jump, notation};

use super::given::{Given, note_trimming, parse_rows, penalties};
use super::maps::{Map, Matrix, NODATA};
use crate::model::{Error, OPTION, Result, counted, fault_of, quote};
use crate::read::{
    Frame, Header, Input, PuzzleSink, Remarks, Shape, fold_name, is_empty_row, is_missing,
    opens_list, over_limit, size_line,
};
use crate::rockse::puzzle::Puzzle;

/// How many lines of titles may stand above a matrix.
const MAX_TITLES: usize = 20;

/// How many rows are looked at to learn whether each digit is a cell.
const SAMPLE: usize = 32;

const SHAPE: Shape = Shape { is_cell: is_number, fits: |_, _| true };

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || ",;|\"[]".contains(c)).filter(|word| !word.is_empty())
}

fn is_number(word: &str) -> bool {
    notation::parse_penalty(word).is_ok() || word.parse::<f64>().is_ok() || is_missing(word)
}

/// Whether a line is meant as a row of numbers, even if some are wrong: half its words or more look
/// like numbers, and if there are only two, the first does.
pub(super) fn is_row(line: &str) -> bool {
    let (count, numbers) =
        (words(line).count(), words(line).filter(|word| is_number(word)).count());
    let is_title = count == 2 && words(line).next().is_some_and(|word| !is_number(word));
    count > 0
        && 2 * numbers >= count
        && (!is_title || line.contains([',', ';', '\t', '|']))
        && !line.starts_with("# ")
}

/// Whether the input is a matrix: plain rows of numbers, or one nested list over several lines.
pub(super) fn is_next(input: &mut Input) -> Result<bool> {
    if Map::find(input)?.is_some() {
        return Ok(true);
    }
    for skipped in 0..MAX_TITLES {
        let Some(line) = input.peek_line(skipped)? else { break };
        let text = line.text.trim();
        if text.contains('[') {
            let is_open = text.matches('[').count() > text.matches(']').count();
            let is_grid = text.starts_with('[') && text[1..].contains('[');
            // R prints `[,1]` above the first column.
            return Ok(opens_list(text) && (is_open || !is_grid) || text.starts_with("[,1]"));
        }
        if is_row(text) {
            return Ok(true);
        }
    }
    Ok(false)
}

pub(super) fn read(input: &mut Input, given: &Given, sink: &mut PuzzleSink<Puzzle>) -> Result<()> {
    let map = Map::find(input)?;
    if map.is_none() {
        skip_titles(input, sink)?;
    }
    let first = input.line_number();
    let jumps = given.jumps().map_err(|fault| input.fault(first, fault))?;
    let rows = match map {
        Some(map) => Some(map.read(input, sink)?),
        None if input.peek_line(0)?.is_some_and(|line| opens_list(line.text)) => {
            read_nested(input, sink)?
        }
        None => read_sized(input, sink)?,
    };
    rows.map_or(Ok(()), |rows| keep(rows, jumps, first, given, sink))
}

/// Reads a matrix whose rows are JSON objects.
pub(super) fn read_json(
    header: Header,
    input: &mut Input,
    given: &Given,
    sink: &mut PuzzleSink<Puzzle>,
) -> Result<()> {
    let (first, cells) = header.into_matrix(input, sink)?;
    let jumps = given.jumps().map_err(|fault| input.fault(first, fault))?;
    match penalties(&cells) {
        Ok(rows) => keep(rows, jumps, first, given, sink),
        Err(fault) => sink.refuse(first, "", Error::input(fault)),
    }
}

fn keep(
    mut rows: Matrix,
    jumps: Vec<Jump>,
    first: u64,
    given: &Given,
    sink: &mut PuzzleSink<Puzzle>,
) -> Result<()> {
    given.make_holes(&mut rows);
    if given.hole.is_none() && rows.iter().any(|row| row.contains(&Some(NODATA))) {
        sink.note(format!(
            "{NODATA} is read as a penalty; if it stands for no data, say {OPTION}hole {NODATA}"
        ))?;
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
    let (mut titled, are_labels_named) = (false, Frame::is_named(input));
    while let Some(line) = input.peek_line(0)? {
        let (number, empty) = (line.number, is_empty_row(line.text));
        let is_comment = line.text.starts_with('#');
        if !are_labels_named && lists_cells(line.text) {
            let found = quote(line.text);
            let fault = format!(
                "found {found}, which heads a list of cells; expected a row of the grid on each line, or the \
                 paper's table Cases(id_grille, i, j, penalite). If these lines are rows, say {OPTION}labels top"
            );
            return Err(input.fault(number, fault));
        }
        if is_row(line.text)
            || line.text.contains('[')
            || (empty && !titled && !line.text.is_empty())
        {
            break;
        }
        if !empty {
            if !is_comment && Frame::find(input, &SHAPE)?.has_labels() {
                break;
            }
            titled = true;
            sink.note(format!("line {number} is taken as a title"))?;
        }
        input.next_line()?;
    }
    Ok(())
}

/// Whether a line heads rows of coordinates and a value, as Matrix Market, R's `melt` and pandas's
/// `stack` write a matrix.
fn lists_cells(line: &str) -> bool {
    const AXES: [[&str; 2]; 6] = [
        ["i", "j"],
        ["row", "col"],
        ["row", "column"],
        ["ligne", "colonne"],
        ["var1", "var2"],
        ["level0", "level1"],
    ];
    let names: Vec<_> = words(line).take(4).map(fold_name).collect();
    let is_table = match &names[..] {
        [first, second, value] => {
            AXES.contains(&[first, second]) && value != "k"
                || [first, second] == ["x", "y"] && value != "z"
        }
        _ => false,
    };
    is_table || line.starts_with("%%MatrixMarket")
}

fn read_nested(input: &mut Input, sink: &mut PuzzleSink<Puzzle>) -> Result<Option<Matrix>> {
    let (first, text) = (input.line_number(), input.rest()?);
    match parse_rows(&text) {
        Ok(rows) => Ok(Some(rows)),
        Err(fault) => sink.refuse(first, &text, Error::input(fault)).map(|()| None),
    }
}

/// Reads the rows, under a line that gives their size if there is one.
fn read_sized(input: &mut Input, sink: &mut PuzzleSink<Puzzle>) -> Result<Option<Matrix>> {
    let (first, (lines, _)) = (input.line_number(), input.peek_paragraph(SAMPLE)?);
    let size = match &lines[..] {
        [top, below @ ..] if !below.is_empty() => size_line(top).filter(|&(rows, columns)| {
            let width = digits_per_row(below).unwrap_or(words(&below[0]).count());
            // A line as wide as the next one is a row.
            let fits = (rows, columns) == (1, width)
                || below.len() > 1 && [rows, columns].contains(&width);
            width != words(top).count() && fits
        }),
        _ => None,
    };
    if size.is_some() {
        input.next_line()?;
    }
    let Some(rows) = read_rows(input, sink)? else { return Ok(None) };
    let found = (rows.len(), rows.first().map_or(0, Vec::len));
    match size {
        Some((a, b)) if found != (a, b) && found != (b, a) => {
            let (rows, columns) = (counted(found.0, "row"), found.1);
            let fault = format!("found {rows} of {columns}, expected {a} by {b} as this line says");
            return sink.refuse(first, &lines[0], Error::input(fault)).map(|()| None);
        }
        Some(_) => sink.note(format!("line {first} is taken as the size of the grid"))?,
        None if found.0 > 2
            && lines.first().and_then(|top| size_line(top)) == Some((found.0 - 1, found.1)) =>
        {
            sink.note(format!(
                "line {first} is read as a row; if it is the size of the grid, {OPTION}labels top skips it"
            ))?;
        }
        None => {}
    }
    Ok(Some(rows))
}

/// The length of most lines, if they are runs of digits too regular to be a column of numbers.
fn digits_per_row(lines: &[String]) -> Option<usize> {
    let is_run = |line: &str| line.bytes().all(|byte| byte.is_ascii_digit());
    let mut lengths: Vec<_> =
        lines.iter().map(|line| line.trim()).filter(|line| is_run(line)).map(str::len).collect();
    lengths.sort_unstable();
    let usual = *lengths.get(lengths.len() / 2)?;
    let alike = lengths.iter().filter(|&&length| length == usual).count();
    let is_regular = if usual > 4 { 2 * alike > lines.len() } else { alike == lines.len() };
    (usual > 2 && alike > 1 && is_regular).then_some(usual)
}

/// The rows, or `None` once one is refused: a grid with a row missing would be another puzzle.
fn read_rows(input: &mut Input, sink: &mut PuzzleSink<Puzzle>) -> Result<Option<Matrix>> {
    let (lines, _) = input.peek_paragraph(SAMPLE)?;
    let is_packed = !input.has_named_delimiter() && digits_per_row(&lines).is_some();
    if is_packed {
        sink.note(format!(
            "each digit is read as a cell; for one column of numbers, say {OPTION}delimiter ,"
        ))?;
    }
    let frame = Frame::find(input, &SHAPE)?;
    frame.enter(input, sink)?;
    let (mut rows, mut gap, mut told) = (Matrix::new(), false, false);
    while let Some(line) = input.next_line()? {
        let (number, text) = (line.number, line.text);
        let is_comment = text
            .strip_prefix("# ")
            .is_some_and(|it| words(it).any(|word| word != "#" && !is_number(word)));
        if text.trim_matches(' ').is_empty() || is_comment {
            gap |= !text.starts_with('#');
            continue;
        }
        let digits = || text.trim().split_inclusive(|_| true).map(Cow::from).collect();
        let Some(cells) = (if is_packed { Some(digits()) } else { frame.cells(text) }) else {
            if !is_empty_row(text) {
                sink.note(format!("line {number} holds totals or labels, and is skipped"))?;
            }
            continue;
        };
        if gap && !std::mem::replace(&mut told, true) {
            sink.note(format!(
                "line {number}: a file holds one matrix, so blank lines do not end it"
            ))?;
        }
        match fault_of(parse_row(&cells, &rows))? {
            Ok(row) => rows.push(row),
            Err(fault) => return sink.refuse(number, text, fault).map(|()| None),
        }
    }
    let is_two_digits = |row: &Vec<_>| matches!(row[..], [Some(10..=99)]);
    if rows.len() > 1 && rows.iter().all(is_two_digits) {
        sink.note(
            "read as one column of numbers; if each digit is a cell, put spaces between them",
        )?;
    }
    Ok(Some(rows))
}

fn parse_row(words: &[Cow<str>], above: &Matrix) -> Result<Vec<Option<i64>>> {
    let width = above.first().map_or(words.len(), Vec::len);
    if words.len() != width {
        return Err(Error::input(format!(
            "ragged grid: found {} cells in {}, expected {width} as in the first row",
            words.len(),
            quote(&words.join(" "))
        )));
    }
    if (above.len() + 1) * width > MAX_CELLS {
        return Err(Error::input(over_limit(MAX_CELLS, "cells")));
    }
    let penalty = |(index, word): (usize, &Cow<str>)| {
        notation::parse_penalty(word)
            .map_err(|fault| Error::input(fault).in_column(index + 1, None))
    };
    words.iter().enumerate().map(penalty).collect()
}
