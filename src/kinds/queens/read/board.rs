//! Boards written a rank to a line: drawn with `Q` and `.`, or as a matrix of 0 and 1.

use std::borrow::Cow;

use crate::engine::queens::{Position, Square};
use crate::formats::read::{
    Frame, Input, PuzzleSink, Remarks, Shape, delimiter_of, is_border, is_missing, plain_number,
    size_line, split_row,
};
use crate::model::{Error, Result, quote};

/// How many lines are looked at to tell a board from a list of sizes.
const LOOKAHEAD: usize = 24;

const SHAPE: Shape =
    Shape { is_cell: |text| has_queen(text).is_some(), fits: |rows, columns| rows == columns };

/// Whether a square holds a queen; `None` for text that is no square.
fn has_queen(text: &str) -> Option<bool> {
    match text.trim_matches('\'') {
        "Q" | "q" | "♛" | "♕" | "TRUE" | "True" | "true" => Some(true),
        "." | "·" | "_" | "-" | "FALSE" | "False" | "false" => Some(false),
        text if is_missing(text) => Some(false),
        text if text.len() > 1 && text.bytes().all(|byte| byte.is_ascii_digit()) => None,
        text => plain_number(text).filter(|value| (0..=1).contains(value)).map(|value| value == 1),
    }
}

/// One line of a board.
struct Row {
    /// The number of its rank, if that is written before it.
    label: Option<u32>,
    queens: Vec<bool>,
    /// Whether it is written in symbols rather than numbers.
    is_drawn: bool,
}

impl Row {
    fn parse(line: &str) -> Option<Self> {
        let line = line.replace('│', "|");
        let line = line.trim_matches(' ');
        let line = match line.split_once('[') {
            Some((before, list)) if before.is_empty() || before.ends_with("array(") => {
                list.trim_start_matches('[').split(']').next()?
            }
            _ => line,
        };
        let (label, line) = match line.split_once([' ', '|']) {
            Some((label, rest)) if is_drawn(rest) && label.parse::<u32>().is_ok() => {
                let rest = line[label.len()..].trim_start();
                (label.parse().ok(), rest.strip_suffix(label).unwrap_or(rest).trim_end())
            }
            _ => (None, line),
        };
        let line = line.strip_prefix('|').and_then(|it| it.strip_suffix('|')).unwrap_or(line);
        let mut cells = split_row(line, delimiter_of(line));
        if let [word] = &cells[..] {
            cells = word.trim_matches('\'').chars().map(|c| c.to_string().into()).collect();
        }
        Some(Self { label, is_drawn: is_drawn(line), ..Self::of(&cells)? })
    }

    fn of(cells: &[Cow<str>]) -> Option<Self> {
        let queens = cells.iter().map(|cell| has_queen(cell)).collect::<Option<Vec<_>>>()?;
        let is_drawn = cells.iter().any(|cell| is_drawn(cell));
        (!queens.is_empty()).then_some(Self { label: None, queens, is_drawn })
    }
}

fn is_drawn(text: &str) -> bool {
    let is_symbol = |c| "Qq♛♕.·_-|".contains(c);
    text.contains(is_symbol)
        && !text.trim_end_matches(char::is_numeric).contains(['0', '1'])
        && !text.trim_end().ends_with(".0")
}

/// Whether a line names the files, as `a b c d` does.
fn are_files(line: &str) -> bool {
    let names: Vec<_> = line.split([' ', '|']).filter(|name| !name.is_empty()).collect();
    let is_name = |(name, file): (&&str, u32)| {
        name.eq_ignore_ascii_case(&Square { rank: 0, file }.file_name())
    };
    names.len() > 1 && names.iter().zip(0..).all(is_name)
}

/// Whether the lines ahead are the ranks of a board, rather than a puzzle each.
pub(super) fn is_next(input: &mut Input) -> Result<bool> {
    let (mut lines, mut rows) = (0, 0);
    for skipped in 0..LOOKAHEAD {
        let Some(line) = input.peek_line(skipped)? else { break };
        let text = line.text.trim_matches(' ');
        if text.is_empty() || is_border(text) {
            continue;
        }
        // `100` and `1,,` are sizes, and `0,1,` is a name and a size.
        let is_puzzle = |row: &Row| {
            let is_size = text.starts_with('1') && text.bytes().all(|byte| byte.is_ascii_digit());
            let filled = text.split([',', ';', '\t', ' ', '"']).filter(|it| !it.is_empty()).count();
            !row.is_drawn && (is_size || row.queens.len() < 3 || filled == 0)
        };
        let unlabelled = text.split_once([',', ';', '\t', ' ']).map_or("", |(_, rest)| rest);
        let is_full = |row: &Row| row.queens.len() > 2 && !unlabelled.ends_with([',', ';', '\t']);
        let is_row = Row::parse(text).is_some_and(|row| !is_puzzle(&row))
            || Row::parse(unlabelled.trim()).is_some_and(|row| is_full(&row) && text.len() > 6);
        rows += usize::from(is_row);
        lines += usize::from(rows > 0);
    }
    Ok(rows > 1 && 2 * rows >= lines || is_labelled(input)?)
}

