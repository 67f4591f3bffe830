//! One rank of a board, drawn with `Q` and `.` or written with 1 and 0.

use puzzledb_engine::queens::{Position, Square};

use crate::model::counted;
use crate::read::{delimiter_of, is_missing, plain_number, split_row};

/// What is written on a square.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mark {
    Queen,
    Empty,
    /// `x` or `*`: an empty square on a board that has a `Q`, and else a queen.
    Cross,
}

impl Mark {
    pub(super) fn of(text: &str) -> Option<Self> {
        match text.trim_matches('\'') {
            "Q" | "q" | "♛" | "♕" | "TRUE" | "True" | "true" => Some(Self::Queen),
            "." | "·" | "_" | "-" | "FALSE" | "False" | "false" => Some(Self::Empty),
            "x" | "X" | "*" => Some(Self::Cross),
            text if is_missing(text) => Some(Self::Empty),
            text if text.len() > 1 && text.bytes().all(|byte| byte.is_ascii_digit()) => None,
            text => {
                [Self::Empty, Self::Queen].get(usize::try_from(plain_number(text)?).ok()?).copied()
            }
        }
    }
}

pub(super) struct Row {
    /// The number of its rank, if that is written before it.
    pub(super) label: Option<u32>,
    pub(super) marks: Vec<Mark>,
    /// Whether it is written in symbols rather than numbers.
    pub(super) is_drawn: bool,
}

impl Row {
    pub(super) fn parse(line: &str) -> Option<Self> {
        let line = line.replace('│', "|");
        let line = line.trim_matches(' ');
        let (label, line) = match line.split_once([' ', '|']) {
            Some((label, rest)) if is_drawn(rest) && label.parse::<u32>().is_ok() => {
                let rest = line[label.len()..].trim_start();
                (label.parse().ok(), rest.strip_suffix(label).unwrap_or(rest).trim_end())
            }
            _ => (None, line),
        };
        let line = line.strip_prefix('|').and_then(|it| it.strip_suffix('|')).unwrap_or(line);
        let row = match &split_row(line, delimiter_of(line))[..] {
            [word] => Self::packed(word.trim_matches('\'')),
            cells => Self::of(cells),
        };
        Some(Self { label, is_drawn: is_drawn(line), ..row? })
    }

    /// A row with nothing between its squares, as `.Q..` and `0100` are.
    pub(super) fn packed(word: &str) -> Option<Self> {
        Self::of(&word.split_inclusive(|_| true).collect::<Vec<_>>())
    }

    pub(super) fn of(cells: &[impl AsRef<str>]) -> Option<Self> {
        let marks: Vec<_> =
            cells.iter().map(|cell| Mark::of(cell.as_ref())).collect::<Option<_>>()?;
        let is_drawn = cells.iter().any(|cell| is_drawn(cell.as_ref()));
        (!marks.is_empty()).then_some(Self { label: None, marks, is_drawn })
    }
}

fn is_drawn(text: &str) -> bool {
    let is_symbol = |c| "Qq♛♕xX*.·_-|".contains(c);
    text.contains(is_symbol)
        && !text.trim_end_matches(char::is_numeric).contains(['0', '1'])
        && !text.trim_end().ends_with(".0")
}

/// A drawing has rank 1 at the bottom, as in chess. A matrix starts with row 0, which is rank 1.
pub(super) fn position(rows: &[Row]) -> Result<Position, String> {
    let side = rows.len();
    if side == 0 {
        return Err("found no rows, expected a board".to_owned());
    }
    if let Some(row) = rows.iter().find(|row| row.marks.len() != side) {
        let found = row.marks.len();
        return Err(format!(
            "found {} and a row of {found} squares, expected a square board",
            counted(side, "row")
        ));
    }
    let starts_at_top = match (rows.first().and_then(|row| row.label), rows.last()) {
        (Some(first), Some(last)) => Some(first) > last.label,
        _ => rows.iter().any(|row| row.is_drawn),
    };
    let has = |mark| rows.iter().any(|row| row.marks.contains(&mark));
    let queen = if has(Mark::Empty) && !has(Mark::Queen) { Mark::Cross } else { Mark::Queen };
    let mut queens = Vec::new();
    for (row, index) in rows.iter().zip(0..) {
        let rank = if starts_at_top { side as u32 - 1 - index } else { index };
        let files = row.marks.iter().zip(0..).filter(|(mark, _)| **mark == queen);
        queens.extend(files.map(|(_, file)| Square { rank, file }));
    }
    Position::new(side, queens).map_err(|fault| fault.to_string())
}
