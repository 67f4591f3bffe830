//! Sudoku as a game.

use std::cmp::Reverse;
use std::sync::Arc;

use serde_json::json;

use super::generate::{GenerateOptions, generator};
use super::puzzle::{Answer, Puzzle};
use super::solver::{MethodName, SolveOptions, SudokuSolver};
use crate::game::{Game, Generator};
use crate::model::Result;

pub struct Sudoku;

impl Game for Sudoku {
    const NAME: &'static str = "sudoku";

    type Puzzle = Puzzle;
    type Answer = Answer;
    type Shared = ();
    type MethodName = MethodName;
    type SolveOptions = SolveOptions;
    type Solver = SudokuSolver;
    type GenerateOptions = GenerateOptions;
    type Cost = (bool, Reverse<u64>);

    fn solver(method: MethodName, options: SolveOptions, _: &Arc<()>) -> Result<SudokuSolver> {
        Ok(SudokuSolver::new(method, options))
    }

    fn recorded_options(solver: &SudokuSolver) -> serde_json::Value {
        match solver {
            SudokuSolver::Exact { max_solutions } => json!({ "max_solutions": max_solutions }),
            SudokuSolver::Singles | SudokuSolver::Tree(_) => json!({}),
        }
    }

    fn generator(options: GenerateOptions, _: &Arc<()>) -> Result<Generator<Puzzle>> {
        generator(options)
    }

    fn cost(_puzzle: Option<&Puzzle>, answer: &Answer) -> Self::Cost {
        answer.counted().cost()
    }
}
