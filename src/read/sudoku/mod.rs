//! Sudoku files: tables with a puzzle column or a column a cell, a puzzle a line, and drawn grids.

pub(crate) mod maths;

mod block;
mod cells;
mod text;

use super::{Column, Header, Input, Readable, Sink};
use crate::engine::literal::quote;
use crate::engine::sudoku::{Alphabet, Grid, Order, ParseError};
use crate::error::{Error, Result};
use crate::flags::Flags;
use crate::rows::Rows;

/// A grid, and the solution that its file gave, right or wrong.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Puzzle {
    pub(crate) grid: Grid,
    pub(crate) given: Option<Grid>,
}

impl From<Grid> for Puzzle {
    fn from(grid: Grid) -> Self {
        Self { grid, given: None }
    }
}

const PUZZLE: usize = 0;
const SOLUTION: usize = 1;
const PUZZLE_NAMES: &[&str] =
    &["puzzle", "quizzes", "quiz", "question", "grid", "grille", "puzzles", "sudoku"];
const COLUMNS: [Column; 2] = [
    Column::main(PUZZLE_NAMES),
    Column::optional(&["solution", "solutions", "answer", "answers", "réponse"]),
];

impl Readable for Puzzle {
    const COLUMNS: &'static [&'static str] = &["puzzle", "solution"];

    fn write(&self, row: &mut Rows) {
        // A large grid that lacks its greatest digit could be in hex, unless its blanks are zeros.
        if self.grid.order() > Order::CLASSIC && self.grid.to_string().parse::<Grid>().is_err() {
            row.push(&self.grid.to_string().replace('.', "0"));
        } else {
            push_grid(row, Some(&self.grid));
        }
        push_grid(row, self.given.as_ref());
    }

    fn read(input: &mut Input, flags: &Flags, sink: &mut Sink<Self>) -> Result<()> {
        let mut parser = Parser::new(flags)?;
        let header = Header::find(input, |header| header.has(&COLUMNS[PUZZLE]), text::is_data)?;
        // A lone `[Puzzle]` or `Grid` above a drawn grid is a title.
        let is_title = header.as_ref().is_some_and(|header| header.names().len() == 1)
            && block::is_next(input)?;
        match header.filter(|_| !is_title) {
            Some(header) => header.read(input, sink, &COLUMNS, |record| {
                let puzzle = parser.puzzle(record.get(PUZZLE), record.get(SOLUTION));
                puzzle.map_err(|(column, fault)| record.fault(column, fault))
            }),
            None => text::read(input, &mut parser, sink),
        }
    }
}

/// Pushes a grid as it is stored, or NULL.
#[inline]
pub(crate) fn push_grid(row: &mut Rows, grid: Option<&Grid>) {
    match grid {
        Some(grid) => row.push_with(|out| grid.write_to(out)),
        None => row.push(None::<&str>),
    };
}

/// Reads the grids of one file, which share an alphabet.
pub(crate) struct Parser {
    /// The value of `--alphabet`.
    named: Option<Alphabet>,
    /// The alphabet of the last large grid.
    met: Option<Alphabet>,
}

impl Parser {
    pub(crate) fn new(flags: &Flags) -> Result<Self> {
        let named = flags.parse("alphabet", |name| match name {
            "digits" => Ok(Alphabet::Digits),
            "hex" => Ok(Alphabet::Hex),
            "letters" => Ok(Alphabet::Letters),
            _ => Err(format!("found {}, expected `digits`, `hex` or `letters`", quote(name))),
        })?;
        Ok(Self { named, met: None })
    }

    #[inline]
    pub(crate) fn grid(&mut self, text: &str) -> Result<Grid> {
        let parsed = match Grid::parse_telling(text, self.named) {
            Err(ParseError::Ambiguous) if self.met.is_some() => Grid::parse_telling(text, self.met),
            parsed => parsed,
        };
        let (grid, alphabet) = parsed.map_err(explain)?;
        if grid.order() > Order::CLASSIC {
            self.met = Some(alphabet);
        }
        Ok(grid)
    }

    /// Reads a puzzle and its solution, which may be empty. A fault comes with its column.
    #[inline]
    fn puzzle(&mut self, grid: &str, given: &str) -> Result<Puzzle, (usize, Error)> {
        // The solution goes first: it has every symbol, so it settles the alphabet.
        let given = (!given.is_empty()).then(|| self.grid(given)).transpose();
        let grid = self.grid(grid).map_err(|fault| (PUZZLE, fault))?;
        Ok(Puzzle { grid, given: given.map_err(|fault| (SOLUTION, fault))? })
    }
}

#[cold]
fn explain(fault: ParseError) -> Error {
    let advice = match &fault {
        ParseError::Ambiguous => {
            "; say which with --alphabet digits (1-9, then A), hex (0-9, then A) or letters (from A)"
        }
        _ => "",
    };
    Error::input(format!("{fault}{advice}"))
}
