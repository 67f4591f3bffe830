//! Sudoku as a task, and what the variants' tasks share with it.

use puzzledb_engine::sudoku::rating::{self, RateError};
use puzzledb_engine::sudoku::signature::solution_signature;
use puzzledb_engine::sudoku::{self, Alphabet, Grid, Order};
use puzzledb_engine::variant::{self, Layout};

use super::game::Sudoku;
use super::puzzle::{Answer, Puzzle};
use super::trace::{rated_steps, variant_steps};
use super::written::plain_digits;
use crate::game::{
    Arrays, Askable, Case, Game, Judge, Judgement, Level, Symmetric, TaskKeys, ToArrays, misfit,
};
use crate::model::{Error, Language, Outcome, Result, Status, bail};

impl Askable for Sudoku {
    const ARRAYS: Option<ToArrays<Puzzle>> = Some(arrays);

    fn level(case: &Case<Self>, _: &Outcome<Answer>) -> Result<Option<Level>> {
        // Whatever is harder than expert is extreme, so the longest chains need not be found.
        match rating::rate_up_to(&case.puzzle.grid, *Level::Expert.ratings().end(), case.budget) {
            Ok(found) => Ok(Some(found.map_or(Level::Extreme, |found| found.level()))),
            Err(RateError::Stopped(stop)) => Err(stop.into()),
            Err(_) => Ok(None),
        }
    }

    fn prompt(case: &Case<Self>, language: Language) -> Result<String> {
        let grid = &case.puzzle.grid;
        let (side, boxes) = (grid.order().side(), Some(grid.order().boxes()));
        Ok([houses_in_words(side, boxes, language), asked(grid.cells(), language)?].join("\n\n"))
    }

    fn reference(case: &Case<Self>, best: &Answer) -> Result<String> {
        let Puzzle { grid, given, .. } = case.puzzle;
        let given = given.as_ref().filter(|given| sudoku::check(grid, given).is_ok());
        let solution = given.or(best.solution.as_ref());
        Ok(rows_of(solution.ok_or_else(|| Error::input("its result has no grid"))?.cells()))
    }

    fn keys(puzzle: &Puzzle, reference: Option<&str>) -> Result<Vec<TaskKeys>> {
        let solution = reference.map(|it| solution_in(&puzzle.grid, it)).transpose()?;
        let solution = solution.as_ref().map(solution_signature);
        Ok(vec![TaskKeys { kind: Self::NAME, puzzle: Self::least_key(puzzle), solution }])
    }

    /// The rater explains 9x9 grids, and the variants' techniques do for the other sizes that they have.
    fn trace(
        case: &Case<Self>,
        _: &Outcome<Answer>,
        language: Language,
    ) -> Result<Option<Vec<String>>> {
        let &Case { puzzle: Puzzle { grid, .. }, budget, .. } = case;
        if grid.order() == Order::CLASSIC {
            return rated_steps(grid, language, budget);
        }
        let Ok(givens) = variant::Grid::new(grid.cells().to_vec()) else { return Ok(None) };
        let plain = variant::Puzzle::with_givens(Layout::boxed(givens.size()), &givens, Vec::new());
        variant_steps(&plain.map_err(Error::input)?, language, budget)
    }

    /// The reference bears only on the credit of a wrong grid.
    fn mark(case: &Case<Self>, reference: Option<&str>, answer: &str) -> Result<Judgement> {
        if Grid::parse(answer, None).is_ok_and(|it| sudoku::check(&case.puzzle.grid, &it).is_ok()) {
            return Ok(Judgement::correct(""));
        }
        let best = |reference| -> Result<_> {
            let solution = Some(solution_in(&case.puzzle.grid, reference)?);
            Ok(Outcome::new(Status::Solved, Answer { solution, ..Answer::default() }))
        };
        Self::check(case, reference.map(best).transpose()?.as_ref(), answer)
    }
}

/// The rule of the rows, the columns and any boxes, which have this height and width.
pub(crate) fn houses_in_words(
    side: usize,
    boxes: Option<(usize, usize)>,
    language: Language,
) -> String {
    let mut words = language.pick(
        format!(
            "Fill in this {side}x{side} Sudoku, in which a dot is a blank. Each row and each column must hold each \
             number from 1 to {side} exactly once."
        ),
        format!(
            "Complétez ce sudoku {side}x{side}, où un point est une case vide. Chaque ligne et chaque colonne doit \
             contenir une seule fois chaque nombre de 1 à {side}."
        ),
    );
    words.extend(boxes.map(|(high, wide)| {
        language.pick(
            format!(" So must each box: the grid is cut into boxes of {high} rows by {wide} columns."),
            format!(" Chaque bloc aussi : la grille est découpée en blocs de {high} lignes sur {wide} colonnes."),
        )
    }));
    words
}

/// The givens, and the form of the answer.
pub(crate) fn asked(givens: &[u8], language: Language) -> Result<String> {
    if !givens.contains(&0) {
        bail!("it has no blank");
    }
    let form = language.pick(
        "\n\nKeep the given numbers. Write the whole grid, a row to a line, with a space between numbers.",
        "\n\nGardez les nombres donnés. Écrivez toute la grille, ligne par ligne, avec une espace entre les nombres.",
    );
    Ok(rows_of(givens) + form)
}

/// A square grid, a row to a line, with a dot for a blank.
pub(crate) fn rows_of(cells: &[u8]) -> String {
    let (mut text, mut number) = (String::with_capacity(3 * cells.len()), itoa::Buffer::new());
    for row in cells.chunks(cells.len().isqrt()) {
        for &digit in row {
            text.extend([if digit == 0 { "." } else { number.format(digit) }, " "]);
        }
        text.pop();
        text.push('\n');
    }
    text.pop();
    text
}

fn solution_in(puzzle: &Grid, reference: &str) -> Result<Grid> {
    let digits = plain_digits(reference, puzzle.order().side());
    let solution = Grid::parse(digits.as_deref().unwrap_or(reference), Some(Alphabet::Digits));
    let solution = solution.map_err(misfit)?;
    sudoku::check(puzzle, &solution).map_err(misfit).map(|()| solution)
}

/// 0 for a blank.
fn arrays(Puzzle { grid, .. }: &Puzzle, reference: Option<&str>) -> Result<Arrays> {
    let solution = reference.map_or(Ok(Grid::empty(grid.order())), |it| solution_in(grid, it))?;
    let side = grid.order().side();
    Ok(Arrays {
        shape: (side, side),
        inputs: grid.cells().to_vec(),
        labels: solution.cells().to_vec(),
    })
}
