//! Sudokus in disguise, and those that share a solution grid.

use puzzledb_engine::sudoku::signature::{signature, solution_signature};
use puzzledb_engine::sudoku::{self, Alphabet, Disguise, Grid};
use puzzledb_engine::{Budget, Rng};
use xxhash_rust::xxh3::xxh3_64;

use super::game::Sudoku;
use super::puzzle::{Answer, Puzzle};
use crate::game::{CHECK_TIMEOUT, DisguiseKeys, Key, Symmetric, key_of};
use crate::model::{Error, Outcome, Result, Row, Rows, Status, ValueRef};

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
        Some(least_key(&puzzle.grid))
    }
}

fn least_key(grid: &Grid) -> Key {
    sudoku::normal_form(grid).map_or_else(|| signature(grid), |form| xxh3_64(form.cells()))
}

/// From a row of an id, a puzzle, and its imported solution or else its stored one. `stored` reads the latter, in
/// case the former is wrong. `solutions` is the budget for finding one, or `None` if the puzzle's own key is enough.
pub(super) fn keys_of_row(
    row: Row,
    solutions: Option<&Budget>,
    stored: impl Fn(i64) -> Result<Rows>,
) -> Result<DisguiseKeys> {
    let [id, puzzle, known] = row.array();
    let grid = |value: ValueRef| Grid::parse(value.text().ok()?, Some(Alphabet::Digits)).ok();
    let id = id.integer()?;
    let Some(puzzle) = grid(puzzle) else {
        return Ok(DisguiseKeys { id, puzzle: None, solution: None });
    };
    let right = |value: ValueRef| grid(value).filter(|it| sudoku::check(&puzzle, it).is_ok());
    let solved = |budget: &Budget| -> Result<_> {
        let mut solution = right(known);
        if solution.is_none() && known != ValueRef::Null {
            solution = stored(id)?.iter().find_map(|row| right(row.at(0)));
        }
        if solution.is_some() {
            return Ok(solution);
        }
        let unknown = |stop| Error::from(stop).within(format!("sudoku {id} needs `solve` first"));
        Ok(sudoku::solve(&puzzle, 2, &budget.at_most(CHECK_TIMEOUT)).map_err(unknown)?.solution)
    };
    let solution = solutions.map(solved).transpose()?.flatten();
    let solution = solution.as_ref().map(solution_signature);
    Ok(DisguiseKeys { id, puzzle: Some(least_key(&puzzle)), solution })
}
