//! Boards written a rank to a line: drawn with `Q` and `.`, or as a matrix of 0 and 1.

use std::borrow::Cow;

use puzzledb_engine::queens::{Position, Square};

use crate::model::{Error, Result, bail, quote};
use crate::read::{
    Board, Ending, Looks, Notation, Reading, Shape, Split, are_lettered, delimiter_of, is_aside,
    is_border, is_date, is_missing, one_matrix, opens_list, plain_number, rough_fields, size_line,
    split_row,
};

/// What is written on a square.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mark {
    Queen,
    Empty,
    /// `x` or `*`: an empty square on a board that has a `Q`, and else a queen.
    Cross,
}

impl Mark {
    fn of(text: &str) -> Option<Self> {
        match text.trim_matches('\'') {
            "Q" | "q" | "♛" | "♕" | "1" | "TRUE" | "True" | "true" => Some(Self::Queen),
            "." | "·" | "_" | "-" | "0" | "FALSE" | "False" | "false" | "None" => {
                Some(Self::Empty)
            }
            "x" | "X" | "*" => Some(Self::Cross),
            text if is_missing(text) => Some(Self::Empty),
            text if text.bytes().all(|byte| byte.is_ascii_digit()) => None,
            text => {
                [Self::Empty, Self::Queen].get(usize::try_from(plain_number(text)?).ok()?).copied()
            }
        }
    }
}

/// Whether squares are written in symbols rather than numbers.
fn is_drawn(text: &str) -> bool {
    text.contains(['Q', 'q', '♛', '♕', 'x', 'X', '*', '.', '·', '_', '-', '|', '│'])
        && !text.trim_end_matches(char::is_numeric).contains(['0', '1'])
        && !text.trim_end().ends_with(".0")
}

/// The number that is written beside a rank of a drawing, and the rest of the line.
fn numbered(line: &str) -> (Option<u32>, &str) {
    let line = line.trim_matches(' ');
    match line.split_once([' ', '|', '│']) {
        Some((label, rest)) if is_drawn(rest) && label.parse::<u32>().is_ok() => {
            let rest = &line[label.len()..];
            (label.parse().ok(), rest.strip_suffix(label).unwrap_or(rest).trim_matches(' '))
        }
        _ => (None, line),
    }
}

fn split(line: &str) -> Split<'_> {
    let line = numbered(line).1;
    let inside =
        line.strip_prefix(['|', '│']).and_then(|it| it.strip_suffix(['|', '│'])).unwrap_or(line);
    if inside.contains('│') {
        return inside.split('│').map(|cell| cell.trim().into()).collect();
    }
    match split_row(inside, delimiter_of(inside)) {
        cells if cells.len() != 1 => cells,
        _ => {
            inside.trim_matches([' ', '"', '\'']).split_inclusive(|_| true).map(Cow::from).collect()
        }
    }
}

fn are_marks(cells: &[impl AsRef<str>]) -> bool {
    cells.iter().all(|cell| Mark::of(cell.as_ref()).is_some())
}

pub(super) fn looks(line: &str) -> Looks {
    let (cells, bare) = (split(line), line.trim_matches([' ', ',', ';', '\t', '"']));
    let is_labelled =
        cells.len() > 3 && bare.contains([',', ';', '\t', ' ']) && are_marks(&cells[1..]);
    let is_rank = are_marks(&cells) && (cells.len() > 2 || cells.len() == 2 && is_drawn(line));
    match () {
        () if opens_list(line) && (holds_board(line) || !line.contains(']')) => Looks::Row,
        // `100` is a size too.
        () if is_rank && bare.starts_with('1') && bare.len() > 1 && size_line(bare).is_some() => {
            Looks::Either
        }
        () if is_rank || is_labelled => Looks::Row,
        () if opens_list(line) => Looks::Puzzle,
        () => Looks::Neither,
    }
}

/// Whether a list starts with a row of a board. Two numbers are a queen's place.
pub(super) fn holds_board(list: &str) -> bool {
    let row = list.split(']').next().and_then(|it| it.rsplit_once('[')).map_or("", |it| it.1);
    let cells: Vec<_> =
        row.split([',', ' ', '\n', '"', '\'']).filter(|it| !it.is_empty()).collect();
    let is_row = |cell: &&str| cell.len() == cells.len() && are_marks(&split(cell));
    let has_blanks = row.contains("' '") || row.contains("\" \"");
    has_blanks || cells.len() > 2 && (are_marks(&cells[..3]) || cells[..3].iter().all(is_row))
}

/// Whether a field is a board whose ranks are set apart by slashes or line breaks.
pub(super) fn is_drawing(field: &str) -> bool {
    let ranks = field.trim().split(['/', '\n']);
    let size = ranks.clone().count();
    size > 3 && ranks.map(split).all(|rank| rank.len() == size && are_marks(&rank))
}

pub(super) struct Ranks;

impl Notation for Ranks {
    type Puzzle = Position;
    /// A mark, and whether it is a symbol rather than a number.
    type Cell = (Mark, bool);
    const ENDING: Ending = Ending::Square;
    const SHAPE: Shape =
        Shape { is_cell: |text| Mark::of(text).is_some(), fits: |rows, columns| rows == columns };
    const MAX_CELLS: usize = 1 << 28;

    fn new(_: &mut Reading<Position>) -> Result<Self> {
        Ok(Self)
    }

