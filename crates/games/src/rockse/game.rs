//! Rockse as a game.

use std::cmp::Reverse;
use std::sync::Arc;

use puzzledb_engine::rockse::{Jump, Recipe, notation};
use serde_json::json;

use super::level::{draw, usual_side};
use super::puzzle::{Answer, Puzzle};
use super::solver::{MethodName, RockseSolver, SolveOptions};
use crate::game::{Game, Generator, Level, parse_level, request_at};
use crate::model::{Error, Result, Syntax, options, parse_size};

pub struct Rockse;

const SIDE: usize = 10;

/// The most bonus cells of a grid, unless the user says how many.
const BONUS_CELLS: usize = 3;

options! {
    pub struct GenerateOptions {
        /// Rows and columns, as 10 or 8x12
        size: Option<(usize, usize)> = Syntax::value("N", parse_size).otherwise(SIDE),
        /// Default jumps
        jumps: Vec<Jump> = Syntax::value("JUMPS", notation::parse_jumps)
            .or(notation::write_jumps(&Recipe::square(1, 0, 1).jumps)),
        /// Cells that unlock one or two jumps
        bonus_cells: Option<usize> = Syntax::number("N", 0..=1_000_000).otherwise(BONUS_CELLS),
        /// The most rows or columns an unlocked jump spans
        reach: i64 = Syntax::number("N", 1..=100).or(2),
        /// The chance that a cell is a hole, 0 to 1
        holes: f64 = Syntax::number("CHANCE", 0.0..=1.0).or(0),
        /// By how far greedy must look ahead: easy, medium, hard, expert or extreme. It brings its own size
        level: Option<Level> = Syntax::value("LEVEL", parse_level),
    }
}

impl Game for Rockse {
    const NAME: &'static str = "rockse";

    type Puzzle = Puzzle;
    type Answer = Answer;
    type Shared = ();
    type MethodName = MethodName;
    type SolveOptions = SolveOptions;
    type Solver = RockseSolver;
    type GenerateOptions = GenerateOptions;
    type Cost = (i64, Reverse<Option<i64>>);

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
        let GenerateOptions { size, jumps, bonus_cells, reach, holes, level } = options;
        let side = level.map_or(SIDE, usual_side);
        let (rows, columns) = size.unwrap_or((side, side));
        let bonus_cells = bonus_cells.unwrap_or(rows.saturating_mul(columns).min(BONUS_CELLS));
        let pairs: String = jumps.iter().map(|(di, dj)| format!(" {di},{dj}")).collect();
        let request = format!("{rows} {columns} {bonus_cells} {reach} {holes}{pairs}");
        let recipe = Recipe { columns, holes, jumps, ..Recipe::square(rows, bonus_cells, reach) };
        Ok(Generator::each(request_at(request, level), move |rng, _, budget| {
            let grid = match level {
                Some(level) => draw(&recipe, level, rng, budget)?,
                None => recipe.grid(rng).map_err(Error::usage)?,
            };
            Ok((None, grid.into()))
        }))
    }

    fn bytes(puzzle: &Puzzle) -> usize {
        puzzle.grid.bytes()
    }

    /// A lighter path wins, and then a better bound.
    fn cost(_puzzle: Option<&Puzzle>, answer: &Answer) -> Self::Cost {
        (answer.weight.unwrap_or(i64::MAX), Reverse(answer.lower_bound))
    }
}
