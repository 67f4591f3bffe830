//! Sudoku as a game.

use std::cmp::Reverse;

use serde_json::json;

use super::puzzle::{Answer, GRADES, Puzzle};
use super::solver::{MethodName, SolveOptions, SudokuSolver};
use crate::engine::Budget;
use crate::engine::sudoku::{self, GenerateError, Grade, Order, Recipe, Symmetry};
use crate::model::{Error, Game, Generator, Result, Syntax, options, parse_name, parse_number};

pub(crate) struct Sudoku;

const SYMMETRIES: [(&str, Symmetry); 5] = [
    ("none", Symmetry::None),
    ("half-turn", Symmetry::HalfTurn),
    ("quarter-turn", Symmetry::QuarterTurn),
    ("mirror", Symmetry::Mirror),
    ("diagonal", Symmetry::Diagonal),
];

fn parse_order(text: &str) -> Result<Order, String> {
    parse_number(text, &(2..=5)).map(|side| Order::new(side).expect("each of those is an order"))
}

options! {
    pub(crate) struct GenerateOptions {
        /// The side of a box, from 2 (4x4) to 5 (25x25)
        order: Order = Syntax::value("N", parse_order).or(3),
        /// easy, medium or hard
        grade: Option<Grade> = Syntax::value("GRADE", |text| parse_name(text, &GRADES)).otherwise("any"),
        /// none, half-turn, quarter-turn, mirror or diagonal
        symmetry: Symmetry = Syntax::value("NAME", |text| parse_name(text, &SYMMETRIES)).or("none"),
        /// Leave no clue that could go, with its images under the symmetry
        minimal: bool = Syntax::switch(),
    }
}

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

    fn solver(method: MethodName, options: SolveOptions, (): ()) -> Result<SudokuSolver> {
        Ok(SudokuSolver::new(method, options))
    }

    fn recorded_options(solver: &SudokuSolver) -> serde_json::Value {
        match solver {
            SudokuSolver::Exact { max_solutions } => json!({ "max_solutions": max_solutions }),
            SudokuSolver::Singles | SudokuSolver::Tree(_) => json!({}),
        }
    }

    fn generator(options: GenerateOptions) -> Result<Generator<Puzzle>> {
        let GenerateOptions { order, grade, symmetry, minimal } = options;
        let recipe = Recipe { order, grade, symmetry, minimal };
        let batch = if recipe.order <= Order::CLASSIC { 512 } else { 1 };
        let make = move |seed, numbers, budget: &Budget| match sudoku::generate(
            &recipe, seed, numbers, budget,
        ) {
            Ok(grids) => Ok(grids.into_iter().map(|grid| (None, grid.into())).collect()),
            Err(GenerateError::Stopped(stop)) => Err(stop.into()),
            Err(error) => Err(Error::input(error)),
        };
        Ok(Generator { fixed: None, batch, make: Box::new(make) })
    }

    /// An exact count wins, and then a greater one.
    fn cost(_puzzle: Option<&Puzzle>, answer: &Answer) -> Self::Cost {
        (answer.count_is_exact != Some(true), Reverse(answer.count.unwrap_or(0)))
    }
}
