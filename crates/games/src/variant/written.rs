//! Puzzles in sheets, and filled grids in prose.

use puzzledb_engine::sudoku::{is_blank, is_one_cell, is_rule, words};
use puzzledb_engine::variant::{Grid, Size};

use super::game::Variant;
use super::puzzle::Puzzle;
use crate::game::{Beside, Reading, Written};
use crate::model::{Error, Result, bail, quote};
use crate::sudoku::{grids_in, has_more_digits, plain_digits};

impl Written for Variant {
    const HEADINGS: &'static [&'static [&'static str]] = &[&["puzzle", "iss", "link"]];

    /// A bare grid has no rules, so it names no variant.
    fn written_puzzle(fields: &[Option<&str>]) -> Result<Puzzle> {
        let text = fields[0].unwrap_or_default();
        if text.parse::<Grid>().is_ok() {
            bail!("found a grid of digits, expected a puzzle with its rules");
        }
        super::links::read(text).map_err(Error::input)
    }

    fn answers_in(puzzle: &Puzzle, text: &str) -> Vec<Reading> {
        let size = puzzle.size();
        let parse = |text: &str| Some(parse_grid(text, size).ok()?.digits().to_vec());
        grids_in(
            text,
            puzzle.givens().digits(),
            size.box_shape().unwrap_or((1, size.side())),
            &parse,
        )
    }

    fn names_more(puzzle: &Puzzle, _: &str, beside: Beside) -> bool {
        has_more_digits(beside, puzzle.size().side())
    }

    fn plain_answer(puzzle: &Puzzle, text: &str) -> Option<String> {
        plain_digits(text, puzzle.size().side())
    }
}

/// Reads a symbol a cell or separated numbers, with any bars and rules between them.
pub(super) fn parse_grid(text: &str, size: Size) -> Result<Grid, String> {
    let words = text.lines().filter(|line| !is_rule(line)).flat_map(words);
    let mut cells = Vec::from_iter(words.clone().take(size.area() + 1));
    if cells.len() != size.area() || !cells.iter().all(|word| is_one_cell(word)) {
        let symbols = words.flat_map(|word| word.split_inclusive(|_| true));
        match symbols.clone().count() {
            found if found == size.area() => cells = symbols.collect(),
            found => return Err(format!("found {found} cells, expected {}", size.area())),
        }
    }
    // ISS writes a large grid in letters alone, from A for 1. Otherwise A is 10.
    let is_lettered = size.side() > 9 && cells.iter().all(|it| it.starts_with(char::is_alphabetic));
    let digit = |(at, cell): (usize, &str)| {
        let letter = || {
            let value = u8::from_str_radix(cell, 36).ok().filter(|_| cell.len() == 1)?;
            Some(if is_lettered { value - 9 } else { value })
        };
        let number = cell.strip_suffix(".0").unwrap_or(cell).parse().ok().or_else(letter);
        let digit = if cell.chars().all(is_blank) { Some(0) } else { number };
        let fault =
            || format!("found {} in {}, expected 1 to {}", quote(cell), size.cell(at), size.side());
        digit.filter(|&digit| usize::from(digit) <= size.side()).ok_or_else(fault)
    };
    let digits = cells.into_iter().enumerate().map(digit).collect::<Result<_, _>>()?;
    Grid::new(digits).map_err(|fault| fault.to_string())
}
