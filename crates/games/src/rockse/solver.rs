//! Runs the engine's methods, and turns what they find into outcomes.

use puzzledb_engine::rockse::{self, Solution};
use puzzledb_engine::{Budget, Stop};

use super::puzzle::{Answer, Puzzle};
use crate::game::Solver;
use crate::model::{Outcome, Status, Syntax, choice, options};

choice! {
    pub enum MethodName {
        Exact = "exact",
        Dp = "dp",
        Exhaustive = "exhaustive",
        Greedy = "greedy",
    }
}

const GREEDY_HORIZON: usize = 2;

options! {
    pub struct SolveOptions {
        /// Jumps to look ahead
        horizon: Option<usize> = Syntax::number("K", 1..=u32::MAX as usize).by_method(&[
            (MethodName::Exhaustive, &"the longest path"),
            (MethodName::Greedy, &GREEDY_HORIZON),
        ]),
    }
}

pub enum RockseSolver {
    Exact,
    Dp,
    /// `None` is each grid's longest path.
    Exhaustive(Option<usize>),
    Greedy(usize),
}

impl RockseSolver {
    pub(super) fn new(method: MethodName, SolveOptions { horizon }: SolveOptions) -> Self {
        match method {
            MethodName::Exact => Self::Exact,
            MethodName::Dp => Self::Dp,
            MethodName::Exhaustive => Self::Exhaustive(horizon),
            MethodName::Greedy => Self::Greedy(horizon.unwrap_or(GREEDY_HORIZON)),
        }
    }
}

impl Solver for RockseSolver {
    type Puzzle = Puzzle;
    type Answer = Answer;

    fn bytes(&self, puzzle: &Puzzle) -> usize {
        puzzle.grid.bytes()
    }

    fn solve(&self, Puzzle { grid, .. }: &Puzzle, budget: &Budget) -> Outcome<Answer> {
        let Ok(budget) = &budget.less(grid.bytes()) else { return Outcome::stopped(Stop::Memory) };
        let mut count = None;
        let solution = match *self {
            Self::Exact => {
                let solution;
                (solution, count) = rockse::exact_with_count(grid, budget);
                solution
            }
            Self::Dp => rockse::dp(grid, budget),
            Self::Exhaustive(horizon) => {
                rockse::exhaustive(grid, horizon.unwrap_or(usize::MAX), budget)
            }
            Self::Greedy(horizon) => rockse::greedy(grid, horizon, budget),
        };
        match solution {
            Solution::Optimal(path) => {
                let weight = Some(path.weight);
                let (optimal_paths, count_is_exact) =
                    count.map(|it| (it.number, it.is_exact)).unzip();
                let answer = Answer::new(Some(path), weight);
                Outcome::new(Status::Solved, Answer { optimal_paths, count_is_exact, ..answer })
            }
            Solution::Found(path) => Outcome::new(Status::BestFound, Answer::new(Some(path), None)),
            Solution::Unsolvable => Outcome::new(Status::Unsolvable, Answer::default()),
            Solution::Stuck(path) => {
                let (i, j) = path.cells[path.cells.len() - 1];
                Outcome::new(Status::Stuck, Answer::new(Some(path), None))
                    .because(format!("stopped at ({i},{j})"))
            }
            Solution::Unsupported(reason) => Outcome::unsupported(reason),
            Solution::Stopped { stop: Stop::Memory, .. } if matches!(self, Self::Dp) => {
                Outcome::stopped(Stop::Memory).because(format!(
                    "a table of 2^{} layers does not fit in memory; use `exact`",
                    grid.bonus().len()
                ))
            }
            Solution::Stopped { stop, best, lower_bound, .. } => {
                let status = if best.is_some() { Status::BestFound } else { Status::OutOfBudget };
                Outcome::new(status, Answer::new(best, lower_bound)).cut_by(stop)
            }
        }
    }
}
