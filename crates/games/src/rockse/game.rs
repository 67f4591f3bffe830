//! Rockse as a game.

use std::cmp::Reverse;
use std::sync::Arc;

use serde_json::json;

use super::generate::{GenerateOptions, generator};
use super::puzzle::{Answer, Puzzle};
use super::solver::{MethodName, RockseSolver, SolveOptions};
use crate::game::{Game, Generator};
use crate::model::Result;

pub struct Rockse;

impl Game for Rockse {
    const NAME: &'static str = "rockse";

    type Puzzle = Puzzle;
    type Answer = Answer;
    type Shared = ();
    type MethodName = MethodName;
    type SolveOptions = SolveOptions;
    type Solver = RockseSolver;
    type GenerateOptions = GenerateOptions;
    type Cost = (i64, Reverse<(Option<i64>, Option<bool>)>);

    fn solver(method: MethodName, options: SolveOptions, _: &Arc<()>) -> Result<RockseSolver> {
        Ok(RockseSolver::new(method, options))
    }

    fn recorded_options(solver: &RockseSolver) -> serde_json::Value {
        match solver {
            RockseSolver::Exact | RockseSolver::Dp => json!({}),
            RockseSolver::Exhaustive(horizon) => json!({ "horizon": horizon }),
            RockseSolver::Greedy(horizon) => json!({ "horizon": horizon }),
        }
    }

    fn generator(options: GenerateOptions, _: &Arc<()>) -> Result<Generator<Puzzle>> {
        generator(options)
    }

    fn bytes(puzzle: &Puzzle) -> usize {
        puzzle.grid.bytes()
    }

    /// A lighter path wins, then a better bound, and then a count of the lightest.
    fn cost(_puzzle: Option<&Puzzle>, answer: &Answer) -> Self::Cost {
        (answer.weight.unwrap_or(i64::MAX), Reverse((answer.lower_bound, answer.count_is_exact)))
    }
}
