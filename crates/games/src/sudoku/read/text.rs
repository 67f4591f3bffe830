//! Files with no puzzle column: each line is a puzzle, a row of a drawn grid, or text around them.

use puzzledb_engine::sudoku::{is_blank, is_rule, words};

use super::block::{self, Blocks};
use super::cells::{self, CellColumns};
use super::entries::{Entries, is_qqwing_log};
use super::line::{PENCIL_MARKS, delimiter, fields, is_comment, is_data, read_line};
use super::numbers::{self, has_pencil_marks, plain_row};
use super::parser::{PUZZLE_NAMES, Parser};
use super::programs;
use crate::model::{Error, Result};
use crate::read::{Frame, Header, Input, PuzzleSink, Remarks, is_empty_row};
use crate::sudoku::puzzle::Puzzle;

/// The longest list that may be spread over lines: a 25x25 grid with room for deep indentation.
const MAX_LIST: usize = 1 << 16;

pub(super) fn read(
    input: &mut Input,
    parser: &mut Parser,
    sink: &mut PuzzleSink<Puzzle>,
) -> Result<()> {
    let mut entries = Entries::new(sink);
    read_entries(input, parser, &mut entries)?;
    entries.flush()
}

/// Reads grids whose rows are JSON objects.
pub(super) fn read_json(
    header: Header,
    input: &mut Input,
    parser: &mut Parser,
    sink: &mut PuzzleSink<Puzzle>,
) -> Result<()> {
    let (line, rows) = header.into_matrix(input, sink)?;
    let (mut blocks, mut entries) = (Blocks::default(), Entries::new(sink));
    for row in rows {
        let row = numbers::plain_cells(&row).unwrap_or_else(|| row.join(" "));
        blocks.feed(line, &row, parser, &mut entries)?;
    }
    blocks.finish(&mut entries)?;
    entries.flush()
}

fn read_entries(input: &mut Input, parser: &mut Parser, entries: &mut Entries) -> Result<()> {
    if input.peek_line(0)?.is_some_and(|line| programs::is_xml(line.text)) {
        return programs::read_opensudoku(input, parser, entries);
    }
    let preamble = skip_preamble(input)?;
    if input.peek_line(0)?.is_none() {
        return preamble.map_or(Ok(()), |(_, error)| Err(error));
    }
    let title = preamble.as_ref().map(|(title, _)| title.as_str());
    if let Some(columns) = CellColumns::find(input, title)? {
        return columns.read(input, parser, entries.sink);
    }
    if let Some(frame) = numbers::labelled(input)? {
        return read_labelled(&frame, Blocks::new(input, title)?, input, parser, entries);
    }
    refuse_pencil_marks(input)?;
    if block::is_next(input)? {
        return read_blocks(Blocks::new(input, title)?, input, parser, entries);
    }
    if let Some((title, unknown_header)) = preamble {
        let first = input.peek_line(0)?.map_or("", |line| line.text);
        let width = |line: &str| delimiter(line).map(|_| fields(line).len());
        if width(&title).is_some_and(|names| names > 1) && width(&title) == width(first) {
            return Err(unknown_header);
        }
        entries.sink.note(format!("the text above line {} is skipped", input.line_number()))?;
    }
    while let Some(line) = input.next_line()? {
        read_line(line.number, line.text, parser, entries)?;
    }
    Ok(())
}

/// Fails on a drawn grid of candidates. Some of its rows could pass for small puzzles.
fn refuse_pencil_marks(input: &mut Input) -> Result<()> {
    for skipped in 0..12 {
        let Some(line) = input.peek_line(skipped)? else { break };
        let number = line.number;
        if has_pencil_marks(line.text) && line.text.len() != 729 {
            return Err(input.fault(number, PENCIL_MARKS));
        }
        if !is_rule(line.text) && block::cells(line.text).len() != 9 {
            break;
        }
    }
    Ok(())
}

/// Reads grids whose rows or columns have labels.
fn read_labelled(
    frame: &Frame,
    mut blocks: Blocks,
    input: &mut Input,
    parser: &mut Parser,
    entries: &mut Entries,
) -> Result<()> {
    frame.enter(input, entries.sink)?;
    while let Some(line) = input.next_line()? {
        let Some(cells) = frame.cells(line.text) else { continue };
        let row = numbers::plain_cells(&cells).unwrap_or_else(|| line.text.to_owned());
        blocks.feed(line.number, &row, parser, entries)?;
    }
    blocks.finish(entries)
}

/// Takes the comments, titles and count above the first cells. Returns the last title, and the error
/// to give if it turns out to be a header.
fn skip_preamble(input: &mut Input) -> Result<Option<(String, Error)>> {
    let mut preamble = None;
    while let Some(line) = input.peek_line(0)? {
        let text = plain_row(line.text).into_owned();
        if programs::is_solo(&text)
            || has_pencil_marks(&text)
            || numbers::labelled(input)?.is_some()
        {
            break;
        }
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
        } else if !is_comment(&text) && !is_empty_row(&text) && !is_qqwing_log(&text) {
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
    entries: &mut Entries,
) -> Result<()> {
    let mut list: Option<(u64, String)> = None;
    while let Some(line) = input.next_line()? {
        // A saved game repeats the puzzle under this heading, with the player's moves.
        if line.text.trim().eq_ignore_ascii_case("[state]") {
            entries.sink.note(format!("the saved game from line {} on is skipped", line.number))?;
            break;
        }
        if is_comment(line.text) {
            continue;
        }
        if list.is_none() && !line.text.contains(['[', '{']) {
            blocks.feed(line.number, line.text, parser, entries)?;
            continue;
        }
        for piece in line.text.split_inclusive(['[', '{', ']', '}']) {
            if piece.ends_with(['[', '{']) {
                list = Some((line.number, String::new()));
            } else if let Some((number, row)) = &mut list {
                row.extend([piece.trim_end_matches([']', '}']), " "]);
                if piece.ends_with([']', '}']) || row.len() > MAX_LIST {
                    for row in rows_in(row) {
                        blocks.feed_listed(*number, row, parser, entries)?;
                    }
                    list = None;
                }
            }
        }
    }
    if let Some((number, row)) = list {
        blocks.feed_listed(number, &row, parser, entries)?;
    }
    blocks.finish(entries)
}

/// An innermost list is one row, unless it holds several whole puzzles.
fn rows_in(list: &str) -> Vec<&str> {
    let grids: Vec<_> = words(list).take_while(|word| word.len() >= 81).collect();
    let is_open = |grid: &&str| grid.contains(|c| c == '0' || is_blank(c));
    let are_puzzles = grids.len() > 2 || grids.get(1).is_some_and(is_open);
    if are_puzzles && grids.len() == words(list).count() { grids } else { vec![list] }
}
