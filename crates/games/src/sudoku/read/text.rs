//! What a line of text holds: a whole puzzle, a row, pencil marks, or words.

use std::borrow::Cow;

use puzzledb_engine::sudoku::{Order, is_blank, is_one_cell, words};

use super::boxes::is_rule;
use super::programs::{is_qqwing_log, is_solo};
use crate::model::Result;
use crate::read::{
    Reading, Split, delimiter_of, is_aside, is_date, is_empty_row, is_missing, one_matrix,
    opens_list, plain_number, rough_fields, size_line, split_numbered, split_row,
    starts_with_error,
};
use crate::sudoku::puzzle::Puzzle;

pub(super) const PENCIL_MARKS: &str = "found pencil marks, the candidates of each cell, which do not say \
    which digits were given; expected the puzzle itself, with a blank for each open cell";

pub(super) fn is_side(cells: usize) -> bool {
    Order::with_side(cells).is_some()
}

pub(super) fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    let is_quoted = || line.starts_with("\"#") && !starts_with_error(&line[1..]);
    let holds_puzzle = |(_, rest): (&str, &str)| {
        let mut starts = rough_fields(rest).filter_map(|field| field.split(' ').next());
        starts.any(|word| is_long(word) && !is_underline(word) && !word.contains("://"))
            || numbers(rest).is_some_and(|cells| cells.len() >= 81)
    };
    (is_aside(line) || line.starts_with('%') || is_quoted())
        && !split_numbered(line).is_some_and(holds_puzzle)
}

fn is_cell(symbol: char) -> bool {
    symbol.is_ascii_digit() || is_blank(symbol)
}

/// Whether a word could be a whole puzzle.
fn is_long(word: &str) -> bool {
    word.len() >= 81 || word.len() >= 16 && word.chars().filter(|&c| is_cell(c)).count() >= 12
}

/// Whether a line is one stroke over and over. Among whole puzzles, that is no empty grid.
pub(super) fn is_underline(line: &str) -> bool {
    ['-', '*', '_'].iter().any(|&stroke| line.trim().trim_start_matches(stroke).is_empty())
}

/// Whether `line` holds cells, be they well formed or not, rather than words.
pub(super) fn is_data(line: &str) -> bool {
    let cells = words(line).flat_map(str::chars).filter(|&c| is_cell(c)).count();
    let letters = words(line).flat_map(str::chars).filter(|c| c.is_alphabetic()).count();
    // Among many cells, a word is a name or a spoilt cell.
    let is_prose = cells < 60
        && words(line).any(|word| {
            let letters = word.chars().filter(|c| c.is_alphabetic()).count();
            letters >= 3 && letters + 1 >= word.len() && word.len() < 16
        });
    let is_words = || is_prose || is_date(line);
    !is_comment(line) && (words(line).any(is_long) || cells >= 4 && cells > letters && !is_words())
}

pub(super) fn delimiter(line: &str) -> Option<u8> {
    [b'\t', b';', b','].into_iter().find(|&byte| memchr::memchr(byte, line.as_bytes()).is_some())
}

/// A cell as grids usually have it. A missing value and -1 are blanks.
pub(super) fn plain_cell(text: &str) -> Option<Cow<'_, str>> {
    if text.len() == 1 && text.starts_with(|c: char| c.is_ascii_digit()) {
        return Some(text.into());
    } else if is_missing(text) || text.parse().is_ok_and(is_blank) {
        return Some(".".into());
    }
    let is_packed = text.len() > 2 && text.bytes().all(|byte| byte.is_ascii_digit());
    let number = plain_number(text).filter(|number| (-1..=25).contains(number) && !is_packed)?;
    Some(if number < 0 { ".".into() } else { number.to_string().into() })
}

/// The fields of a line, if there are several and all are such cells but the first, which may be a label.
pub(super) fn numbers(line: &str) -> Option<Split<'_>> {
    let is_framed = line.trim_start().starts_with('|');
    let fields = split_row(line, delimiter_of(line).filter(|_| !is_framed));
    // Where dots are the blanks, `NaN` is a digit that was lost, and `1.` is two cells.
    let has_dots = fields.iter().any(|field| field.starts_with('.'));
    let is_spoilt = |it: &str| has_dots && it.len() > 1 && (it.ends_with('.') || is_missing(it));
    let is_letter = |it: &str| fields.len() >= 10 && it.len() == 1 && it != "|";
    let is_cell = |it: &Cow<str>| is_letter(it) || plain_cell(it).is_some() && !is_spoilt(it);
    let [first, rest @ ..] = &fields[..] else { return None };
    let is_title = || !is_cell(first) && rest.iter().all(|field| field.is_empty());
    (rest.len() > 2 && rest.iter().all(is_cell) && (first.len() < 4 || !is_title()))
        .then_some(fields)
}

/// The cells of a line, as far as is needed to tell a row or a whole grid from anything else.
pub(super) fn cells(line: &str) -> Split<'_> {
    let is_whole = |fields: &Split| {
        // A delimiter after a row of nine is no tenth cell.
        let is_padded = fields.iter().position(|it| it.is_empty()) == Some(9) && fields.len() == 10;
        (is_side(fields.len()) && !is_padded || Order::with_cells(fields.len()).is_some())
            && (fields[0].len() == 1 || plain_cell(&fields[0]).is_some())
    };
    if let Some(fields) = numbers(line).filter(is_whole) {
        return fields;
    }
    let words: Vec<&str> = words(line).take(626).collect();
    if words.len() >= 4 && words.iter().all(|word| is_one_cell(word)) {
        return words.into_iter().map(Cow::from).collect();
    }
    words.iter().flat_map(|word| word.split_inclusive(|_| true)).take(626).map(Cow::from).collect()
}

