//! Grids in sheets, and in prose.

use super::game::Sudoku;
use super::puzzle::Puzzle;
use crate::engine::sudoku::internal::{is_blank, is_rule, words};
use crate::engine::sudoku::{Alphabet, Grid, Order};
use crate::kinds::written::Written;
use crate::model::{Error, Result};

impl Written for Sudoku {
    const HEADINGS: &'static [&'static [&'static str]] =
        &[&["puzzle", "quizzes", "quiz", "question", "grid", "grille", "sudoku"]];

    fn written_puzzle(fields: &[Option<&str>]) -> Result<Puzzle> {
        let grid = Grid::parse(fields[0].unwrap_or_default(), Some(Alphabet::Digits));
        grid.map(Puzzle::from).map_err(Error::input)
    }

    fn last_answer(puzzle: &Puzzle, text: &str) -> Option<String> {
        let mut grids = grids(text, puzzle.grid.order());
        let is_complete = |grid: &Grid| grid.clues() == grid.cells().len();
        grids.retain(|grid| *grid != puzzle.grid || is_complete(grid));
        grids.iter().rfind(|grid| is_complete(grid)).or(grids.last()).map(Grid::to_string)
    }
}

/// Every grid of an order that `text` writes on one line, or a row to a line.
fn grids(text: &str, order: Order) -> Vec<Grid> {
    let (side, size) = (order.side(), order.cells());
    let (mut grids, mut rows) = (Vec::new(), Vec::new());
    // Emphasis, code and LaTeX's tables; and JSON's line ends.
    let text = text
        .replace("\\\\", "\n")
        .replace("\\n", "\n")
        .replace(['*', '`', '&', '$', '<', '>', '='], " ");
    for line in text.lines().filter(|line| !line.trim().is_empty() && !is_rule(line)) {
        let mut is_row = false;
        for run in runs(line, order) {
            let whole = run.iter().filter(|word| word.len() == size);
            grids.extend(whole.filter_map(|cells| Grid::from_cells(cells)));
            let mut cells = run.concat();
            // A row may have its number before it.
            if cells.len() == side + 1 && usize::from(cells[0]) == rows.len() / side % side + 1 {
                cells.remove(0);
            }
            // A full stop after a bracket is a word of its own.
            if cells.len() % side == 1 && run.last().is_some_and(|word| *word == [0]) {
                cells.pop();
            }
            if cells.len() % side == 0 {
                is_row = true;
                rows.extend(cells);
            }
        }
        if !is_row && line.contains(char::is_alphanumeric) && !line.contains("\\hline") {
            grids.extend(last_grid(&std::mem::take(&mut rows), size));
        }
    }
    grids.extend(last_grid(&rows, size));
    grids
}

/// Rows above a grid may be the numbers of its columns, or an earlier grid.
fn last_grid(rows: &[u8], size: usize) -> Option<Grid> {
    Grid::from_cells(&rows[rows.len().checked_sub(size)?..])
}

/// The stretches of a line that hold nothing but cells, each as the cells of its words.
fn runs(line: &str, order: Order) -> Vec<Vec<Vec<u8>>> {
    let side = order.side();
    let digit = |symbol: char| match symbol {
        _ if is_blank(symbol) => Some(0),
        _ if symbol.is_lowercase() => None,
        _ => symbol.to_digit(26).filter(|&digit| digit as usize <= side).map(|digit| digit as u8),
    };
    let cells = |word: &str| -> Option<Vec<u8>> {
        // A full stop after a digit ends a sentence or a row's number, unless the grid needs it.
        let is_stop = !word.len().is_multiple_of(side) && !word.trim_end_matches('.').contains('.');
        let word = word.strip_suffix('.').filter(|it| is_stop && !it.is_empty()).unwrap_or(word);
        match word.parse::<u8>() {
            Ok(number) if word.len() == 2 && (10..=side).contains(&usize::from(number)) => {
                Some(vec![number])
            }
            _ => word.chars().map(digit).collect(),
        }
    };
    let mut runs = Vec::new();
    // A list's dash is no blank.
    for clause in line.trim().trim_start_matches("- ").split(':') {
        let words: Vec<_> = words(clause).map(cells).collect();
        let stretches = words.split(Option::is_none).filter(|stretch| !stretch.is_empty());
        runs.extend(stretches.map(|stretch| stretch.iter().flatten().cloned().collect()));
    }
    runs
}
