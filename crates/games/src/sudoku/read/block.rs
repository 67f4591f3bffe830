//! Grids drawn a row to a line, with or without titles, bars and frames.

use puzzledb_engine::sudoku::{is_blank, is_one_cell, is_rule, words};

use super::entries::{Entries, Entry};
use super::line::{delimiter, is_comment, is_data, read_line};
use super::numbers::{SIDES, plain_cell, plain_row};
use super::parser::Parser;
use crate::model::{Error, Result};
use crate::read::{Input, Remarks, is_empty_row, size_line};

/// How many lines are looked at to learn a file's habits.
const LOOKAHEAD: usize = 40;

/// The cells of a line, as far as is needed to tell a row or a whole grid from anything else.
pub(super) fn cells(line: &str) -> Vec<&str> {
    if let Some(row) = spreadsheet_row(line) {
        return row;
    }
    let numbers: Vec<&str> = words(line).take(626).collect();
    if numbers.len() >= 4 && numbers.iter().all(|word| is_one_cell(word)) {
        return numbers;
    }
    numbers.iter().flat_map(|word| word.split_inclusive(|_| true)).take(626).collect()
}

/// A row whose blanks are empty fields.
fn spreadsheet_row(line: &str) -> Option<Vec<&str>> {
    let fields =
        line.split(char::from(delimiter(line)?)).map(|field| field.trim_matches([' ', '"']));
    let row: Vec<_> =
        fields.take(26).map(|field| if field.is_empty() { "." } else { field }).collect();
    let is_cell = |field: &&str| is_one_cell(field) && words(field).eq([*field]);
    (SIDES.contains(&row.len()) && row.iter().all(is_cell)).then_some(row)
}

/// Whether `line` has the shape of a row. A title can have as many symbols, but not evenly spaced.
pub(super) fn is_row(line: &str) -> bool {
    let side = cells(line).len();
    let first = words(line).next().map_or(0, str::len);
    let is_even = words(line).all(is_one_cell) || words(line).all(|word| word.len() == first);
    let is_symbol = |c: char| c.is_ascii_alphanumeric() || is_blank(c);
    let is_large = side >= 16 && is_even && words(line).all(|word| word.chars().all(is_symbol));
    SIDES.contains(&side) && !is_empty_row(line) && (is_large || is_data(line) || is_sparse(line))
}

/// Whether `line` is a spreadsheet's row with only digits in it.
fn is_sparse(line: &str) -> bool {
    spreadsheet_row(line).is_some() && !line.contains(char::is_alphabetic)
}

fn has_empty_field(line: &str) -> bool {
    let is_empty = |field: &str| field.trim_matches([' ', '"']).is_empty();
    delimiter(line).is_some_and(|byte| line.split(char::from(byte)).any(is_empty))
}

/// Whether `line` opens a list, as `[[5, 3,` and `board = [` do and the heading `[Puzzle]` does not.
pub(super) fn starts_list(line: &str) -> bool {
    line.split_once(['[', '{']).is_some_and(|(before, after)| {
        let is_heading = words(after)
            .next()
            .is_some_and(|word| word.len() > 2 && !is_data(word) && plain_cell(word).is_none());
        !is_heading && before.trim_end().chars().last().is_none_or(|last| "=(".contains(last))
    })
}

/// Whether the lines ahead draw grids or nest lists, rather than hold a puzzle each.
pub(super) fn is_next(input: &mut Input) -> Result<bool> {
    let (mut filled, mut large) = (0, 0);
    for skipped in 0..LOOKAHEAD {
        let Some(line) = input.peek_line(skipped)? else { break };
        let text = &*plain_row(line.text);
        if is_comment(text) || is_empty_row(text) || is_rule(text) {
            continue;
        }
        if starts_list(text) {
            return Ok(true);
        }
        let row = cells(text);
        if row.len() != 16 {
            if filled > 0 {
                break;
            }
            // A row with a cell too few or too many is still a row.
            return Ok(is_row(text) || (8..=10).contains(&row.len()) && !text.contains("E+"));
        }
        // Sixteen cells are a 4x4 puzzle or a row of a 16x16 one, where most digits are above 4.
        for cell in row.into_iter().filter(|cell| !cell.chars().all(|c| is_blank(c) || c == '0')) {
            filled += 1;
            large += usize::from(!matches!(cell.trim_end_matches(".0"), "1" | "2" | "3" | "4"));
        }
    }
    Ok(2 * large > filled && filled > 16)
}

/// Gathers rows into grids.
#[derive(Default)]
pub(super) struct Blocks {
    /// Whether blanks are dashes, so that a line of them may be a row rather than a rule.
    has_dashes: bool,
    /// The side of the last grid.
    side: Option<usize>,
    title: Option<String>,
    /// The first line of text that came after another, so that not all of it is titles.
    skipped: Option<u64>,
    /// Whether the last line was a spreadsheet's empty row, taken for a gap between grids.
    after_empty_row: bool,
    block: Option<Block>,
    /// The last whole grid and the line of its last row, unless brackets closed it.
    above: Option<(Block, u64)>,
}

#[derive(Default)]
struct Block {
    line: u64,
    side: usize,
    rows: usize,
    cells: String,
    raw: String,
    is_double_spaced: bool,
    /// Whether blanks are empty fields, so that an empty row counts.
    is_sparse: bool,
    after_empty_row: bool,
    fault: Option<(u64, String)>,
}