    /// Most of a spoilt row is still squares.
    fn is_row(line: &str) -> bool {
        let symbols =
            || line.chars().filter(|c| !c.is_whitespace() && !matches!(c, ',' | ';' | '|'));
        let squares =
            symbols().filter(|c| matches!(c, '0' | '1' | 'Q' | 'q' | '.' | '_' | '-')).count();
        let is_whole = |cells: Split| {
            are_marks(&cells) && (cells.len() > 2 || cells.len() == 2 && size_line(line).is_none())
        };
        squares > 2 && 2 * squares > symbols().count() && !is_aside(line) && !is_date(line)
            || is_whole(split(line))
    }

    fn split(line: &str, _: Option<u8>) -> Split<'_> {
        split(line)
    }

    fn cell(text: &str) -> Result<Self::Cell, String> {
        let fault =
            || format!("found {}, expected Q or 1 for a queen, and . or 0 for none", quote(text));
        match text {
            "." => Ok((Mark::Empty, true)),
            _ => Ok((Mark::of(text).ok_or_else(fault)?, is_drawn(text))),
        }
    }

    /// Takes a line that names the files, as `a b c d` does.
    fn claims(&mut self, line: &str, file: &mut Reading<Position>) -> Result<bool> {
        let names: Vec<_> = line.split([' ', '|']).filter(|name| !name.is_empty()).collect();
        let is_name = |(name, file): (&&str, u32)| {
            name.eq_ignore_ascii_case(&Square { rank: 0, file }.file_name())
        };
        if names.len() > 1 && names.iter().rev().zip(0..).all(is_name) {
            return Err(
                file.fault("found a board whose files run from right to left; turn it round")
            );
        }
        Ok(names.len() > 1 && names.iter().zip(0..).all(is_name))
    }

    fn puzzle(
        &mut self,
        board: &mut Board<Self>,
        file: &mut Reading<Position>,
    ) -> Result<Position> {
        let is_drawn = has_symbols(&board.rows) || board.bare.iter().any(|it| is_drawn(it));
        if let Some(starts_at_top) = by_numbers(board) {
            return position(&board.rows, starts_at_top);
        }
        let note = match is_drawn {
            true => "starts a board whose last row is rank 1",
            false => "starts a board whose first row is rank 1",
        };
        if !file.input.is_argument {
            file.out.tell(board.line, note)?;
        }
        let position = position(&board.rows, is_drawn)?;
        let is_full = position.queens().len() == position.size();
        if !board.is_sized && file.input.sheet().is_some_and(|it| !it.bounds_board(is_full)) {
            bail!("found queens, but nothing that shows where their board ends");
        }
        Ok(position)
    }
}

/// Whether the highest rank comes first, if the rows are numbered as ranks. R and pandas number the rows of any
/// table, so labels that go up are ranks only under the letters of the files.
fn by_numbers(board: &Board<Ranks>) -> Option<bool> {
    let lines = board.raw.lines().filter(|line| !is_border(line)).take(2);
    if let [first, second] = Vec::from_iter(lines.clone().filter_map(|line| numbered(line).0))[..] {
        return Some(first > second);
    }
    let words = |line| Vec::from_iter(rough_fields(line).flat_map(str::split_whitespace));
    let names = words(board.header.as_ref()?);
    let files = &names[names.len().saturating_sub(board.rows.len())..];
    match Vec::from_iter(lines.filter_map(|line| words(line).first()?.parse::<usize>().ok()))[..] {
        [1, 2] if are_lettered(files) => Some(false),
        [first, second] if [first, second + 1] == [board.rows.len(); 2] => Some(true),
        _ => None,
    }
}

/// The board in a table's field, which must have the row's `size`.
pub(super) fn parse_field(list: &str, size: usize) -> Result<Position> {
    let lists = one_matrix(list).map_err(Error::input)?;
    let rows: Vec<Split> = match &lists[..] {
        [rows] if !are_marks(rows) => rows.iter().map(|row| split(row)).collect(),
        rows => rows.iter().map(|row| row.iter().map(Cow::from).collect()).collect(),
    };
    if rows.len() != size || rows.iter().any(|row| row.len() != size) {
        bail!("found a board of {} rows, expected {size} rows of {size}", rows.len());
    }
    let rank = |row: &Split| row.iter().map(|cell| Ranks::cell(cell)).collect();
    let rows: Vec<_> = rows.iter().map(rank).collect::<Result<_, _>>().map_err(Error::input)?;
    position(&rows, has_symbols(&rows))
}

fn has_symbols(rows: &[Vec<(Mark, bool)>]) -> bool {
    rows.iter().flatten().any(|cell| cell.1)
}

/// A drawing `starts_at_top`, as in chess. A matrix starts with row 0, which is rank 1.
fn position(rows: &[Vec<(Mark, bool)>], starts_at_top: bool) -> Result<Position> {
    let has = |mark| rows.iter().flatten().any(|cell| cell.0 == mark);
    let queen = if has(Mark::Empty) && !has(Mark::Queen) { Mark::Cross } else { Mark::Queen };
    let mut queens = Vec::new();
    for (row, index) in rows.iter().zip(0..) {
        let rank = if starts_at_top { rows.len() as u32 - 1 - index } else { index };
        let files = row.iter().zip(0..).filter(|(cell, _)| cell.0 == queen);
        queens.extend(files.map(|(_, file)| Square { rank, file }));
    }
    Position::new(rows.len(), queens).map_err(Error::input)
}
