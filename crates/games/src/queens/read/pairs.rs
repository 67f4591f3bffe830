//! Queens as (row, column) pairs from 0, and the Essence files of CSPLib's problem 79 that list them.

use puzzledb_engine::literal::{self, Parsed};
use puzzledb_engine::queens::{Position, Square};

use crate::model::{Error, Result, quote};
use crate::read::{Entry, Reading};

/// Whether a list holds pairs of numbers rather than squares.
pub(super) fn are_pairs(text: &str) -> bool {
    let inside = text.trim_start_matches(['[', '(', '{', ' ']);
    inside.len() < text.len() && inside.starts_with(|c: char| c.is_ascii_digit())
}

/// Row 0 is rank 1, and column 0 is file a.
pub(super) fn parse(size: usize, text: &str) -> Parsed<Position> {
    let square = |(row, column): (i64, i64)| {
        let index = |at| u32::try_from(at).ok().filter(|&at| (at as usize) < size);
        index(row).zip(index(column)).map(|(rank, file)| Square { rank, file }).ok_or_else(|| {
            format!("found ({row},{column}), expected a row and a column from 0 to {}", size - 1)
        })
    };
    let squares = literal::loose_pairs(text)?.into_iter().map(square).collect::<Parsed<_>>()?;
    Position::new(size, squares).map_err(|fault| fault.to_string())
}

pub(super) fn is_essence(line: &str) -> bool {
    ["letting ", "language ESSENCE", "language Essence", "$ "].iter().any(|it| line.starts_with(it))
}

/// Reads `letting n = 8` and `letting init = [[0, 0], [1, 4]]`.
pub(super) fn read_essence(file: &mut Reading<Position>) -> Result<()> {
    let (line, text) = (file.input.line_number(), file.input.rest()?);
    let entry = parse_essence(&text).map(|position| Entry::new(line, position));
    file.out.take(line, text.trim_end(), entry.map_err(Error::input))
}

fn parse_essence(text: &str) -> Parsed<Position> {
    let code: Vec<_> = text.lines().filter_map(|line| line.split('$').next()).collect();
    let (code, mut size, mut queens) = (code.join(" "), None, None);
    for statement in code.split("letting ").skip(1) {
        let parts = statement.split_once('=').or(statement.split_once(" be "));
        match parts.map(|(name, value)| (name.trim(), value.trim())) {
            Some(("n", value)) if size.is_none() => size = Some(literal::integer(value)?),
            Some(("init", value)) if queens.is_none() => queens = Some(value),
            _ => {
                let found = quote(statement.trim());
                return Err(format!("found {found}, expected `n` and `init`, once each"));
            }
        }
    }
    let size = size.and_then(|size| usize::try_from(size).ok()).filter(|&size| size > 0);
    parse(size.ok_or("expected `letting n =` and a size")?, queens.unwrap_or("[]"))
}
