//! Sudoku, from 4x4 to 25x25.

pub(crate) mod diagram;
mod draw;
pub(crate) mod explain;
pub(crate) mod forms;
mod functions;
mod game;
mod generate;
pub(crate) mod hint;
mod judge;
pub(crate) mod maths;
mod mistake;
mod play;
mod print;
mod prove;
mod puzzle;
pub(crate) mod rating;
pub(crate) mod read;
mod solver;
mod symmetry;
mod tables;
mod written;

use crate::engine::{Budget, Stop};
use crate::kinds::kind::{Kind, Measure, Sample};
use crate::model::{Chart, Error, Result, Rows};
use crate::store::{Argument, Db, Fact, Function, Scope};
pub(crate) use game::Sudoku;

impl Kind for Sudoku {
    const ABOUT: &'static str = "Fill a grid so that no row, column or box repeats a digit";
    const SAMPLE: Sample = Sample {
        set: include_str!("../../../data/sudoku.csv"),
        methods: &[("singles", &[]), ("dfs", &[]), ("bfs", &[])],
        queries: &[("sudoku-grades", &[("set", "$set")]), ("sudoku-methods", &[("set", "$set")])],
    };
    const MEASURE: Measure = Measure::Words {
        column: "grade",
        words: &["easy", "medium", "hard"],
        others: &[
            ("several solutions", "solution_count > 1"),
            ("no solution", "solution_count = 0"),
        ],
    };
    const FUNCTIONS: &'static [Function] = functions::ALL;

    fn argument(_: &Db, name: &str, value: &str, _: &[Argument]) -> Option<Result<String>> {
        let technique = (name == "technique").then(|| rating::options::parse_technique(value))?;
        Some(technique.map(|technique| technique.name().to_owned()).map_err(Error::input))
    }

    fn work_out(fact: &Fact, puzzle: &Self::Puzzle, budget: &Budget) -> Result<Rows, Stop> {
        match fact.name == tables::FORMS.name {
            true => Ok(forms::row_of(&puzzle.grid)),
            false => rating::rater::rows_of(fact, &puzzle.grid, budget),
        }
    }

    fn remark(db: &Db, id: i64, with_answer: bool) -> Result<Option<String>> {
        rating::summary::remark(db, id, with_answer)
    }

    fn charts(db: &Db, scope: &Scope) -> Result<Vec<Chart>> {
        rating::summary::charts(db, scope)
    }
}