/// The cells as grids usually have them, with spaces between them.
pub(super) fn plain_cells(cells: &[impl AsRef<str>]) -> String {
    let plain = cells.iter().map(|cell| plain_cell(cell.as_ref()).unwrap_or(cell.as_ref().into()));
    plain.collect::<Vec<_>>().join(" ")
}

fn delimiters(line: &str) -> usize {
    line.bytes().filter(|byte| matches!(byte, b',' | b';' | b'\t')).count()
}

/// A whole grid of such cells as plain ones, and any other line as it is.
pub(super) fn plain_row(line: &str) -> Cow<'_, str> {
    let is_whole =
        |fields: &Split| fields.len() >= 16 && fields.len().isqrt().pow(2) == fields.len();
    let fields =
        (delimiters(line) > 14 || line.matches(' ').count() > 14).then(|| numbers(line)).flatten();
    fields.filter(is_whole).map_or(line.into(), |fields| plain_cells(&fields).into())
}

/// The same for a list of cells, or a list of rows.
pub(super) fn plain_list(text: &str) -> Cow<'_, str> {
    one_matrix(text).map_or(text.into(), |rows| plain_cells(&rows.concat()).into())
}

/// Whether `line` is too long for a row, or is a puzzle that a spreadsheet has rounded.
pub(super) fn is_whole(line: &str) -> bool {
    let count = line.chars().filter(|&c| c.is_ascii_digit() || is_blank(c)).count();
    let is_long = count >= 50
        || count == 36 && line.len() == 36
        || line.len() >= 256 && words(line).any(|word| word.len() >= 256);
    (is_long
        || delimiters(line) >= 80 && !is_empty_row(line) && !is_padded_title(line)
        || line.contains("E+")
        || is_solo(line))
        && numbers(line).is_none_or(|fields| fields.len() >= 50)
        && !is_comment(line)
        && !is_rule(line)
}

/// Whether a line is a few words and then empty fields, as a spreadsheet saves a title.
fn is_padded_title(line: &str) -> bool {
    let title = line.trim_end_matches([',', ';', '\t']);
    delimiters(title) == 0 && title.chars().filter(|c| c.is_alphabetic()).count() >= 3
}

/// Whether `line` has the shape of a row. A title can have as many symbols, but not evenly spaced.
pub(super) fn has_row_shape(line: &str) -> bool {
    let (side, first) = (cells(line).len(), words(line).next().map_or(0, str::len));
    let is_even = || words(line).all(is_one_cell) || words(line).all(|word| word.len() == first);
    let is_symbol = |c: char| c.is_ascii_alphanumeric() || is_blank(c);
    let is_large =
        || side >= 16 && is_even() && words(line).all(|word| word.chars().all(is_symbol));
    is_side(side) && !is_empty_row(line) && (is_data(line) || is_large() || numbers(line).is_some())
}

/// Whether `line` opens a list, as `[[5, 3,` and `board = [` do and the heading `[Puzzle]` does not.
pub(super) fn is_list(line: &str) -> bool {
    let first = line.split_once(['[', '{']).and_then(|(_, after)| words(after).next());
    opens_list(line)
        && first.is_none_or(|word| word.len() < 3 || is_data(word) || plain_cell(word).is_some())
}

/// Whether a line is only a number or two, as a count of puzzles and a size are. Four or nine digits
/// could be a row.
pub(super) fn is_count(line: &str) -> bool {
    size_line(line).is_some_and(|(a, b)| a == b)
        && line.trim_end_matches([',', ';', '\t']).len() <= 10
}

/// The last line of words above the first that holds a puzzle, and that line.
pub(super) fn first_data(file: &mut Reading<Puzzle>) -> Result<(Option<String>, String)> {
    let is_text = |line: &str| {
        ![is_comment, is_empty_row, is_underline, is_qqwing_log, is_count].iter().any(|it| it(line))
    };
    let is_first = |it: &str| is_text(it) && (is_data(it) || is_whole(it) || numbers(it).is_some());
    let mut lines = file.ahead(is_text, is_first)?;
    let first = lines.pop_if(|line| is_first(line)).unwrap_or_default();
    Ok((lines.pop(), first))
}

/// Takes the lines above that one, and gives it.
pub(super) fn skip_to_data(file: &mut Reading<Puzzle>) -> Result<String> {
    let (title, first) = first_data(file)?;
    while !file.next()?.starts_with(&first) && file.input.next_line()?.is_some() {}
    if title.is_some() {
        file.out
            .tell(file.input.line_number(), "has the first puzzle; the text above it is skipped")?;
    }
    Ok(first)
}

/// Whether `line` is a row of nine lists of candidates, or is all 729 candidates of a grid.
pub(super) fn has_pencil_marks(line: &str) -> bool {
    if line.len() == 729 {
        let is_mark = |(byte, digit): (u8, u8)| byte == digit || byte == b'.' || byte == b'0';
        return line.bytes().zip((b'1'..=b'9').cycle()).all(is_mark);
    }
    let is_list = |word: &str| {
        word.bytes().all(|byte| matches!(byte, b'1'..=b'9'))
            && word.as_bytes().is_sorted_by(|a, b| a < b)
    };
    !is_rule(line)
        && words(line).take(10).count() == 9
        && words(line).all(is_list)
        && words(line).filter(|word| word.len() > 1).count() > 1
}
