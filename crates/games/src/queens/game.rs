//! N-Queens as a game.

use std::sync::Arc;

use puzzledb_engine::queens::{self, GenerateError, Position, Promise};

use super::puzzle::{Answer, DEFAULT_SIZE};
use super::solver::MethodName;
use crate::game::{Game, Generator};
use crate::model::{Error, OPTION, Result, Rows, Syntax, bail, options};

pub struct Queens;

options! {
    pub struct GenerateOptions {
        /// The size of the board
        n: usize = Syntax::number("N", 1..=Position::MAX_SIZE).or(DEFAULT_SIZE),
        /// Queens already on the board
        placed: Option<usize> = Syntax::number("K", 0..=Position::MAX_SIZE).otherwise("a quarter of N"),
        /// Make each puzzle have exactly one solution
        unique: bool = Syntax::switch(),
        /// Drop the queens at random, so a puzzle may have no solution
        random: bool = Syntax::switch(),
    }
}

impl Game for Queens {
    const NAME: &'static str = "queens";
    const PRINTED_COLUMNS: &'static [&'static str] =
        &["n", "solution_count", "solution", "fundamental_count", "solutions"];

    type Puzzle = Position;
    type Answer = Answer;
    type Shared = ();
    type MethodName = MethodName;
    type SolveOptions = ();
    type Solver = MethodName;
    type GenerateOptions = GenerateOptions;
    type Cost = (bool, bool);

    fn solver(method: MethodName, (): (), _: &Arc<()>) -> Result<MethodName> {
        Ok(method)
    }

    fn generator(options: GenerateOptions) -> Result<Generator<Position>> {
        let (size, placed) = (options.n, options.placed.unwrap_or(options.n / 4));
        if placed > size {
            bail!(Usage, "{OPTION}placed: found `{placed}`, expected a number from 0 to {size}");
        }
        let promise = match (options.unique, options.random) {
            (true, true) => {
                bail!(Usage, "{OPTION}unique and {OPTION}random exclude each other");
            }
            (true, false) => Promise::Unique,
            (false, false) if placed > 0 => Promise::Solvable,
            (false, _) => Promise::Peaceful,
        };
        let request = format!("{size} {placed} {} {}", options.unique, options.random);
        Ok(Generator::each(request, move |rng, _, budget| {
            match queens::generate(size, placed, promise, rng, budget) {
                Ok(position) => Ok((None, position)),
                Err(GenerateError::Stopped(stop)) => Err(stop.into()),
                Err(fault) => Err(Error::input(fault)),
            }
        }))
    }

    /// The best answer is the one that says most.
    fn cost(_position: Option<&Position>, answer: &Answer) -> Self::Cost {
        (answer.count.is_none(), answer.list.is_empty())
    }

    /// A list of solutions is printed whole, with commas between them.
    fn print_answer(position: &Position, answer: &Answer, row: &mut Rows) {
        let list: Vec<_> = answer.list.iter().map(|(solution, _)| solution.as_str()).collect();
        let solutions = (!list.is_empty()).then(|| list.join(", "));
        row.push(position.size()).push(answer.count).push(answer.solution.as_ref());
        row.push(answer.fundamental).push(solutions.as_ref());
    }
}
