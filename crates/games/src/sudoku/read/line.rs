//! A puzzle on each line.

use std::borrow::Cow;

use puzzledb_engine::sudoku::Order;

use super::parser::{Parser, expect_whole};
use super::programs::{self, take_report};
use super::text::{
    PENCIL_MARKS, delimiter, first_data, has_pencil_marks, is_comment, is_data, is_underline,
    plain_row, skip_to_data,
};
use crate::model::{Error, Result, bail};
use crate::read::{Entries, Entry, Fields, Fit, Reading, is_empty_row, split_numbered};
use crate::sudoku::puzzle::Puzzle;

/// Whether puzzles lie ahead, and no header stands above them that has as many fields.
pub(super) fn is_next(file: &mut Reading<Puzzle>) -> Result<Fit> {
    let (above, first) = first_data(file)?;
    let width = |line: &str| delimiter(line).map(|_| fields(line).len()).filter(|&width| width > 1);
    let has_header = above.and_then(|it| width(&it)).is_some_and(|it| Some(it) == width(&first));
    Ok((!first.is_empty() && !has_header).into())
}

pub(super) fn read(file: &mut Reading<Puzzle>) -> Result<()> {
    skip_to_data(file)?;
    let mut parser = Parser::new(file.options);
    while let Some(line) = file.input.next_line()? {
        read_line(line.number, line.text, &mut parser, &mut file.out)?;
    }
    Ok(())
}

/// The fields of a line, up to the last that holds something.
fn fields(line: &str) -> Vec<Cow<'_, str>> {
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
    entries: &mut Entries<Puzzle>,
) -> Result<()> {
    if is_underline(line) {
        return Ok(());
    }
    if line.len() == 81
        && let Ok(grid) = parser.grid(line)
        && grid.order() == Order::CLASSIC
    {
        return entries.push(Entry::new(number, grid));
    }
    if is_comment(line) || is_empty_row(line) || take_report(line, entries) {
        return Ok(());
    }
    let entry = programs::parse(number, line, parser);
    let entry = entry.unwrap_or_else(|| parse_line(number, &plain_row(line), parser));
    let above = entries.last.as_ref().filter(|_| !entries.sink.is_unbuffered());
    let is_under_classic = above.is_some_and(|it| it.puzzle.grid.order() == Order::CLASSIC);
    let entry = entry.and_then(|it| expect_whole(&it.puzzle, is_under_classic).map(|()| it));
    let explained = |fault| if has_pencil_marks(line) { Error::input(PENCIL_MARKS) } else { fault };
    entries.take(number, line, entry.map_err(explained))
}

fn parse_line(number: u64, line: &str, parser: &mut Parser) -> Result<Entry<Puzzle>> {
    let line = if split_numbered(line).is_some() { line.trim_start() } else { line };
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
        bail!("found two puzzles on the line, expected one and its solution");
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
