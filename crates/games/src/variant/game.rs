//! Variant Sudoku as a game.

use std::cmp::Reverse;
use std::sync::Arc;

use puzzledb_engine::variant::human::Level;
use puzzledb_engine::variant::{self, Family, GenerateError, Recipe, Size};
use serde_json::json;

use super::puzzle::{Answer, Puzzle};
use super::solver::{MethodName, SolveOptions, VariantSolver};
use crate::game::{Game, Generator, parse_level};
use crate::model::{self, Error, Result, Syntax, options, parse_name, quote};

pub struct Variant;

fn parse_families(text: &str) -> Result<Vec<Family>, String> {
    text.split([',', '+'])
        .map(|name| parse_name(&name.trim().to_lowercase(), &Family::NAMED))
        .collect()
}

fn parse_size(text: &str) -> Result<Size, String> {
    let side = model::parse_size(text).ok().filter(|(rows, columns)| rows == columns);
    side.and_then(|(side, _)| Size::new(side))
        .ok_or_else(|| format!("found {}, expected 4 to 16", quote(text)))
}

options! {
    pub struct GenerateOptions {
        /// Some of killer, jigsaw, diagonal, windoku, thermo, arrow, kropki, anti-knight, odd-even and greater-than, with commas
        rules: Vec<Family> = Syntax::value("LIST", parse_families).or("killer"),
        /// The side of the grid, from 4 to 16
        size: Size = Syntax::value("N", parse_size).or(9),
        /// easy, medium, hard, expert or extreme
        level: Option<Level> = Syntax::value("LEVEL", parse_level).otherwise("any up to hard"),
    }
}

impl Game for Variant {
    const NAME: &'static str = "variant";

    type Puzzle = Puzzle;
    type Answer = Answer;
    type Shared = ();
    type MethodName = MethodName;
    type SolveOptions = SolveOptions;
    type Solver = VariantSolver;
    type GenerateOptions = GenerateOptions;
    type Cost = ((bool, Reverse<u64>), bool);

    fn solver(_: MethodName, options: SolveOptions, _: &Arc<()>) -> Result<VariantSolver> {
        Ok(VariantSolver::new(options))
    }

    fn recorded_options(solver: &VariantSolver) -> serde_json::Value {
        json!({ "max_solutions": solver.max_solutions })
    }

    fn generator(
        GenerateOptions { rules, size, level }: GenerateOptions,
        _: &Arc<()>,
    ) -> Result<Generator<Puzzle>> {
        let recipe = Recipe::new(size, &rules, level).map_err(Error::usage)?;
        let named = Family::NAMED.iter().filter(|(_, family)| rules.contains(family));
        let names = Vec::from_iter(named.map(|&(name, _)| name)).join(",");
        let request = format!("{names} {size} {}", level.map_or("any", Level::name));
        Ok(Generator::each(request, move |rng, _, budget| {
            match variant::generate(&recipe, rng, budget) {
                Ok((puzzle, _)) => Ok((None, puzzle)),
                Err(GenerateError::Stopped(stop)) => Err(stop.into()),
                Err(error) => Err(Error::input(error)),
            }
        }))
    }

    /// The better count wins, and then having a level.
    fn cost(_puzzle: Option<&Puzzle>, answer: &Answer) -> Self::Cost {
        (answer.counted().cost(), answer.level.is_none())
    }
}
