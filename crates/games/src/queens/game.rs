//! N-Queens as a game.

use std::sync::Arc;

use puzzledb_engine::queens::{self, GenerateError, Position, Promise};

use super::puzzle::{Answer, DEFAULT_SIZE};
use super::search::{LARGEST, Search, usual_placed, usual_size};
use super::solver::MethodName;
use crate::game::{Game, Generator, Level, parse_level, request_at, too_rare};
use crate::model::{Error, OPTION, Result, Rows, Syntax, bail, options};

pub struct Queens;

/// A level is given up after so many positions.
const TRIES: usize = 2000;

options! {
    pub struct GenerateOptions {
        /// The size of the board
        n: Option<usize> = Syntax::number("N", 1..=Position::MAX_SIZE).otherwise(DEFAULT_SIZE),
        /// Queens already on the board
        placed: Option<usize> = Syntax::number("K", 0..=Position::MAX_SIZE).otherwise("a quarter of N; half if easy"),
        /// Make each puzzle have exactly one solution
        unique: bool = Syntax::switch(),
        /// Drop the queens at random, so a puzzle may have no solution
        random: bool = Syntax::switch(),
        /// By the guesses that a search takes: easy, medium, hard, expert or extreme. It brings its own size
        level: Option<Level> = Syntax::value("LEVEL", parse_level),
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

    fn generator(options: GenerateOptions, _: &Arc<()>) -> Result<Generator<Position>> {
        let level = options.level;
        let size = options.n.unwrap_or(level.map_or(DEFAULT_SIZE, usual_size));
        let placed = options.placed.unwrap_or(usual_placed(level, size));
        if level.is_some() && size > LARGEST {
            bail!(Usage, "{OPTION}level is for boards up to {LARGEST}; give a smaller {OPTION}n");
        }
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
        Ok(Generator::each(request_at(request, level), move |rng, _, budget| {
            let mut draw = || match queens::generate(size, placed, promise, rng, budget) {
                Ok(position) => Ok(position),
                Err(GenerateError::Stopped(stop)) => Err(stop.into()),
                Err(fault) => Err(Error::input(fault)),
            };
            let Some(level) = level else { return Ok((None, draw()?)) };
            for _ in 0..TRIES {
                let position = draw()?;
                if Search::of(&position).is_some_and(|it| it.is_finished() && it.level() == level) {
                    return Ok((None, position));
                }
            }
            Err(too_rare(level, TRIES, "n"))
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
