//! Solves and counts, and then works out the level of a puzzle that has one solution.

use puzzledb_engine::Budget;
use puzzledb_engine::variant::{self, Grid, human};

use super::puzzle::{Answer, Puzzle};
use crate::game::Solver;
use crate::model::{Outcome, Result, Status, Syntax, bail, choice, options};
use crate::sudoku::Count;

choice! {
    pub enum MethodName {
        Exact = "exact",
    }
}

options! {
    pub struct SolveOptions {
        /// Count solutions up to this many, and to 2 at least
        max_solutions: u64 = Syntax::number("N", 1..=i64::MAX as u64).or(2),
    }
}

pub struct VariantSolver {
    pub(super) max_solutions: u64,
}

impl VariantSolver {
    pub(super) fn new(SolveOptions { max_solutions }: SolveOptions) -> Self {
        Self { max_solutions: Count::limit(max_solutions) }
    }
}

impl Solver for VariantSolver {
    type Puzzle = Puzzle;
    type Answer = Answer;

    fn solve(&self, puzzle: &Puzzle, budget: &Budget) -> Outcome<Answer> {
        let found = match variant::solve(puzzle, self.max_solutions, budget) {
            Ok(found) => found,
            Err(stop) => return Outcome::stopped(stop),
        };
        let count = Count::found(found.count, found.count_is_exact);
        let only = found.solution.as_ref().filter(|_| count == Count::ONE);
        let level = only.map(|solution| human::level(puzzle, solution, budget));
        let status = if found.solution.is_some() { Status::Solved } else { Status::Unsolvable };
        let answer = Answer {
            solution: found.solution,
            count: count.number,
            count_is_exact: count.is_exact,
            level: level.and_then(Result::ok),
        };
        let cut = found.cut_short.or(level.and_then(Result::err));
        cut.into_iter().fold(Outcome::new(status, answer), Outcome::cut_by)
    }
}

/// The solution of a puzzle. It fails unless there is exactly one.
pub(super) fn only_solution(puzzle: &Puzzle, budget: &Budget) -> Result<Grid> {
    let found = variant::solve(puzzle, 2, budget)?;
    found.cut_short.map_or(Ok(()), Err)?;
    match found.solution {
        Some(solution) if found.count == 1 => Ok(solution),
        Some(_) => bail!("the puzzle has several solutions, so no reasoning leads to one"),
        None => bail!("the puzzle has no solution"),
    }
}
