//! Sudoku's own calls, on strings and on NumPy arrays.

use numpy::{PyReadonlyArray2, PyReadwriteArray1, PyReadwriteArray2, PyUntypedArrayMethods};
use puzzledb::engine::sudoku::rating::{self, RateError};
use puzzledb::engine::sudoku::{
    self as engine, Alphabet, Answer, Disguise, Grade, Grid, Order, ParseError,
};
use puzzledb::engine::{Budget, Rng, Stop};
use puzzledb::text::counted;
use puzzledb::{Error, Result, fresh_seed, sudoku};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use crate::arguments::Arguments;
use crate::cells::CellSink;
use crate::error::exception;
use crate::running::{Running, run, task_size, thread_count};

/// So many 9x9 puzzles keep a vector's lanes full, and still fit in a core's own cache.
const SOLVED_TOGETHER: usize = 1024;

/// A large grid whose symbols fit several alphabets is read as the views write it.
fn grid(text: &str) -> Result<Grid> {
    match Grid::parse(text, None) {
        Err(ParseError::Ambiguous) => Grid::parse(text, Some(Alphabet::Digits)),
        parsed => parsed,
    }
    .map_err(Error::input)
}

/// A batch of strings, and how to work through it.
struct Batch<'a> {
    texts: &'a [PyBackedStr],
    running: &'a Running,
    threads: usize,
}

impl<'a> Batch<'a> {
    fn new(texts: &'a [PyBackedStr], arguments: &Arguments, running: &'a Running) -> Result<Self> {
        Ok(Self { texts, running, threads: thread_count(arguments.count("threads")?) })
    }

    /// What `work` makes of its grids, which it is given at most `most` at a time, with the first's place.
    fn map<T: Send>(
        &self,
        stage: &str,
        most: usize,
        work: impl Fn(usize, &[Grid]) -> Vec<T> + Sync,
    ) -> Result<Vec<T>> {
        let parse = |(at, text): (usize, &PyBackedStr)| match grid(text) {
            Err(fault) if self.texts.len() > 1 => {
                Err(Error::input(format!("puzzles[{at}]: {fault}")))
            }
            parsed => parsed,
        };
        self.running.map(stage, self.threads, (self.texts, most), |first, texts| {
            Ok(work(first, &(first..).zip(texts).map(parse).collect::<Result<Vec<_>>>()?))
        })
    }
}

/// What one puzzle may use.
fn budget(arguments: &Arguments, running: &Running) -> Result<Budget> {
    Ok(arguments.timeout()?.into_iter().fold(running.monitor.budget(), Budget::with_timeout))
}

fn limit(arguments: &Arguments) -> Result<u64> {
    Ok(arguments.count("max_solutions")?.unwrap_or(2).max(2) as u64)
}

