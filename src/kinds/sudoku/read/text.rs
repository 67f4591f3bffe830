//! Files with no puzzle column: each line is a puzzle, a row of a drawn grid, or text around them.

use super::super::puzzle::Puzzle;
use super::block::{self, Blocks};
use super::cells::{self, CellColumns};
use super::line::{delimiter, fields, is_comment, is_data, read_line};
use super::parser::{PUZZLE_NAMES, Parser};
use crate::formats::read::{Header, Input, PuzzleSink, Remarks, is_empty_row};
use crate::model::{Error, Result, fault_of};

/// The longest list that may be spread over lines: a 25x25 grid with room for deep indentation.
const MAX_LIST: usize = 1 << 16;

pub(super) fn read(
    input: &mut Input,
    parser: &mut Parser,
    sink: &mut PuzzleSink<Puzzle>,
) -> Result<()> {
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
    sink: &mut PuzzleSink<Puzzle>,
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
