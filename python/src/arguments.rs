//! A call's keyword arguments, as the library's options.

use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use puzzledb::text::quote;
use puzzledb::{
    Argument, CheckOptions, Error, Existing, GenerateOptions, Job, Kind, Plan, ReadOptions, Result,
    Selection, Source, Target, TaskOptions, Value, fresh_seed,
};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyBytes, PyDict, PyFloat, PyInt, PyString};

pub type Flags = Vec<(String, String)>;

/// Keyword arguments, which any thread can read. One that is `None` counts as not given.
#[derive(FromPyObject)]
pub struct Arguments(Py<PyDict>);

#[derive(FromPyObject)]
enum GivenSource {
    Bytes(String, PyBackedBytes),
    File(PathBuf),
}

impl From<GivenSource> for Source {
    fn from(given: GivenSource) -> Self {
        match given {
            GivenSource::Bytes(name, bytes) => Self::Bytes { name, bytes: bytes[..].into() },
            GivenSource::File(path) => Self::File(path),
        }
    }
}

/// A value for SQL.
struct GivenValue(Value);

impl FromPyObject<'_, '_> for GivenValue {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Ok(Self(match () {
            () if value.is_none() => Value::Null,
            () if value.is_instance_of::<PyInt>() => Value::Integer(value.extract()?),
            () if value.is_instance_of::<PyFloat>() => Value::Real(value.extract()?),
            () if value.is_instance_of::<PyBytes>() => Value::Blob(value.extract()?),
            () if value.is_instance_of::<PyString>() => Value::Text(value.extract()?),
            () => {
                let found = value.get_type().name()?;
                return Err(pyo3::exceptions::PyTypeError::new_err(format!(
                    "found a {found}, expected None, a number, a str or bytes"
                )));
            }
        }))
    }
}

fn fault(name: &str, why: impl std::fmt::Display) -> Error {
    Error::usage(format!("`{name}`: {why}"))
}

impl Arguments {
    pub fn optional<T: for<'py> FromPyObjectOwned<'py>>(&self, name: &str) -> Result<Option<T>> {
        Python::attach(|py| {
            let read = || -> PyResult<_> {
                let given = self.0.bind(py).get_item(name)?.filter(|value| !value.is_none());
                given.map(|value| value.extract::<T>().map_err(Into::into)).transpose()
            };
            read().map_err(|error| fault(name, error.value(py)))
        })
    }

    pub fn needed<T: for<'py> FromPyObjectOwned<'py>>(&self, name: &str) -> Result<T> {
        self.optional(name)?.ok_or_else(|| fault(name, "found None, expected a value"))
    }

    pub fn or_default<T: for<'py> FromPyObjectOwned<'py> + Default>(
        &self,
        name: &str,
    ) -> Result<T> {
        self.optional(name).map(Option::unwrap_or_default)
    }

    pub fn text(&self, name: &str) -> Result<String> {
        self.needed(name)
    }

    pub fn parsed<T: FromStr<Err: std::fmt::Display>>(&self, name: &str) -> Result<Option<T>> {
        let parse = |text: String| text.parse().map_err(|why| fault(name, why));
        self.optional(name)?.map(parse).transpose()
    }

    /// A number of things, of which there must be one at least.
    pub fn count(&self, name: &str) -> Result<Option<usize>> {
        let positive = |count: i64| {
            let valid = usize::try_from(count).ok().filter(|&count| count > 0);
            valid.ok_or_else(|| fault(name, format!("found {count}, expected 1 or more")))
        };
        self.optional(name)?.map(positive).transpose()
    }

    pub fn timeout(&self) -> Result<Option<Duration>> {
        let duration = |seconds: f64| {
            let valid =
                Duration::try_from_secs_f64(seconds.min(1e9)).ok().filter(|_| seconds > 0.0);
            valid.ok_or_else(|| {
                fault("timeout", format!("found {seconds}, expected seconds above 0"))
            })
        };
        self.optional("timeout")?.map(duration).transpose()
    }

    /// In bytes. It is given in megabytes.
    pub fn memory(&self) -> Result<Option<usize>> {
        Ok(self
            .count("memory")?
            .map(|size| size.saturating_mul(1_000_000).min(isize::MAX as usize)))
    }

