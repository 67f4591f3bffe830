//! Runs the engine's methods, and turns what they find into outcomes.

use std::time::Duration;

use puzzledb_engine::sudoku::{self, Grid, Order, Walk, explore, singles};
use puzzledb_engine::{Budget, Stop};

use super::count::Count;
use super::puzzle::{Answer, Puzzle};
use crate::game::Solver;
use crate::model::{Outcome, Result, Status, Syntax, choice, counted, options};

/// The most solutions of one puzzle that are stored. The rest are only counted.
pub(super) const MAX_LISTED: u64 = 10_000;

/// The solutions to look for at one go, which keeps the lanes full and a go short.
const SOLUTIONS_A_GO: u64 = 4096;

/// How long past the timeout the solutions that were counted may still be listed.
const LISTING_GRACE: Duration = Duration::from_millis(100);

choice! {
    pub enum MethodName {
        Exact = "exact",
        Singles = "singles",
        Dfs = "dfs",
        Bfs = "bfs",
    }
}

options! {
    pub struct SolveOptions {
        /// Count solutions up to this many, and to 2 at least
        max_solutions: u64 = Syntax::number("N", 1..=i64::MAX as u64).or(2).only(MethodName::Exact),
    }
}

pub enum SudokuSolver {
    Exact { max_solutions: u64 },
    Singles,
    Tree(Walk),
}

impl SudokuSolver {
    pub(super) fn new(method: MethodName, SolveOptions { max_solutions }: SolveOptions) -> Self {
        match method {
            MethodName::Exact => Self::Exact { max_solutions: Count::limit(max_solutions) },
            MethodName::Singles => Self::Singles,
            MethodName::Dfs => Self::Tree(Walk::DepthFirst),
            MethodName::Bfs => Self::Tree(Walk::BreadthFirst),
        }
    }
}

impl Solver for SudokuSolver {
    type Puzzle = Puzzle;
    type Answer = Answer;

    fn least_batch(&self) -> usize {
        192
    }

    fn solve(&self, puzzle: &Puzzle, budget: &Budget) -> Outcome<Answer> {
        let grid = &puzzle.grid;
        let mut outcome = match *self {
            Self::Exact { max_solutions } => {
                let mut outcome = outcome(sudoku::solve(grid, max_solutions, budget));
                list_others(grid, &mut outcome, || budget.extended(LISTING_GRACE));
                outcome
            }
            Self::Singles => by_singles(grid),
            Self::Tree(walk) => {
                let mut all = Vec::new();
                let (found, states) =
                    explore(grid, walk, 2, budget, |solution| all.push(solution.clone()));
                let mut outcome = outcome(found);
                outcome.answer.others = all.into_iter().skip(1).collect();
                outcome.answer.states = Some(states);
                outcome
            }
        };
        judge(puzzle, &mut outcome);
        outcome
    }

    /// Solves the 9x9 puzzles at the front side by side, and any other on its own.
    fn solve_front(
        &self,
        puzzles: &[Puzzle],
        budget: &Budget,
        outcomes: &mut Vec<Outcome<Answer>>,
    ) {
        let is_classic = |puzzle: &&Puzzle| puzzle.grid.order() == Order::CLASSIC;
        match *self {
            Self::Exact { max_solutions } if is_classic(&&puzzles[0]) => {
                let together = (SOLUTIONS_A_GO / max_solutions).max(32) as usize;
                let grids =
                    puzzles.iter().take(together).take_while(is_classic).map(|puzzle| &puzzle.grid);
                let (found, first) =
                    (sudoku::solve_batch(grids, max_solutions, budget), outcomes.len());
                outcomes.extend(found.into_iter().map(outcome));
                for (puzzle, outcome) in puzzles.iter().zip(&mut outcomes[first..]) {
                    list_others(&puzzle.grid, outcome, || budget.restarted());
                    judge(puzzle, outcome);
                }
            }
            _ => outcomes.push(self.solve(&puzzles[0], budget)),
        }
    }
}

#[inline]
fn outcome(found: Result<sudoku::Answer, Stop>) -> Outcome<Answer> {
    let found = match found {
        Ok(found) => found,
        Err(stop) => return Outcome::stopped(stop),
    };
    let status = if found.solution.is_some() { Status::Solved } else { Status::Unsolvable };
    let count = Count::found(found.count, found.count_is_exact);
    let answer = Answer {
        solution: found.solution,
        count: count.number,
        count_is_exact: count.is_exact,
        grade: found.grade,
        ..Answer::default()
    };
    let outcome = Outcome::new(status, answer);
    if let Some(stop) = found.cut_short { outcome.cut_by(stop) } else { outcome }
}

/// Adds the other solutions, if there are several.
fn list_others(grid: &Grid, outcome: &mut Outcome<Answer>, budget: impl FnOnce() -> Budget) {
    let Answer { solution, count: Some(count @ 2..), count_is_exact, others, .. } =
        &mut outcome.answer
    else {
        return;
    };
    let (count, wanted) = (*count, MAX_LISTED.min(*count));
    let ended = sudoku::solutions(grid, wanted, &budget(), |other| others.push(other));
    others.retain(|other| Some(other) != solution.as_ref());
    others.truncate(wanted as usize - 1);
    match ended {
        Err(stop) => {
            *count_is_exact = Some(false);
            *outcome = std::mem::replace(outcome, Outcome::stopped(stop)).cut_by(stop);
        }
        Ok(_) if count > wanted && outcome.cut.is_none() => {
            let why = format!("{wanted} solutions are stored; `sudoku solutions` lists them all");
            outcome.detail = Some(why.into());
        }
        Ok(_) => {}
    }
}

fn by_singles(grid: &Grid) -> Outcome<Answer> {
    let found = singles(grid);
    let answer = Answer { states: Some(found.states), ..Answer::default() };
    match found.grid {
        Some(left) if found.grade.is_none() => {
            let blanks = counted(left.cells().len() - left.clues(), "blank cell");
            Outcome::new(Status::Stuck, answer)
                .because(format!("no single among the {blanks} left"))
        }
        solution => {
            let status = if solution.is_some() { Status::Solved } else { Status::Unsolvable };
            let (count, count_is_exact) = (Some(solution.is_some().into()), Some(true));
            Outcome::new(
                status,
                Answer { solution, count, count_is_exact, grade: found.grade, ..answer },
            )
        }
    }
}

/// Adds whether the imported solution is right, and which givens clash if some do.
fn judge(Puzzle { grid, given, .. }: &Puzzle, outcome: &mut Outcome<Answer>) {
    let is_right = |given| {
        Some(given) == outcome.answer.solution.as_ref() || sudoku::check(grid, given).is_ok()
    };
    outcome.answer.given_ok = given.as_ref().map(is_right);
    if outcome.status == Status::Unsolvable
        && let Some((house, digit)) = sudoku::clash(grid)
    {
        outcome.detail = Some(format!("{house} holds {digit} twice").into());
    }
}
