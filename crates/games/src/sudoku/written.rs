//! Grids in sheets, and in prose.

use puzzledb_engine::sudoku::{Alphabet, Grid, is_blank, symbol};

use super::game::Sudoku;
use super::puzzle::{Puzzle, keeps_givens};
use crate::game::{Beside, Reading, Written};
use crate::model::{Error, Result};
use crate::reply::{Board, boards};

impl Written for Sudoku {
    const HEADINGS: &'static [&'static [&'static str]] =
        &[&["puzzle", "quizzes", "quiz", "question", "grid", "grille", "sudoku"]];

    fn written_puzzle(fields: &[Option<&str>]) -> Result<Puzzle> {
        let grid = Grid::parse(fields[0].unwrap_or_default(), Some(Alphabet::Digits));
        grid.map(Puzzle::from).map_err(Error::input)
    }

    fn answers_in(Puzzle { grid, .. }: &Puzzle, text: &str) -> Vec<Reading> {
        let parse = |text: &str| {
            let grid =
                Grid::parse(text, None).or_else(|_| Grid::parse(text, Some(Alphabet::Digits)));
            Some(grid.ok()?.cells().to_vec())
        };
        grids_in(text, grid.cells(), grid.order().boxes(), &parse)
    }

    fn names_more(puzzle: &Puzzle, _: &str, beside: Beside) -> bool {
        has_more_digits(beside, puzzle.grid.order().side())
    }

    fn plain_answer(Puzzle { grid, .. }: &Puzzle, text: &str) -> Option<String> {
        plain_digits(text, grid.order().side())
    }
}

/// Whether a grid is followed by any digit, other than the numbers of its columns.
pub(crate) fn has_more_digits(Beside { after, .. }: Beside, side: usize) -> bool {
    let digits = String::from_iter(after.chars().filter(char::is_ascii_digit));
    !digits.is_empty() && digits != String::from_iter((1..=side).map(|column| column.to_string()))
}

/// The digits of a full grid up to 9x9 that has a row to a line, a space between digits, and nothing else.
pub(crate) fn plain_digits(text: &str, side: usize) -> Option<String> {
    let text = text.trim_ascii().as_bytes();
    if side > 9 || text.len() != 2 * side * side - 1 {
        return None;
    }
    // No loop stops early, so that each compiles to vector code.
    let (pairs, last) = text.as_chunks();
    let digits = Vec::from_iter(pairs.iter().map(|[digit, _]| *digit).chain([last[0]]));
    let spaces = pairs.iter().fold(0u8, |spaces, [_, gap]| spaces + u8::from(*gap == b' '));
    let greatest = digits.iter().fold(0, |greatest, digit| digit.wrapping_sub(b'1').max(greatest));
    let is_plain = usize::from(greatest) < side
        && usize::from(spaces) == side * (side - 1)
        && (1..side).all(|row| text[2 * side * row - 1] == b'\n');
    String::from_utf8(digits).ok().filter(|_| is_plain)
}

/// The grids in `text` that may answer a puzzle with these givens and boxes. `parse` gives a grid's digits.
pub(crate) fn grids_in(
    text: &str,
    givens: &[u8],
    boxes: (usize, usize),
    parse: &dyn Fn(&str) -> Option<Vec<u8>>,
) -> Vec<Reading> {
    let side = boxes.0 * boxes.1;
    let (mut readings, mut last_whole) = (Vec::new(), None::<Vec<&str>>);
    for Board { span, cells, .. } in boards(text, side, |word| is_cell(word, side)) {
        let cells: Vec<_> =
            cells.into_iter().map(|it| if is_unknown(it) { "." } else { it }).collect();
        let grid = (cells.len() == givens.len()).then(|| parse(&cells.join(" "))).flatten();
        let is_full = grid.as_ref().is_some_and(|grid| !grid.contains(&0));
        let is_check = last_whole.as_ref().is_some_and(|whole| goes_over(whole, &cells, boxes));
        let is_an_answer = grid.as_ref().is_some_and(|grid| is_full && keeps_givens(givens, grid));
        if grid.as_deref() == Some(givens) && !is_full || is_check && !is_an_answer {
            continue;
        }
        // Rows that differ from those of a whole grid start another, however few they are.
        let is_whole = is_full || grid.is_none() && last_whole.is_some();
        let written = |grid: Vec<u8>| grid.into_iter().map(symbol).map(char::from).collect();
        readings.push(Reading {
            span,
            answer: grid.map_or_else(|| cells.concat(), written),
            is_whole,
        });
        last_whole = if is_full { Some(cells) } else { last_whole };
    }
    readings
}

fn is_unknown(word: &str) -> bool {
    matches!(word, "?" | "x" | "None" | "null")
}

fn is_cell(word: &str, side: usize) -> bool {
    match word.strip_suffix(".0").unwrap_or(word).as_bytes() {
        [b'0'..=b'9'] => true,
        [b'1' | b'2', b'0'..=b'9'] => word[..2].parse().is_ok_and(|number: usize| number <= side),
        [letter @ b'A'..=b'Y'] => side > 9 && usize::from(letter - b'A') < side,
        [letter @ b'a'..=b'g'] if side > 9 => usize::from(letter - b'a') + 10 <= side,
        _ => is_unknown(word) || word.parse().is_ok_and(is_blank),
    }
}

/// Whether some rows check a grid with boxes of this shape: they are some of its own, or most are its
/// columns, its boxes or the digits in order.
fn goes_over(grid: &[&str], rows: &[&str], (high, wide): (usize, usize)) -> bool {
    let side = high * wide;
    let count = |place: &dyn Fn(usize, usize) -> usize| {
        let is_copy = |(house, row): &(usize, &[&str])| {
            row.iter().enumerate().all(|(at, cell)| grid[place(house % side, at)] == *cell)
        };
        rows.chunks(side).enumerate().filter(is_copy).count()
    };
    let as_rows = count(&|row, at| row * side + at);
    let as_columns = count(&|column, at| at * side + column);
    let as_boxes =
        count(&|it, at| (it / high * high + at / wide) * side + it % high * wide + at % wide);
    let in_order = rows
        .chunks(side)
        .filter(|row| row.is_sorted_by(|a, b| (a.len(), a) < (b.len(), b)))
        .count();
    let most = as_columns.max(as_boxes).max(in_order);
    most > as_rows && 2 * most > rows.len() / side
        || rows.len() < grid.len()
            && rows.chunks(side).all(|row| grid.chunks(side).any(|own| own == row))
}