    pub fn kind(&self) -> Result<&'static Kind> {
        Kind::named(&self.text("kind")?)
    }

    /// A kind's own options.
    pub fn flags(&self) -> Result<Flags> {
        self.or_default("options")
    }

    /// The same, shared out between two jobs that one call does.
    pub fn flags_of(&self, jobs: [Job; 2]) -> Result<[Flags; 2]> {
        let (kind, flags) = (self.kind()?, self.flags()?);
        kind.check_flags(&jobs, self.optional::<String>("method")?.as_deref(), &flags)?;
        Ok(jobs.map(|job| kind.flags_for(job, &flags)))
    }

    pub fn sources(&self, name: &str) -> Result<Vec<Source>> {
        Ok(self.needed::<Vec<GivenSource>>(name)?.into_iter().map(Source::from).collect())
    }

    pub fn source(&self, name: &str) -> Result<Source> {
        self.needed::<GivenSource>(name).map(Source::from)
    }

    pub fn parameters(&self) -> Result<Vec<Argument>> {
        let given: Vec<(String, GivenValue)> = self.or_default("parameters")?;
        Ok(given.into_iter().map(|(name, value)| (name, value.0)).collect())
    }

    pub fn selection(&self) -> Result<Selection> {
        let mut selection = Selection::default();
        (selection.kind, selection.set) = (self.optional("kind")?, self.optional("set")?);
        (selection.id, selection.condition) = (self.optional("id")?, self.optional("where")?);
        Ok(selection)
    }

    pub fn plan(&self, flags: Flags) -> Result<Plan> {
        let mut plan = Plan::default();
        (plan.method, plan.flags) = (self.optional("method")?, flags);
        (plan.threads, plan.again) = (self.count("threads")?, self.or_default("again")?);
        (plan.timeout, plan.memory) = (self.timeout()?, self.memory()?);
        Ok(plan)
    }

    pub fn reading(&self, flags: Flags) -> Result<ReadOptions> {
        let mut read = ReadOptions::default();
        (read.column, read.sheet) = (self.optional("column")?, self.optional("sheet")?);
        (read.delimiter, read.encoding) = (self.parsed("delimiter")?, self.parsed("encoding")?);
        (read.labels, read.skip_bad) = (self.parsed("labels")?, self.or_default("skip_bad")?);
        read.flags = flags;
        Ok(read)
    }

    /// Where new puzzles go, if the argument `name` names their set.
    pub fn target(&self, name: &str) -> Result<Target> {
        let mut target = Target::default();
        target.set = self.optional(name)?;
        if let Some(set) = target.set.as_ref().filter(|set| set.trim().is_empty()) {
            return Err(fault(name, format!("found {}, expected a name", quote(set))));
        }
        target.drop_attempts = self.or_default("drop_attempts")?;
        target.existing = match (self.or_default("append")?, self.or_default("replace")?) {
            (true, true) => return Err(Error::usage("give `append` or `replace`, not both")),
            (true, false) => Existing::Append,
            (false, true) => Existing::Replace,
            (false, false) => Existing::Refuse,
        };
        Ok(target)
    }

    pub fn generating(&self) -> Result<GenerateOptions> {
        let mut options = GenerateOptions::default();
        options.count = self.count("count")?.map(|count| count as u64);
        options.seed = self.optional("seed")?.unwrap_or_else(fresh_seed);
        (options.threads, options.flags) = (self.count("threads")?, self.flags()?);
        Ok(options)
    }

    pub fn wording(&self) -> Result<TaskOptions> {
        let mut options = TaskOptions::default();
        (options.language, options.traces) =
            (self.parsed("lang")?.unwrap_or_default(), self.or_default("traces")?);
        options.unfiltered = self.or_default("unfiltered")?;
        options.threads = self.count("threads")?;
        Ok(options)
    }

    pub fn checking(&self, flags: Flags) -> Result<CheckOptions> {
        let mut options = CheckOptions::default();
        (options.set, options.extract) = (self.optional("set")?, self.or_default("extract")?);
        (options.method, options.flags) = (self.optional("method")?, flags);
        (options.player, options.source) = (self.optional("save")?, self.optional("source")?);
        options.puzzle_column = self.optional("puzzle_column")?;
        options.save = options.player.is_some();
        Ok(options)
    }
}
