//! Puzzles of any kind, with no database.

use std::collections::HashMap;

use puzzledb::engine::sudoku::Grid;
use puzzledb::{Error, Ink, Job, Kind, Mark, Puzzle, ReadOptions, Result, Screen, Source, Value};
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use pyo3::types::PyDict;

use crate::arguments::{Arguments, Flags};
use crate::cells::object;
use crate::error::exception;
use crate::running::{Running, run};

/// The columns that a drawing is wrapped to.
const WIDTH: usize = 100;

/// A puzzle as the library holds it, perhaps with its result.
#[pyclass(frozen, module = "puzzledb._native")]
pub struct Handle(Puzzle);

fn dictionary<'py>(py: Python<'py>, columns: &[(&str, Value)]) -> PyResult<Bound<'py, PyDict>> {
    let dictionary = PyDict::new(py);
    for (name, value) in columns {
        dictionary.set_item(name, object(py, value.into())?)?;
    }
    Ok(dictionary)
}

#[pymethods]
impl Handle {
    /// Its name if it has one, and its own columns.
    fn columns<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let name = self.0.name().map(|name| ("name", Value::of(name)));
        dictionary(py, &Vec::from_iter(name.into_iter().chain(self.0.columns())))
    }

    fn result<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        dictionary(py, &self.0.result())
    }

    /// It as text, and as SVG.
    fn draw(&self, py: Python<'_>, options: Flags) -> PyResult<(String, String)> {
        let draw = || {
            let flags = Kind::named(self.0.kind())?.flags_for(Job::Show, &options);
            Ok((self.0.drawing(&flags, Screen::new(Ink::Plain, WIDTH))?, self.0.picture(&flags)?))
        };
        py.detach(draw).map_err(exception)
    }
}

fn handles(puzzles: Vec<Puzzle>) -> Vec<Handle> {
    puzzles.into_iter().map(Handle).collect()
}

/// One puzzle, in any of the ways that it may be given.
#[derive(FromPyObject)]
pub enum Given {
    /// As `answer` takes it.
    Text(PyBackedStr),
    /// Its columns, as a line of JSON.
    Columns(PyBackedBytes),
    Held(Py<Handle>),
}

/// The puzzle that each of `given` is. Those that are written alike are read once.
fn each(given: &[Given], kind: &Kind, flags: Flags, running: &Running) -> Result<Vec<Puzzle>> {
    let (mut options, mut known) = (ReadOptions::default(), HashMap::<&[u8], Puzzle>::new());
    options.flags = flags;
    let is_plain_sudoku = kind.name() == "sudoku" && options.flags.is_empty();
    let mut puzzles = Vec::with_capacity(given.len());
    for (at, one) in given.iter().enumerate() {
        running.monitor.budget().check()?;
        let name =
            || if given.len() == 1 { "the puzzle".to_owned() } else { format!("puzzles[{at}]") };
        let (written, source) = match one {
            Given::Held(handle) => {
                puzzles.push(handle.get().0.clone());
                continue;
            }
            Given::Text(text) if is_plain_sudoku && let Ok(grid) = text.parse::<Grid>() => {
                puzzles.push(grid.into());
                continue;
            }
            Given::Text(text) => (text.as_bytes(), Source::text(name(), &**text)),
            Given::Columns(json) => {
                (&json[..], Source::Bytes { name: name(), bytes: json[..].into() })
            }
        };
        if !known.contains_key(written) {
            match <[_; 1]>::try_from(kind.read(&source, &options, &running.monitor)?) {
                Ok([puzzle]) => known.insert(written, puzzle),
                Err(all) => {
                    let (name, count) = (name(), all.len());
                    return Err(Error::input(format!(
                        "{name}: found {count} puzzles, expected one"
                    )));
                }
            };
        }
        puzzles.push(known[written].clone());
    }
    Ok(puzzles)
}

/// The puzzles of the file `file`.
#[pyfunction]
pub fn read(arguments: Arguments, listener: &Bound<PyAny>) -> PyResult<Vec<Handle>> {
    run(listener, |running| {
        let options = arguments.reading(arguments.flags()?)?;
        arguments.kind()?.read(&arguments.source("file")?, &options, &running.monitor).map(handles)
    })
}

/// The puzzles that are given, to be drawn.
#[pyfunction]
pub fn read_each(
    given: Vec<Given>,
    arguments: Arguments,
    listener: &Bound<PyAny>,
) -> PyResult<Vec<Handle>> {
    run(listener, |running| {
        let [reading, _] = arguments.flags_of([Job::Import, Job::Show])?;
        each(&given, arguments.kind()?, reading, running).map(handles)
    })
}

#[pyfunction]
pub fn generate(arguments: Arguments, listener: &Bound<PyAny>) -> PyResult<Vec<Handle>> {
    run(listener, |running| {
        arguments.kind()?.generate(&arguments.generating()?, &running.monitor).map(handles)
    })
}

#[pyfunction]
pub fn solve(
    given: Vec<Given>,
    arguments: Arguments,
    listener: &Bound<PyAny>,
) -> PyResult<Vec<Handle>> {
    run(listener, |running| {
        let (kind, [reading, solving]) =
            (arguments.kind()?, arguments.flags_of([Job::Import, Job::Solve])?);
        let (plan, puzzles) = (arguments.plan(solving)?, each(&given, kind, reading, running)?);
        kind.solve(&puzzles, &plan, &running.monitor).map(handles)
    })
}

/// The fields of Python's `Mark`, but its id.
#[derive(IntoPyObject)]
pub struct Marking(&'static str, String, bool, Option<f64>, Option<String>);

#[pyfunction]
pub fn check(
    given: Vec<Given>,
    answers: Vec<PyBackedStr>,
    arguments: Arguments,
    listener: &Bound<PyAny>,
) -> PyResult<Vec<Marking>> {
    run(listener, |running| {
        let (kind, [reading, solving]) =
            (arguments.kind()?, arguments.flags_of([Job::Import, Job::Solve])?);
        let (options, threads) = (arguments.checking(solving)?, arguments.count("threads")?);
        let puzzles = each(&given, kind, reading, running)?;
        let pairs: Vec<_> =
            puzzles.into_iter().zip(answers.iter().map(|answer| &**answer)).collect();
        let fields = |Mark { verdict, detail, malformed, credit, extracted, .. }| {
            Marking(verdict.name(), detail, malformed, credit, extracted)
        };
        let marks = kind.check(&pairs, &options, threads, &running.monitor)?;
        Ok(marks.into_iter().map(fields).collect())
    })
}