/// A solution, the count, whether that is exact, and the grade. There is no count if time ran out.
#[derive(IntoPyObject)]
pub struct Found(Option<String>, Option<u64>, bool, Option<&'static str>);

fn found(answer: Result<Answer, Stop>) -> Found {
    answer.map_or(Found(None, None, false, None), |answer| {
        let solution = answer.solution.as_ref().map(Grid::to_string);
        Found(solution, Some(answer.count), answer.count_is_exact, answer.grade.map(Grade::name))
    })
}

/// For a grid up to 9x9, which is over too soon to be worth a thread.
#[pyfunction]
pub fn sudoku_solve_one(puzzle: &str) -> PyResult<Found> {
    Ok(found(engine::solve(&grid(puzzle).map_err(exception)?, 2, &Budget::default())))
}

#[pyfunction]
pub fn sudoku_solve_texts(
    puzzles: Vec<PyBackedStr>,
    arguments: Arguments,
    listener: &Bound<PyAny>,
) -> PyResult<Vec<Found>> {
    run(listener, |running| {
        let (limit, budget) = (limit(&arguments)?, budget(&arguments, running)?);
        let are_large = puzzles.first().is_some_and(|text| text.len() >= 256);
        let most = if are_large { 1 } else { SOLVED_TOGETHER };
        Batch::new(&puzzles, &arguments, running)?.map("solving", most, |_, grids| {
            engine::solve_batch(grids, limit, &budget).into_iter().map(found).collect()
        })
    })
}

// The facts about a puzzle of an array, as `sudoku.py` numbers them too: its grade, plus this bit.
const EXACT: u8 = 4;

/// Fills in the other arrays, which are zero and as long as `puzzles`. A count is -1 if time ran out.
#[pyfunction]
pub fn sudoku_solve_cells(
    puzzles: PyReadonlyArray2<u8>,
    mut solutions: PyReadwriteArray2<u8>,
    mut counts: PyReadwriteArray1<i64>,
    mut facts: PyReadwriteArray1<u8>,
    arguments: Arguments,
    listener: &Bound<PyAny>,
) -> PyResult<()> {
    let (width, puzzles) = (puzzles.shape()[1].max(1), puzzles.as_slice()?);
    let (solutions, counts, facts) =
        (solutions.as_slice_mut()?, counts.as_slice_mut()?, facts.as_slice_mut()?);
    run(listener, |running| {
        let (limit, budget) = (limit(&arguments)?, budget(&arguments, running)?);
        let (threads, total) = (thread_count(arguments.count("threads")?), counts.len());
        let most = if width > Order::CLASSIC.cells() { 1 } else { SOLVED_TOGETHER };
        let size = task_size(total, threads, most);
        let grids = puzzles.chunks(size * width).zip(solutions.chunks_mut(size * width));
        let tasks = grids.zip(counts.chunks_mut(size).zip(facts.chunks_mut(size))).enumerate();
        running.spread(("solving", total), threads, tasks, |(number, task)| {
            let ((puzzles, solutions), (counts, facts)) = task;
            let grids = grids_of(puzzles, width, number * size)?;
            for (at, answer) in engine::solve_batch(&grids, limit, &budget).iter().enumerate() {
                let Ok(answer) = answer else {
                    counts[at] = -1;
                    continue;
                };
                if let Some(solution) = &answer.solution {
                    solutions[at * width..][..width].copy_from_slice(solution.cells());
                }
                let grade = answer.grade.map_or(0, |grade| 1 + grade as u8);
                counts[at] = answer.count as i64;
                facts[at] = grade | if answer.count_is_exact { EXACT } else { 0 };
            }
            Ok(grids.len())
        })
    })
}

/// The rows of part of an array, which starts at its row `first`.
fn grids_of(cells: &[u8], width: usize, first: usize) -> Result<Vec<Grid>> {
    let mut grids = Vec::with_capacity(cells.len() / width);
    for (at, cells) in (first..).zip(cells.chunks(width)) {
        let Some(grid) = Grid::from_cells(cells) else {
            let (found, side) = (cells.iter().max().unwrap_or(&0), width.isqrt());
            return Err(Error::input(format!(
                "puzzles[{at}]: found {found}, expected 0 to {side}"
            )));
        };
        grids.push(grid);
    }
    Ok(grids)
}

/// The fields of Python's `Difficulty`.
#[derive(IntoPyObject)]
pub struct Rated(f64, f64, f64, &'static str, &'static str);

#[pyfunction]
pub fn sudoku_rate(
    puzzles: Vec<PyBackedStr>,
    arguments: Arguments,
    listener: &Bound<PyAny>,
) -> PyResult<Vec<Option<Rated>>> {
    run(listener, |running| {
        let budget = budget(&arguments, running)?;
        let all = Batch::new(&puzzles, &arguments, running)?.map("rating", 16, |_, grids| {
            grids.iter().map(|grid| rating::rate(grid, &budget.restarted())).collect()
        })?;
        let stopped = all.iter().filter(|it| matches!(it, Err(RateError::Stopped(_)))).count();
        if stopped > 0 {
            let puzzles = counted(stopped, "puzzle");
            running.note(format!("the budget ran out on {puzzles}, left unrated"));
        }
        let fields = |it: rating::Difficulty| {
            let [rating, pearl, diamond] = [it.rating, it.pearl, it.diamond].map(f64::from);
            Rated(rating, pearl, diamond, it.technique.name(), it.level().name())
        };
        Ok(all.into_iter().map(|rated| rated.ok().map(fields)).collect())
    })
}

#[pyfunction]
pub fn sudoku_canonical(
    puzzles: Vec<PyBackedStr>,
    arguments: Arguments,
    listener: &Bound<PyAny>,
) -> PyResult<Vec<Option<String>>> {
    run(listener, |running| {
        Batch::new(&puzzles, &arguments, running)?.map("canonicalizing", 64, |_, grids| {
            grids.iter().map(|grid| engine::canonical(grid).map(|form| form.to_string())).collect()
        })
    })
}

/// Each grid in a disguise that depends only on the seed, its place and its size.
#[pyfunction]
pub fn sudoku_disguise(
    puzzles: Vec<PyBackedStr>,
    arguments: Arguments,
    listener: &Bound<PyAny>,
) -> PyResult<Vec<String>> {
    run(listener, |running| {
        let seed = arguments.optional("seed")?.unwrap_or_else(fresh_seed);
        let disguised = |(at, grid): (usize, &Grid)| {
            Disguise::random(grid.order(), &mut Rng::new(seed, at as u64)).of(grid).to_string()
        };
        Batch::new(&puzzles, &arguments, running)?
            .map("disguising", 1024, |first, grids| (first..).zip(grids).map(disguised).collect())
    })
}

/// Gives the listener the steps as rows.
#[pyfunction]
pub fn sudoku_explain(puzzle: &str, arguments: Arguments, listener: &Bound<PyAny>) -> PyResult<()> {
    run(listener, |running| {
        sudoku::explain(&grid(puzzle)?, &budget(&arguments, running)?, &mut CellSink::new(running))
            .map(drop)
    })
}

/// The step of this number, from 1, as text and as SVG.
#[pyfunction]
pub fn sudoku_step_picture(
    puzzle: &str,
    step: usize,
    listener: &Bound<PyAny>,
) -> PyResult<(String, String)> {
    run(listener, |running| {
        let mut steps = sudoku::steps(&grid(puzzle)?, &running.monitor.budget())?;
        let step = steps
            .nth(step.wrapping_sub(1))
            .ok_or_else(|| Error::usage("there is no such step"))??;
        Ok((sudoku::step_drawing(&step, puzzledb::Ink::Plain), sudoku::step_picture(&step)))
    })
}

/// The next hint, as JSON.
#[pyfunction]
pub fn sudoku_hint(
    puzzle: &str,
    position: &str,
    arguments: Arguments,
    listener: &Bound<PyAny>,
) -> PyResult<String> {
    run(listener, |running| {
        let mut hints =
            sudoku::hints_from(&grid(puzzle)?, &grid(position)?, &budget(&arguments, running)?)?;
        serde_json::to_string(&hints.next().transpose()?).map_err(Error::input)
    })
}

#[pyfunction]
pub fn sudoku_solutions(
    puzzle: &str,
    arguments: Arguments,
    listener: &Bound<PyAny>,
) -> PyResult<Vec<String>> {
    run(listener, |running| {
        let (limit, mut all) = (arguments.count("limit")?.unwrap_or(usize::MAX) as u64, Vec::new());
        let keep = |solution: Grid| {
            all.push(solution.to_string());
            Ok(())
        };
        sudoku::solutions(&grid(puzzle)?, limit, arguments.timeout()?, &running.monitor, keep)?;
        Ok(all)
    })
}
