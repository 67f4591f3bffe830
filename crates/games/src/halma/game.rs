//! Halma as a game.

use std::cmp::Reverse;
use std::sync::Arc;

use puzzledb_engine::halma::{self, CASES, Jumps, Position};
use serde_json::json;

use super::level::{draw, usual_case};
use super::puzzle::{Answer, parse_side};
use super::solver::{HalmaSolver, MethodName, SolveOptions};
use crate::game::{Game, Generator, Level, parse_level, request_at};
use crate::model::{Error, OPTION, Result, Syntax, bail, fault, options};

pub struct Halma;

const SIDE: usize = 6;
const PAWNS: usize = 10;

options! {
    pub struct GenerateOptions {
        /// Make the paper's eight cases from this first term
        u0: Option<u64> = Syntax::number("U", 0..=u64::MAX),
        /// The side of the board
        size: Option<usize> = Syntax::value("N", parse_side).otherwise(SIDE),
        /// The number of pawns
        pawns: Option<usize> = Syntax::number("P", 1..=Position::MAX_SIZE.pow(2)).otherwise(PAWNS),
        /// `short` or `long`
        jumps: Option<Jumps> =
            Syntax::value("RULE", str::parse::<Jumps>).otherwise(format!("short; both for {OPTION}u0")),
        /// By the fewest moves: easy, medium, hard, expert or extreme. It brings its own size and pawns
        level: Option<Level> = Syntax::value("LEVEL", parse_level),
    }
}

impl Game for Halma {
    const NAME: &'static str = "halma";

    type Puzzle = Position;
    type Answer = Answer;
    type Shared = ();
    type MethodName = MethodName;
    type SolveOptions = SolveOptions;
    type Solver = HalmaSolver;
    type GenerateOptions = GenerateOptions;
    type Cost = (u32, usize, Reverse<usize>);

    fn solver(method: MethodName, options: SolveOptions, _: &Arc<()>) -> Result<HalmaSolver> {
        Ok(HalmaSolver::new(method, options))
    }

    fn recorded_options(solver: &HalmaSolver) -> serde_json::Value {
        match solver.method {
            MethodName::Beam | MethodName::D => json!({ "width": solver.width }),
            _ => json!({}),
        }
    }

    fn generator(options: GenerateOptions, _: &Arc<()>) -> Result<Generator<Position>> {
        let GenerateOptions { u0, size, pawns: count, jumps, level } = options;
        if u0.is_some() && level.is_some() {
            bail!(Usage, "{OPTION}u0 fixes the positions; leave out {OPTION}level");
        }
        let usual = level.map_or((SIDE, PAWNS), usual_case);
        let case = (size.unwrap_or(usual.0), count.unwrap_or(usual.1));
        Position::has_room(case.0, case.1)
            .map_err(|fault| fault!(Usage, "{OPTION}pawns: {fault}"))?;
        let Some(u0) = u0 else {
            let jumps = jumps.unwrap_or(Jumps::Short);
            let (size, count) = case;
            let request = request_at(format!("{size} {count} {jumps}"), level);
            return Ok(Generator::each(request, move |rng, _, budget| match level {
                Some(level) => Ok((None, draw(case, jumps, level, rng, budget)?)),
                None => Ok((None, halma::scatter(rng, size, count, jumps).map_err(Error::input)?)),
            }));
        };
        let (mut set, mut cases) = (format!("halma-u{u0}"), CASES.to_vec());
        if size.or(count).is_some() {
            (set, cases) = (format!("{set}-n{}-p{}", case.0, case.1), vec![case]);
        }
        set.extend(jumps.map(|jumps| format!("-{jumps}")));
        let mut puzzles = Vec::new();
        for (size, count) in cases {
            for jumps in jumps.map_or(vec![Jumps::Short, Jumps::Long], |only| vec![only]) {
                let position = halma::start(u0, size, count, jumps).map_err(Error::input)?;
                puzzles.push((Some(format!("u{u0}-n{size}-p{count}-{jumps}")), position));
            }
        }
        let fixed = Some((set.clone(), puzzles.len() as u64));
        let each = Generator::each(set, move |_, index, _| Ok(puzzles[index as usize].clone()));
        Ok(Generator { fixed, ..each })
    }

    /// A game that gets nearer to tidy wins, then a shorter one, then a better bound.
    fn cost(_position: Option<&Position>, answer: &Answer) -> Self::Cost {
        let (left, moves) =
            answer.dissatisfaction.zip(answer.moves).unwrap_or((u32::MAX, usize::MAX));
        (left, moves, Reverse(answer.lower_bound.unwrap_or(0)))
    }
}