impl Blocks {
    pub(super) fn new(input: &mut Input, title: Option<&str>) -> Result<Self> {
        let mut has_dashes = false;
        for skipped in 0..LOOKAHEAD {
            let Some(line) = input.peek_line(skipped)? else { break };
            has_dashes |= line.text.contains('-') && !is_rule(line.text) && is_row(line.text);
        }
        let title = title.filter(|title| !is_size(title)).map(name);
        Ok(Self { has_dashes, title, ..Self::default() })
    }

    pub(super) fn feed(
        &mut self,
        number: u64,
        line: &str,
        parser: &mut Parser,
        entries: &mut Entries,
    ) -> Result<()> {
        if self.block.is_none() && entries.take_report(line) {
            return Ok(());
        }
        let (written, line) = (line, &*plain_row(line));
        let row = cells(line);
        let is_empty = words(line).next().is_none() && !is_rule(line);
        let after_empty_row = std::mem::replace(&mut self.after_empty_row, false);
        if is_rule(line) && !(self.has_dashes && is_row(line) && !line.contains('+')) {
            return Ok(());
        }
        match &mut self.block {
            Some(block) if is_empty && block.is_sparse && row.len() == block.side => {
                let is_doubtful = block.after_empty_row && block.rows + 1 == block.side;
                let fault = "an empty row may be the grid's first, its last or a gap; put 0 in it";
                block.fault = block.fault.take().or(is_doubtful.then(|| (number, fault.into())));
            }
            Some(block) if is_empty => {
                block.is_double_spaced |= block.rows == 1;
                let is_gap = block.is_double_spaced || block.rows % block.side.isqrt() == 0;
                return if is_gap { Ok(()) } else { self.abandon(entries) };
            }
            None if is_empty => {
                self.after_empty_row = !row.is_empty();
                return Ok(());
            }
            _ if !is_row(line) && !is_data(line) && row.len() < 256 => {
                self.abandon(entries)?;
                if !is_size(line) && self.title.replace(name(line)).is_some() {
                    self.skipped.get_or_insert(number);
                }
                return Ok(());
            }
            None if row.len() >= 50 || row.len() == 16 && self.side == Some(4) => {
                return read_line(number, line, parser, entries);
            }
            _ => {}
        }

        let nearest = SIDES.into_iter().min_by_key(|side| side.abs_diff(row.len()));
        let side = nearest.filter(|_| is_row(line)).or(self.side).or(nearest).unwrap_or(9);
        let start = || Block { line: number, side, after_empty_row, ..Block::default() };
        let block = self.block.get_or_insert_with(start);
        if row.len() != block.side {
            let fault = format!("found {} cells in this row, expected {}", row.len(), block.side);
            block.fault.get_or_insert((number, fault));
        }
        block.is_sparse |= row.len() > words(line).count() && spreadsheet_row(line).is_some();
        block.is_sparse |= line != written && has_empty_field(written);
        block.rows += 1;
        block.cells.extend(row.into_iter().flat_map(|cell| [cell, " "]));
        block.raw.extend([line, "\n"]);
        let Some(block) = self.block.take_if(|block| block.rows == block.side) else {
            return Ok(());
        };

        self.side = Some(block.side);
        let title = self.title.take();
        let (block, _) = self.above.insert((block, number));
        match (&block.fault, parser.grid(&block.cells)) {
            (Some((line, fault)), _) => {
                entries.refuse(*line, block.raw.trim_end(), Error::input(fault))
            }
            (None, Err(fault)) => entries.refuse(block.line, block.raw.trim_end(), fault),
            (None, Ok(grid)) => entries.push(Entry { name: title, ..Entry::new(block.line, grid) }),
        }
    }

    /// Takes a row that stands in brackets, which leave no doubt about where a grid ends.
    pub(super) fn feed_listed(
        &mut self,
        number: u64,
        row: &str,
        parser: &mut Parser,
        entries: &mut Entries,
    ) -> Result<()> {
        self.above = None;
        self.feed(number, row, parser, entries)
    }

    /// Ends the file.
    pub(super) fn finish(mut self, entries: &mut Entries) -> Result<()> {
        self.abandon(entries)?;
        let note = |line| format!("text that is not a grid is skipped, first around line {line}");
        self.skipped.map_or(Ok(()), |line| entries.sink.note(note(line)))
    }

    /// Refuses the grid that is begun, if there is one.
    fn abandon(&mut self, entries: &mut Entries) -> Result<()> {
        let Some(Block { line, side, rows, raw, fault, .. }) = self.block.take() else {
            return Ok(());
        };
        self.title = None;
        let short =
            || (line, format!("the grid that starts here ends after {rows} of {side} rows"));
        // Rows left over right under a grid mean that its first may have been a header.
        let above = self.above.take().filter(|(_, end)| fault.is_none() && end + 1 == line);
        let raw = match above {
            Some((above, _)) if entries.withdraw(above.line) => above.raw + &raw,
            _ => raw,
        };
        let (line, fault) = fault.unwrap_or_else(short);
        entries.refuse(line, raw.trim_end(), Error::input(fault))
    }
}

/// Whether a line is a grid's size or its boxes', as `9 9` and `3 3` are.
fn is_size(line: &str) -> bool {
    words(line).count() == 2
        && size_line(line).is_some_and(|(a, b)| a == b && (a <= 5 || SIDES.contains(&a)))
}

fn name(title: &str) -> String {
    title.trim_matches(|c: char| c.is_whitespace() || ",;:\"".contains(c)).to_owned()
}