fn is_labelled(input: &mut Input) -> Result<bool> {
    let (lines, is_whole) = input.peek_paragraph(LOOKAHEAD)?;
    let width = |line: &String| split_row(line, delimiter_of(line)).len();
    let is_square = lines.len() > 3 && (!is_whole || width(&lines[1]).abs_diff(lines.len()) < 2);
    if !is_square || width(&lines[1]) < 4 {
        return Ok(false);
    }
    let frame = Frame::find(input, &SHAPE)?;
    let is_row = |line: &String| frame.cells(line).is_none_or(|cells| Row::of(&cells).is_some());
    Ok(frame.has_labels() && lines[1..].iter().all(is_row))
}

/// Reads boards, each perhaps under a title or its size.
pub(super) fn read(input: &mut Input, sink: &mut PuzzleSink<Position>) -> Result<()> {
    let (mut title, mut size, mut told) = (None, None, input.is_argument);
    while let Some(line) = input.peek_line(0)? {
        let (first, text) = (line.number, line.text.to_owned());
        let row = Row::parse(&text).filter(|row| row.queens.len() > 2 || row.is_drawn);
        let is_empty = text.trim_matches(' ').is_empty();
        if is_empty || is_border(&text) || are_files(&text) || text.starts_with('#') {
            input.next_line()?;
            continue;
        }
        let frame = is_labelled(input)?.then(|| Frame::find(input, &SHAPE)).transpose()?;
        let frame = frame.filter(|_| row.as_ref().is_none_or(|row| row.label.is_none()));
        if let Some(frame) = &frame {
            frame.enter(input, sink)?;
        } else if row.is_none() && !is_spoilt_row(&text) {
            match size_line(&text) {
                Some((side, _)) => size = Some(side),
                None => {
                    sink.note(format!("line {first} is taken as a title"))?;
                    title = Some(text.trim_matches([' ', ',', ';', ':', '"']).to_owned());
                }
            }
            input.next_line()?;
            continue;
        }
        let (title, (rows, raw)) = (title.take(), take_rows(input, frame.as_ref())?);
        match rows.and_then(|rows| Ok((position(&rows, size.take())?, rows))) {
            Ok((position, rows)) => {
                if rows[0].label.is_none() && !std::mem::replace(&mut told, true) {
                    let end = if rows.iter().any(|row| row.is_drawn) { "last" } else { "first" };
                    sink.note(format!("line {first}: read as a board whose {end} row is rank 1"))?;
                }
                sink.keep(title.as_deref(), [], position)?;
            }
            Err(fault) => sink.refuse(first, raw.trim_end(), Error::input(fault))?,
        }
    }
    Ok(())
}

/// Whether most of a line is squares.
fn is_spoilt_row(line: &str) -> bool {
    let symbols = || line.chars().filter(|&c| !c.is_whitespace() && !",;|".contains(c));
    let squares = symbols().filter(|&c| "01Qq._-".contains(c)).count();
    squares > 2 && 2 * squares > symbols().count()
}

/// Takes one board, and gives its rows and its text. It ends at a blank line, or once it is square.
fn take_rows(
    input: &mut Input,
    frame: Option<&Frame>,
) -> Result<(Result<Vec<Row>, String>, String)> {
    let (mut rows, mut raw, mut fault) = (Vec::<Row>::new(), String::new(), None);
    let mut taken = 0;
    while rows.first().is_none_or(|first| taken < first.queens.len())
        && let Some(line) = input.next_line()?.filter(|it| !it.text.trim_matches(' ').is_empty())
    {
        raw.extend([line.text, "\n"]);
        if is_border(line.text) {
            continue;
        }
        taken += 1;
        let row = match frame {
            Some(frame) => frame.cells(line.text).and_then(|cells| Row::of(&cells)),
            None => Row::parse(line.text),
        };
        match row {
            Some(row) => rows.push(row),
            None => {
                let (found, line) = (quote(line.text), line.number);
                fault.get_or_insert(format!(
                    "found {found} on line {line}, expected Q or 1 for a queen, and . or 0 for none"
                ));
            }
        }
    }
    Ok((fault.map_or(Ok(rows), Err), raw))
}

/// A drawing has rank 1 at the bottom, as in chess. A matrix starts with row 0, which is rank 1.
fn position(rows: &[Row], size: Option<usize>) -> Result<Position, String> {
    let side = rows.len();
    if let Some(row) = rows.iter().find(|row| row.queens.len() != side) {
        let found = row.queens.len();
        return Err(format!(
            "found {side} rows and one of {found} squares, expected a square board"
        ));
    }
    if let Some(size) = size.filter(|&size| size != side) {
        return Err(format!(
            "found a board of {side} rows, expected {size} as the line above says"
        ));
    }
    let starts_at_top = match (rows.first().and_then(|row| row.label), rows.last()) {
        (Some(first), Some(last)) => Some(first) > last.label,
        _ => rows.iter().any(|row| row.is_drawn),
    };
    let mut queens = Vec::new();
    for (row, index) in rows.iter().zip(0..) {
        let rank = if starts_at_top { side as u32 - 1 - index } else { index };
        let files = row.queens.iter().zip(0..).filter(|(has_queen, _)| **has_queen);
        queens.extend(files.map(|(_, file)| Square { rank, file }));
    }
    Position::new(side, queens).map_err(|fault| fault.to_string())
}
