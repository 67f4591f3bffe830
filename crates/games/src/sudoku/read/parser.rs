//! One grid's text, in the alphabet of its file.

use puzzledb_engine::Budget;
use puzzledb_engine::sudoku::{Alphabet, Grid, Order, ParseError, solve};

use super::boxes::{BARS, expect_boxes};
use crate::model::{Error, OPTION, Result, Syntax, bail, fault, options, parse_name};
use crate::read::{Adopt, Heading};
use crate::sudoku::puzzle::{Puzzle, keeps_givens};

const ALPHABETS: [(&str, Alphabet); 3] =
    [("digits", Alphabet::Digits), ("hex", Alphabet::Hex), ("letters", Alphabet::Letters)];

options! {
    pub struct ImportOptions {
        /// The symbols: digits (1-9, then A), hex (0-9, then A) or letters (from A)
        alphabet: Option<Alphabet> = Syntax::value("NAME", |text| parse_name(text, &ALPHABETS)),
    }
}

#[rustfmt::skip]
const PUZZLE_NAMES: &[&str] =
    &["puzzle", "quizzes", "quiz", "question", "grid", "grille", "puzzles", "sudoku", "initial_board"];

pub(super) const COLUMNS: [Heading; 2] = [
    Heading::main(PUZZLE_NAMES),
    Heading::optional(&["solution", "solutions", "answer", "answers", "réponse"]),
];

pub(super) const PUZZLE: usize = 0;

pub(super) const SOLUTION: usize = 1;

/// A solution is a full grid that fills in the puzzle above it. In a file known to hold solutions, a
/// wrong one counts.
pub(super) const ADOPT: Adopt<Puzzle> = |above, below, may_be_wrong| {
    let (open, full) = (above.puzzle.grid.cells(), below.puzzle.grid.cells());
    if full.contains(&0) || !open.contains(&0) {
        return None;
    }
    let is_solution =
        (above.puzzle.given.is_none() && below.puzzle.given.is_none() && below.extra.is_empty())
            && (full.len() == open.len() && open.iter().any(|&given| given != 0))
            && (may_be_wrong || keeps_givens(open, full));
    if is_solution {
        above.puzzle.given = Some(below.puzzle.grid.clone());
    }
    Some(is_solution)
};

/// Reads the grids of one file, which share an alphabet.
pub struct Parser {
    /// The alphabet that the user named.
    named: Option<Alphabet>,
    /// The alphabet of the last large grid.
    met: Option<Alphabet>,
}

impl Parser {
    pub fn new(options: &ImportOptions) -> Self {
        Self { named: options.alphabet, met: None }
    }

    #[inline]
    pub fn grid(&mut self, text: &str) -> Result<Grid> {
        match self.classic(text) {
            Some(grid) => Ok(grid),
            None => self.any_grid(text),
        }
    }

    /// The usual 81 digits and dots.
    #[inline]
    pub(super) fn classic(&self, text: &str) -> Option<Grid> {
        Grid::parse_classic(text, self.named)
    }

    fn any_grid(&mut self, text: &str) -> Result<Grid> {
        let parsed = match Grid::parse_telling(text, self.named) {
            Err(ParseError::Ambiguous) if self.met.is_some() => Grid::parse_telling(text, self.met),
            parsed => parsed,
        };
        let (grid, alphabet) = parsed.map_err(explain)?;
        // Most text is a symbol a cell, with no room for a frame.
        if text.len() > grid.cells().len() && (text.contains(BARS) || text.contains('\n')) {
            expect_boxes(text, grid.order())?;
        }
        if grid.order() > Order::CLASSIC {
            self.met = Some(alphabet);
        }
        Ok(grid)
    }

    /// Reads a puzzle and its solution, which may be empty. A fault comes with its column.
    #[inline]
    pub(super) fn puzzle(&mut self, grid: &str, given: &str) -> Result<Puzzle, (usize, Error)> {
        // The solution goes first: it has every symbol, so it settles the alphabet.
        let given = (!given.is_empty()).then(|| self.grid(given)).transpose();
        let grid = self.grid(grid).map_err(|fault| (PUZZLE, fault))?;
        Ok(Puzzle::new(grid, given.map_err(|fault| (SOLUTION, fault))?))
    }
}

/// Whether a grid is small and has no solution or several, as what is left of a 9x9 one would.
pub(super) fn may_be_cut(grid: &Grid) -> bool {
    grid.order() < Order::CLASSIC
        && solve(grid, 2, &Budget::default()).is_ok_and(|it| it.count != 1)
}

/// Refuses a puzzle that stands under a 9x9 one, and could be the start of another.
pub(super) fn expect_whole(
    Puzzle { grid, given, .. }: &Puzzle,
    is_under_classic: bool,
) -> Result<()> {
    if is_under_classic && given.is_none() && grid.clues() > 0 && may_be_cut(grid) {
        let (cells, side) = (grid.cells().len(), grid.order().side());
        bail!(
            "found {cells} cells under a 9x9 puzzle, which could be one that was cut short; a {side}x{side} \
             puzzle with no solution or several needs a file of its own"
        );
    }
    Ok(())
}

#[cold]
fn explain(fault: ParseError) -> Error {
    match fault {
        ParseError::Ambiguous => fault!(
            "{fault}; say which with {OPTION}alphabet digits (1-9, then A), hex (0-9, then A) or letters (from A)"
        ),
        _ => Error::input(fault),
    }
}
