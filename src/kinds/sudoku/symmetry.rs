//! Sudokus in disguise, and those that share a solution grid.

use xxhash_rust::xxh3::xxh3_64;

use super::forms::LeastForm;
use super::game::Sudoku;
use super::puzzle::{Answer, Puzzle};
use super::rating::rater::Rater;
use crate::engine::sudoku::disguise::{Disguise, signature, solution_signature};
use crate::engine::sudoku::{self, Alphabet, Grid};
use crate::engine::{Budget, Rng};
use crate::kinds::symmetric::{Deriver, Key, Likeness, Symmetric, key_of};
use crate::model::{CHECK_TIMEOUT, Error, Outcome, Result, Row, Status, ValueRef};
use crate::store::{Db, Scope};

impl Symmetric for Sudoku {
    type Disguise = Disguise;

    const INVARIANT_TABLES: &'static [&'static str] = &["sudoku_canonical"];
    /// Where two steps are as easy, the rater takes the first in the grid, and the rest may then differ.
    const VARYING_TABLE: Option<&'static str> = Some("sudoku_difficulty");

    fn derive_varying(deriver: &impl Deriver) -> Result<()> {
        deriver.derive(&Rater { keeps_steps: false })
    }

    fn disguises(puzzle: &Puzzle, rng: &mut Rng) -> impl Iterator<Item = Disguise> {
        std::iter::repeat_with(move || Disguise::random(puzzle.grid.order(), rng))
    }

    fn disguised(Puzzle { grid, given }: &Puzzle, disguise: &Disguise) -> Result<Puzzle> {
        Ok(Puzzle {
            grid: disguise.of(grid),
            given: given.as_ref().map(|given| disguise.of(given)),
        })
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

    fn prepare(deriver: &impl Deriver) -> Result<()> {
        deriver.derive(&LeastForm)
    }

    fn likenesses(db: &Db, scope: &Scope, solutions: Option<&Budget>) -> Result<Vec<Likeness>> {
        // The solution that a file gave is in the puzzle's own row, so it is the quickest to read.
        let stored = "CASE WHEN p.solution IS NULL THEN
            (SELECT solution FROM sudoku_outcome WHERE id = p.id AND is_best) END";
        let stored = if solutions.is_some() { stored } else { "NULL" };
        let from = scope.sql_joining("LEFT JOIN sudoku_canonical AS c ON c.id = p.id");
        let sql = format!(
            "SELECT p.id, p.puzzle, c.form, coalesce(p.solution, {stored}) FROM {from} ORDER BY p.id"
        );
        db.select(&sql, &scope.arguments())?.iter().map(|row| likeness(row, solutions)).collect()
    }
}

fn likeness(row: Row, solutions: Option<&Budget>) -> Result<Likeness> {
    let [id, puzzle, form, solution] = row.array();
    let grid = |value: ValueRef| Grid::parse(value.text().ok()?, Some(Alphabet::Digits)).ok();
    let id = id.integer()?;
    let Some(puzzle) = grid(puzzle) else {
        return Ok(Likeness { id, puzzle: None, solution: None });
    };
    let form = grid(form).or_else(|| sudoku::canonical(&puzzle));
    let own = form.map_or_else(|| signature(&puzzle), |form| xxh3_64(form.cells()));
    let solved = |budget: &Budget| match grid(solution) {
        Some(solution) if sudoku::check(&puzzle, &solution).is_ok() => Ok(Some(solution)),
        _ => sudoku::solve(&puzzle, 2, &budget.at_most(CHECK_TIMEOUT)).map(|found| found.solution),
    };
    let unknown = |stop| Error::from(stop).within(format!("sudoku {id} needs `solve` first"));
    let solution = solutions.map(solved).transpose().map_err(unknown)?.flatten();
    Ok(Likeness { id, puzzle: Some(own), solution: solution.as_ref().map(solution_signature) })
}
