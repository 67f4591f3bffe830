//! Sudokus in disguise, and those that share a solution grid.

use puzzledb_engine::sudoku::disguise::{Disguise, signature, solution_signature};
use puzzledb_engine::sudoku::{self, Alphabet, Grid};
use puzzledb_engine::{Budget, Rng};
use xxhash_rust::xxh3::xxh3_64;

use super::game::Sudoku;
use super::puzzle::{Answer, Puzzle};
use crate::game::{CHECK_TIMEOUT, DisguiseKeys, Key, Symmetric, key_of};
use crate::model::{Error, Outcome, Result, Row, Status, ValueRef};

impl Symmetric for Sudoku {
    type Disguise = Disguise;

    fn disguises(puzzle: &Puzzle, rng: &mut Rng) -> impl Iterator<Item = Disguise> {
        std::iter::repeat_with(move || Disguise::random(puzzle.grid.order(), rng))
    }

    fn disguised(Puzzle { grid, given, .. }: &Puzzle, disguise: &Disguise) -> Result<Puzzle> {
        Ok(Puzzle::new(disguise.of(grid), given.as_ref().map(|given| disguise.of(given))))
    }

    /// The states that a search visits depend on the order of the cells, and so does the house where
    /// givens are seen to clash. Neither is carried.
    fn carried(
        _: &Puzzle,
        outcome: &Outcome<Answer>,
        disguise: &Disguise,
    ) -> Result<Outcome<Answer>> {
        let answer = &outcome.answer;
        let mut carried = outcome.with(Answer {
            solution: answer.solution.as_ref().map(|grid| disguise.of(grid)),
            others: answer.others.iter().map(|grid| disguise.of(grid)).collect(),
            states: None,
            ..*answer
        });
        carried.detail.take_if(|_| outcome.status == Status::Unsolvable);
        Ok(carried)
    }

    fn key(puzzle: &Puzzle) -> Key {
        key_of(puzzle.grid.cells())
    }

    fn least_key(puzzle: &Puzzle) -> Option<Key> {
        Some(least_key(&puzzle.grid, None))
    }
}

/// `form` is the grid's least form, if that is known.
fn least_key(grid: &Grid, form: Option<Grid>) -> Key {
    let form = form.or_else(|| sudoku::canonical(grid));
    form.map_or_else(|| signature(grid), |form| xxh3_64(form.cells()))
}

/// From a row of an id, a puzzle, its least form if that is known, and its imported and its stored solution, of
/// which the first that is right counts. `solutions` is the budget for finding one, or `None` if the puzzle's own
/// key is enough.
pub(super) fn keys_of_row(row: Row, solutions: Option<&Budget>) -> Result<DisguiseKeys> {
    let [id, puzzle, form, imported, stored] = row.array();
    let grid = |value: ValueRef| Grid::parse(value.text().ok()?, Some(Alphabet::Digits)).ok();
    let id = id.integer()?;
    let Some(puzzle) = grid(puzzle) else {
        return Ok(DisguiseKeys { id, puzzle: None, solution: None });
    };
    let own = least_key(&puzzle, grid(form));
    let is_right = |solution: &Grid| sudoku::check(&puzzle, solution).is_ok();
    let solved =
        |budget: &Budget| match [imported, stored].into_iter().filter_map(grid).find(is_right) {
            Some(solution) => Ok(Some(solution)),
            None => sudoku::solve(&puzzle, 2, &budget.at_most(CHECK_TIMEOUT))
                .map(|found| found.solution),
        };
    let unknown = |stop| Error::from(stop).within(format!("sudoku {id} needs `solve` first"));
    let solution = solutions.map(solved).transpose().map_err(unknown)?.flatten();
    Ok(DisguiseKeys { id, puzzle: Some(own), solution: solution.as_ref().map(solution_signature) })
}
