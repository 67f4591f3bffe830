//! The store and its jobs, for programs.

use std::io::Write;
use std::path::Path;
use std::time::Duration;

use crate::error::Result;
use crate::flags::Job;
use crate::monitor::Monitor;
use crate::ops::import::{Existing, Files, Imported, Target};
use crate::ops::registry::{Jobs, Selection};
use crate::ops::solve::{self, Plan};
use crate::ops::{export, query};
use crate::read::{ReadOptions, Source};
use crate::rows;
use crate::store::queries::Query;
use crate::store::{Access, Db};
use crate::write::{Format, Style};

/// A puzzle database: the same file, and the same jobs, as the command line's.
///
/// ```
/// use puzzledb::{Database, ImportOptions, SolveOptions, Value};
///
/// let folder = tempfile::tempdir()?;
/// let file = folder.path().join("grids.csv");
/// std::fs::write(&file, "name;grid;jumps\ntiny;[[2,-4],[1,7]];[(0,1),(1,0)]\n")?;
///
/// let db = Database::open(folder.path().join("puzzles.db"))?;
/// db.import("rockse", &[&file], &ImportOptions::default())?;
/// assert_eq!(db.solve(&SolveOptions::default())?, 1);
///
/// let table = db.sql("SELECT weight FROM rockse_result WHERE name = :name", &[("name", "tiny")])?;
/// assert_eq!(table.rows, [[Value::Integer(5)]]);
/// assert_eq!(db.query("rockse-cells", &[("id0", "1")])?.columns, ["i", "j", "penalite"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Database(Db);

/// The options of [`Database::import`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ImportOptions {
    /// The set for all the files. By default each file is a set named after it.
    pub set: Option<String>,
    /// What to do if the set holds other content.
    pub existing: Existing,
    /// The header of the column that holds the puzzle.
    pub column: Option<String>,
    /// The kind's own options, as on the command line without the dashes: `("jumps", "[(0,1)]")`.
    pub flags: Vec<(String, String)>,
}

/// The options of [`Database::solve`]. The default solves everything, on every core.
///
/// ```
/// let mut options = puzzledb::SolveOptions::default();
/// options.method = Some("greedy".into());
/// options.flags.push(("horizon".into(), "3".into()));
///
/// let folder = tempfile::tempdir()?;
/// assert_eq!(puzzledb::Database::open(folder.path().join("empty.db"))?.solve(&options)?, 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SolveOptions {
    /// Only puzzles of this kind.
    pub kind: Option<String>,
    /// Only the puzzles of this set.
    pub set: Option<String>,
    /// The method, instead of each kind's default.
    pub method: Option<String>,
    /// The method's own options, as on the command line without the dashes: `("horizon", "3")`.
    pub flags: Vec<(String, String)>,
    /// The number of threads.
    pub threads: Option<usize>,
    /// The most time for one puzzle.
    pub timeout: Option<Duration>,
}

/// One of SQLite's five kinds of value.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// `NULL`.
    Null,
    /// `INTEGER`.
    Integer(i64),
    /// `REAL`.
    Real(f64),
    /// `TEXT`.
    Text(String),
    /// `BLOB`.
    Blob(Vec<u8>),
}

/// The rows of a query.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Table {
    /// The names of the columns.
    pub columns: Vec<String>,
    /// Each row's values.
    pub rows: Vec<Vec<Value>>,
}

impl Database {
    /// Opens a database, creating it if it is missing and upgrading it if it is older.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Db::open(path.as_ref(), Access::Write, &Monitor::default()).map(Self)
    }

    /// Opens a database that exists, for queries and export only.
    pub fn open_read_only(path: impl AsRef<Path>) -> Result<Self> {
        Db::open(path.as_ref(), Access::Read, &Monitor::default()).map(Self)
    }

    /// Loads files of one kind, such as `"sudoku"`: all of them, or nothing.
    pub fn import(
        &self,
        kind: &str,
        files: &[impl AsRef<Path>],
        options: &ImportOptions,
    ) -> Result<Vec<Imported>> {
        let (kind, flags) = (Jobs::named(kind)?, options.flags.iter().cloned().collect());
        kind.check_flags(&[Job::Import], None, &flags)?;
        let sources = files.iter().map(|file| Source::File(file.as_ref().to_owned())).collect();
        let read = ReadOptions { column: options.column.clone(), ..ReadOptions::default() };
        let files = Files { sources, options: read, flags, ..Files::default() };
        (kind.import)(
            &self.0,
            &files,
            &Target { set: options.set.clone(), existing: options.existing },
        )
    }

    /// Solves what has no result yet, and returns how many results that gave.
    pub fn solve(&self, options: &SolveOptions) -> Result<u64> {
        let SolveOptions { kind, set, method, flags, threads, timeout } = options.clone();
        let mut plan =
            Plan { method, flags: flags.into_iter().collect(), timeout, ..Plan::default() };
        plan.threads = threads.unwrap_or(plan.threads).clamp(1, solve::MAX_THREADS);
        let tallies = solve::solve_all(&self.0, &Selection { kind, set, id: None }, &plan)?;
        Ok(tallies.iter().flat_map(|tally| tally.statuses).sum())
    }

    /// Runs a stored query. A parameter binds as a number if it prints back the same.
    pub fn query(&self, name: &str, parameters: &[(&str, &str)]) -> Result<Table> {
        self.gather(&Query::named(Some(&self.0), name)?, parameters)
    }

    /// Runs read-only SQL, with a value for each `:name` in it.
    pub fn sql(&self, sql: &str, parameters: &[(&str, &str)]) -> Result<Table> {
        self.gather(&Query::unnamed(sql), parameters)
    }

    /// Writes a kind's puzzles, of one set or all, with their best results. Returns how many.
    pub fn export(
        &self,
        kind: &str,
        set: Option<&str>,
        format: Format,
        mut out: impl Write,
    ) -> Result<u64> {
        let request = export::Request { set: set.map(str::to_owned), ..export::Request::default() };
        (Jobs::named(kind)?.export)(
            &self.0,
            &request,
            &mut out,
            Style { format, ..Style::default() },
        )
    }

    fn gather(&self, query: &Query, parameters: &[(&str, &str)]) -> Result<Table> {
        let given: Vec<_> = parameters
            .iter()
            .map(|&(name, value)| (name.to_owned(), Some(value.to_owned())))
            .collect();
        let owned = |value: rows::Value| match value {
            rows::Value::Null => Value::Null,
            rows::Value::Integer(integer) => Value::Integer(integer),
            rows::Value::Real(real) => Value::Real(real),
            rows::Value::Text(text) => Value::Text(text.to_owned()),
            rows::Value::Blob(bytes) => Value::Blob(bytes.to_owned()),
        };
        let mut table = Table::default();
        query::run(&self.0.reader()?, query, &given, &mut |columns, batches| {
            table = Table { columns: columns.to_vec(), rows: Vec::new() };
            for rows in batches {
                table.rows.extend(rows?.iter().map(|row| row.values().map(owned).collect()));
            }
            Ok(())
        })?;
        Ok(table)
    }
}
