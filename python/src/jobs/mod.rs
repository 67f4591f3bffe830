//! The jobs of `Database`. Each opens the file, does its work and closes it.
//!
//! They are called only in a helper process, so that no other copy of SQLite shares their locks.

mod judging;
mod loading;
mod pages;
mod queries;
mod sets;
mod solving;

use std::ops::Deref;
use std::path::PathBuf;

use puzzledb::{Access, Database, Error, Result};
use pyo3::prelude::*;
use serde_json::Value as Json;

use crate::arguments::Arguments;
use crate::running::{Running, run};

/// One call of a job. It dereferences to its arguments.
struct Call<'a> {
    arguments: &'a Arguments,
    running: &'a Running,
}

impl Deref for Call<'_> {
    type Target = Arguments;

    fn deref(&self) -> &Arguments {
        self.arguments
    }
}

impl Call<'_> {
    fn path(&self) -> Result<PathBuf> {
        self.needed("database")
    }

    fn read(&self) -> Result<Database> {
        let access = if self.or_default("read_only")? { Access::Inspect } else { Access::Read };
        self.open(access)
    }

    fn write(&self) -> Result<Database> {
        if self.or_default("read_only")? {
            return Err(Error::usage(
                "this job changes the database, which was opened with `read_only=True`",
            ));
        }
        self.open(Access::Update)
    }

    /// The same as one or the other.
    fn write_if(&self, changes: bool) -> Result<Database> {
        if changes { self.write() } else { self.read() }
    }

    fn open(&self, access: Access) -> Result<Database> {
        Database::open_with(self.path()?, access, &self.running.monitor)
    }
}

fn json(value: impl serde::Serialize) -> Result<Json> {
    serde_json::to_value(value).map_err(Error::input)
}

fn open(call: &Call) -> Result<Json> {
    let is_missing = !call.or_default("read_only")?
        && std::fs::metadata(call.path()?).map_or(true, |file| file.len() == 0);
    if is_missing { call.open(Access::Write) } else { call.read() }.map(|_| Json::Null)
}

/// Runs the job of this name, and returns its result as JSON. Rows go to the listener.
#[pyfunction]
pub fn job(name: &str, arguments: Arguments, listener: &Bound<PyAny>) -> PyResult<String> {
    let job: fn(&Call) -> Result<Json> = match name {
        "open" => open,
        "import" => loading::import,
        "generate" => loading::generate,
        "demo" => loading::demo,
        "import_table" => loading::import_table,
        "tables" => loading::tables,
        "remove_table" => loading::remove_table,
        "import_lexicon" => loading::import_lexicon,
        "lexicons" => loading::lexicons,
        "remove_lexicon" => loading::remove_lexicon,
        "solve" => solving::solve,
        "rate" => solving::rate,
        "canonicalize" => solving::canonicalize,
        "best_boards" => solving::best_boards,
        "shard" => solving::shard,
        "merge" => solving::merge,
        "sql" => queries::sql,
        "query" => queries::query,
        "queries" => queries::queries,
        "save_query" => queries::save_query,
        "forget_query" => queries::forget_query,
        "compare" => queries::compare,
        "export" => queries::export,
        "tasks" => queries::tasks,
        "dataset" => sets::dataset,
        "check" => judging::check,
        "check_answers" => judging::check_answers,
        "check_again" => judging::check_again,
        "verify" => judging::verify,
        "sets" => sets::sets,
        "count" => sets::count,
        "recipe" => sets::recipe,
        "rename" => sets::rename,
        "remove" => sets::remove,
        "subset" => sets::subset,
        "split" => sets::split,
        "augment" => sets::augment,
        "show" => pages::show,
        "report" => pages::report,
        "book" => pages::book,
        "worksheet" => pages::worksheet,
        _ => |_| Err(Error::usage("there is no such job")),
    };
    run(listener, |running| job(&Call { arguments: &arguments, running }).map(|it| it.to_string()))
}
