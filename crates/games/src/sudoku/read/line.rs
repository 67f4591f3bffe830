//! What one line is, and the puzzle on a line that holds a whole one.

use std::borrow::Cow;

use puzzledb_engine::sudoku::{Order, is_blank, words};

use super::entries::{Entries, Entry};
use super::numbers::{has_pencil_marks, plain_row};
use super::parser::Parser;
use super::programs;
use crate::model::{Error, Result};
use crate::read::{Fields, is_aside, is_empty_row};

pub(super) const PENCIL_MARKS: &str = "found pencil marks, the candidates of each cell, which do not say \
    which digits were given; expected the puzzle itself, with a blank for each open cell";

pub(super) fn is_comment(line: &str) -> bool {
    is_aside(line) || ["\"#", "%"].iter().any(|start| line.trim_start().starts_with(start))
}

/// Whether `line` holds cells, be they well formed or not, rather than words.
pub(super) fn is_data(line: &str) -> bool {
    let is_cell = |c: char| c.is_ascii_digit() || is_blank(c);
    let is_long = |word: &str| {
        word.len() >= 81 || word.len() >= 16 && word.chars().filter(|&c| is_cell(c)).count() >= 12
    };
    let cells = words(line).flat_map(str::chars).filter(|&c| is_cell(c)).count();
    let letters = words(line).flat_map(str::chars).filter(|c| c.is_alphabetic()).count();
    // Among many cells, a word is a name or a spoilt cell.
    let is_prose = cells < 60
        && words(line).any(|word| {
            let letters = word.chars().filter(|c| c.is_alphabetic()).count();
            letters >= 3 && letters + 1 >= word.len() && word.len() < 16
        });
    !is_comment(line) && (words(line).any(is_long) || cells >= 4 && cells > letters && !is_prose)
}

pub(super) fn delimiter(line: &str) -> Option<u8> {
    [b'\t', b';', b','].into_iter().find(|&byte| memchr::memchr(byte, line.as_bytes()).is_some())
}

/// The fields of a line, up to the last that holds something.
pub(super) fn fields(line: &str) -> Vec<Cow<'_, str>> {
    let mut fields: Vec<Cow<str>> = match delimiter(line) {
        Some(byte) if line.contains(['"', '[']) => {
            Fields::of_line(line, byte).iter().map(|field| field.to_owned().into()).collect()
        }
        Some(byte) => line.split(char::from(byte)).map(|field| field.trim().into()).collect(),
        None if line.contains('|') => line.split('|').map(|field| field.trim().into()).collect(),
        None => line.split_ascii_whitespace().map(|word| word.trim_matches('"').into()).collect(),
    };
    fields.truncate(fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1));
    fields
}

/// Reads a line that holds a whole puzzle, perhaps between a name and a solution or ratings.
pub(super) fn read_line(
    number: u64,
    line: &str,
    parser: &mut Parser,
    entries: &mut Entries,
) -> Result<()> {
    if line.len() == 81
        && let Ok(grid) = parser.grid(line)
        && grid.order() == Order::CLASSIC
    {
        return entries.push(Entry::new(number, grid));
    }
    if is_comment(line) || is_empty_row(line) || entries.take_report(line) {
        return Ok(());
    }
    let entry = programs::parse(number, line, parser);
    match entry.unwrap_or_else(|| parse_line(number, &plain_row(line), parser)) {
        Ok(entry) => entries.push(entry),
        Err(_) if has_pencil_marks(line) => {
            entries.refuse(number, line, Error::input(PENCIL_MARKS))
        }
        Err(fault) => entries.refuse(number, line, fault),
    }
}

fn parse_line(number: u64, line: &str, parser: &mut Parser) -> Result<Entry> {
    let (line, comment) = line.split_once(" #").or(line.split_once("\t#")).unwrap_or((line, ""));
    let comment = Some(("comment", comment.trim())).filter(|(_, text)| !text.is_empty());
    let comment = comment.map(|(key, text)| (key.to_owned(), text.to_owned()));
    let fields = fields(line);
    let longest = fields.iter().map(|field| field.len()).max().unwrap_or(0);
    // A puzzle that a spreadsheet shortened is still far longer than a name or a rating.
    let is_grid = |field: &Cow<str>| {
        field.len() >= 16 && 2 * field.len() > longest && is_data(field) || field.contains("E+")
    };
    let at = fields.iter().position(is_grid).or(fields.iter().position(|field| field.len() >= 256));
    let is_one_grid = at.is_none() || longest < 81 && fields.len() >= 16;
    let Some(at) = at.filter(|_| !is_one_grid) else {
        return Ok(Entry {
            extra: Vec::from_iter(comment),
            ..Entry::new(number, parser.grid(line)?)
        });
    };

    let given = fields.get(at + 1).filter(|field| is_grid(field) || field.len() == longest);
    let puzzle =
        parser.puzzle(&fields[at], given.map_or("", |text| text)).map_err(|fault| fault.1)?;
    if puzzle.given.as_ref().is_some_and(|given| 4 * given.clues() < 3 * given.cells().len()) {
        return Err(Error::input("found two puzzles on the line, expected one and its solution"));
    }
    let after = at + 1 + usize::from(given.is_some());
    let mut extra = Vec::new();
    for index in (1..at).chain(after..fields.len()) {
        let field = &*fields[index];
        match explainer_ratings(field) {
            Some(ratings) => extra.extend(ratings),
            None if index == after && field.parse::<f64>().is_ok() => {
                extra.push(("rating".to_owned(), field.to_owned()));
            }
            None => extra.push((format!("column_{}", index + 1), field.to_owned())),
        }
    }
    extra.extend(comment);
    let name = Some(&*fields[0]).filter(|name| at > 0 && !name.is_empty()).map(str::to_owned);
    Ok(Entry { line: number, name, extra, puzzle })
}

/// Sudoku Explainer's `ED=7.2/1.2/1.2`: the hardest step in all, up to the first digit, and at the start.
fn explainer_ratings(field: &str) -> Option<Vec<(String, String)>> {
    let ratings: Vec<_> = field.strip_prefix("ED=")?.split('/').collect();
    let is_rated = ratings.len() <= 3 && ratings.iter().all(|it| it.parse::<f64>().is_ok());
    let named = ["rating", "pearl", "diamond"].into_iter().zip(ratings);
    is_rated.then(|| named.map(|(key, value)| (key.to_owned(), value.to_owned())).collect())
}
