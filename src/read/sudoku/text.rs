//! Files with no puzzle column: each line is a puzzle, a row of a drawn grid, or text around them.

use std::borrow::Cow;

use super::block::{self, Blocks};
use super::cells::{self, CellColumns};
use super::{PUZZLE_NAMES, Parser, Puzzle};
use crate::engine::sudoku::Order;
use crate::engine::sudoku::internal::{is_blank, words};
use crate::error::{Error, Result, fault_of};
use crate::read::fields::Fields;
use crate::read::input::is_empty_row;
use crate::read::{Header, Input, Sink};

/// The longest list that may be spread over lines: a 25x25 grid with room for deep indentation.
const MAX_LIST: usize = 1 << 16;

pub(super) fn is_comment(line: &str) -> bool {
    ["#", "\"#", "//", "%", "```"].iter().any(|start| line.trim_start().starts_with(start))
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

pub(super) fn read(input: &mut Input, parser: &mut Parser, sink: &mut Sink<Puzzle>) -> Result<()> {
    let preamble = skip_preamble(input)?;
    if input.peek_line(0)?.is_none() {
        return preamble.map_or(Ok(()), |(_, error)| Err(error));
    }
    let title = preamble.as_ref().map(|(title, _)| title.as_str());
    if let Some(columns) = CellColumns::find(input, title)? {
        return columns.read(input, parser, sink);
    }
    if block::is_next(input)? {
        return read_blocks(Blocks::new(input, title)?, input, parser, sink);
    }
    if let Some((title, unknown_header)) = preamble {
        let first = input.peek_line(0)?.map_or("", |line| line.text);
        let width = |line: &str| delimiter(line).map(|_| fields(line).len());
        if width(&title).is_some_and(|names| names > 1) && width(&title) == width(first) {
            return Err(unknown_header);
        }
        sink.note(format!("the text above line {} is skipped", input.line_number()))?;
    }
    while let Some(line) = input.next_line()? {
        if let Err(fault) = fault_of(read_line(line.text, parser, sink))? {
            sink.refuse(line.number, line.text, fault)?;
        }
    }
    Ok(())
}

/// Takes the comments, titles and count above the first cells. Returns the last title, and the error
/// to give if it turns out to be a header.
fn skip_preamble(input: &mut Input) -> Result<Option<(String, Error)>> {
    let mut preamble = None;
    while let Some(line) = input.peek_line(0)? {
        let text = line.text.to_owned();
        let bare = text.trim_matches([' ', '\t', ',', ';', '"']);
        if (1..=10).contains(&bare.len()) && bare.bytes().all(|byte| byte.is_ascii_digit()) {
            // A count of four or nine digits looks like a row, but the next line does not match it.
            let next = input.peek_line(1)?.map(|line| block::cells(line.text).len());
            if next.is_none_or(|width| width <= bare.len() + 1 && bare.len() > 3 && width > 0) {
                break;
            }
        } else if !cells::is_header(&text) && (is_data(&text) || block::is_row(&text))
            || bare.parse::<f64>().is_ok()
            || block::starts_list(bare) && !is_comment(bare)
        {
            break;
        } else if !is_comment(&text) && !is_empty_row(&text) {
            preamble = Some((text, Header::missing(input, &PUZZLE_NAMES[..5])));
        }
        input.next_line()?;
        if preamble.as_ref().is_some_and(|(title, _)| cells::is_header(title)) {
            input.skip_empty_lines()?;
            break;
        }
    }
    Ok(preamble)
}

/// Reads drawn grids and nested lists, whose innermost lists are rows wherever the lines break.
fn read_blocks(
    mut blocks: Blocks,
    input: &mut Input,
    parser: &mut Parser,
    sink: &mut Sink<Puzzle>,
) -> Result<()> {
    let mut list: Option<(u64, String)> = None;
    while let Some(line) = input.next_line()? {
        // A saved game repeats the puzzle under this heading, with the player's moves.
        if line.text.trim().eq_ignore_ascii_case("[state]") {
            sink.note(format!("the saved game from line {} on is skipped", line.number))?;
            break;
        }
        if is_comment(line.text) {
            continue;
        }
        if list.is_none() && !line.text.contains(['[', '{']) {
            blocks.feed(line.number, line.text, parser, sink)?;
            continue;
        }
        for piece in line.text.split_inclusive(['[', '{', ']', '}']) {
            if piece.ends_with(['[', '{']) {
                list = Some((line.number, String::new()));
            } else if let Some((number, row)) = &mut list {
                row.extend([piece, " "]);
                if piece.ends_with([']', '}']) || row.len() > MAX_LIST {
                    blocks.feed(*number, row, parser, sink)?;
                    list = None;
                }
            }
        }
    }
    if let Some((number, row)) = list {
        blocks.feed(number, &row, parser, sink)?;
    }
    blocks.finish(sink)
}

pub(super) fn delimiter(line: &str) -> Option<u8> {
    [b'\t', b';', b','].into_iter().find(|&byte| memchr::memchr(byte, line.as_bytes()).is_some())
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
pub(super) fn read_line(line: &str, parser: &mut Parser, sink: &mut Sink<Puzzle>) -> Result<()> {
    if line.len() == 81
        && let Ok(grid) = parser.grid(line)
        && grid.order() == Order::CLASSIC
    {
        return sink.keep(None, [], grid.into());
    }
    if is_comment(line) || is_empty_row(line) {
        return Ok(());
    }
    let (line, comment) = line.split_once(" #").or(line.split_once("\t#")).unwrap_or((line, ""));
    let comment = Some(("comment", comment.trim())).filter(|(_, text)| !text.is_empty());
    let fields = fields(line);
    let longest = fields.iter().map(|field| field.len()).max().unwrap_or(0);
    // A puzzle that a spreadsheet shortened is still far longer than a name or a rating.
    let is_grid = |field: &Cow<str>| {
        field.len() >= 16 && 2 * field.len() > longest && is_data(field) || field.contains("E+")
    };
    let at = fields.iter().position(is_grid).or(fields.iter().position(|field| field.len() >= 256));
    let is_one_grid = at.is_none() || longest < 81 && fields.len() >= 16;
    let Some(at) = at.filter(|_| !is_one_grid) else {
        return sink.keep(None, comment, parser.grid(line)?.into());
    };

    let given = fields.get(at + 1).filter(|field| is_grid(field) || field.len() == longest);
    let puzzle =
        parser.puzzle(&fields[at], given.map_or("", |text| text)).map_err(|fault| fault.1)?;
    if puzzle.given.as_ref().is_some_and(|given| 4 * given.clues() < 3 * given.cells().len()) {
        return Err(Error::input("found two puzzles on the line, expected one and its solution"));
    }
    let after = at + 1 + usize::from(given.is_some());
    let key = |index: usize| match fields[index].parse::<f64>() {
        Ok(_) if index == after => Cow::from("rating"),
        _ => format!("column_{}", index + 1).into(),
    };
    let others: Vec<_> = (1..at).chain(after..fields.len()).map(|k| (key(k), &fields[k])).collect();
    let extra = others.iter().map(|(key, value)| (&**key, &***value)).chain(comment);
    sink.keep(Some(&*fields[0]).filter(|name| at > 0 && !name.is_empty()), extra, puzzle)
}
