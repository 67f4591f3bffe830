//! Tasks and their rewards, with no database.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use puzzledb::{Kind, Result, Scorer, Table, Value};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyDict, PyString};

use crate::arguments::Arguments;
use crate::cells::object;
use crate::error::exception;
use crate::running::run;

/// How long rewards are worked out between looks for signals.
const TICK: Duration = Duration::from_millis(100);

#[pyfunction]
pub fn tasks<'py>(
    arguments: Arguments,
    listener: &Bound<'py, PyAny>,
) -> PyResult<Vec<Bound<'py, PyDict>>> {
    let Table { columns, rows } = run(listener, |running| {
        let (kind, options, mut table) =
            (arguments.kind()?, arguments.wording()?, Table::default());
        let puzzles = kind.generate(&arguments.generating()?, &running.monitor)?;
        kind.tasks(&puzzles, &options, &running.monitor, &mut table).map(|_| table)
    })?;
    let py = listener.py();
    let names = Vec::from_iter(columns.iter().map(|name| PyString::intern(py, name)));
    let task = |row: Vec<Value>| {
        let task = PyDict::new(py);
        names
            .iter()
            .zip(&row)
            .try_for_each(|(name, value)| task.set_item(name, object(py, value.into())?))?;
        Ok(task)
    };
    rows.into_iter().map(task).collect()
}

/// A reply, read in place unless it has half of a character.
pub struct Reply(PyBackedStr);

impl FromPyObject<'_, '_> for Reply {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let mended =
            || PyString::new(value.py(), &value.cast::<PyString>()?.to_string_lossy()).extract();
        value.extract().or_else(|_| mended()).map(Self)
    }
}

/// It works on the calling thread, since a trainer has workers of its own and a reward takes less time than
/// starting another. The lists have one length.
#[pyfunction]
pub fn reward(
    py: Python<'_>,
    replies: Vec<Reply>,
    kinds: Vec<PyBackedStr>,
    puzzles: Vec<PyBackedStr>,
    answers: Vec<Option<PyBackedStr>>,
    partial: bool,
) -> PyResult<Vec<f64>> {
    static SCORERS: LazyLock<Vec<[Scorer; 2]>> = LazyLock::new(|| {
        Kind::all().iter().map(Scorer::new).map(|it| [it.clone(), it.partial()]).collect()
    });
    let reward = |at: usize| {
        let kind = Kind::named(&kinds[at])?;
        let own = Kind::all().element_offset(kind).expect("it is one of them");
        SCORERS[own][usize::from(partial)].reward(
            &puzzles[at],
            answers[at].as_deref(),
            &replies[at].0,
        )
    };
    let mut rewards = Vec::with_capacity(replies.len());
    while rewards.len() < answers.len() {
        let work = || -> Result<()> {
            let start = Instant::now();
            for (at, answer) in answers.iter().enumerate().skip(rewards.len()) {
                rewards.push(reward(at).map_err(|fault| fault.within(format!("task {at}")))?);
                // With its answer, a reward takes little longer than reading the clock.
                if (answer.is_none() || at % 64 == 0) && start.elapsed() > TICK {
                    break;
                }
            }
            Ok(())
        };
        py.detach(work).map_err(exception)?;
        py.check_signals()?;
    }
    Ok(rewards)
}
