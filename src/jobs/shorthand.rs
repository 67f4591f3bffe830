//! The commonest jobs in one call each, for programs that need no more than their defaults.

use std::io::Write;
use std::path::Path;
use std::time::Duration;

use puzzledb_games::game::Plan;
use puzzledb_games::model::{Result, Table, Value, ValueRef};
use puzzledb_games::read::ReadOptions;

use super::database::Database;
use super::load::destination::{Existing, Imported, Target};
use super::selection::Selection;
use super::show::export::ExportOptions;
use crate::files::{Format, Source, TextWriter};
use crate::store::Query;

/// The options of [`Database::import`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ImportOptions {
    /// The set for all the files. By default each file is a set named after it.
    pub set: Option<String>,
    /// What to do if the set holds other content.
    pub existing: Existing,
    /// Whether [`Existing::Replace`] may remove puzzles that have attempts.
    pub drop_attempts: bool,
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

impl Database {
    /// Loads files of one kind, such as `"sudoku"`: all of them, or nothing.
    ///
    /// [`Self::import_sources`] has every option.
    pub fn import(
        &self,
        kind: &str,
        files: &[impl AsRef<Path>],
        options: &ImportOptions,
    ) -> Result<Vec<Imported>> {
        let ImportOptions { set, existing, drop_attempts, column, flags } = options.clone();
        let sources: Vec<_> =
            files.iter().map(|file| Source::File(file.as_ref().to_owned())).collect();
        let read = ReadOptions { column, flags, ..ReadOptions::default() };
        self.import_sources(kind, &sources, &read, &Target { set, existing, drop_attempts }, |_| {
            Ok(())
        })
    }

    /// Solves what has no result yet, and returns how many results that gave.
    ///
    /// [`Self::solve_selection`] has every option, and says more.
    pub fn solve(&self, options: &SolveOptions) -> Result<u64> {
        let SolveOptions { kind, set, method, flags, threads, timeout } = options.clone();
        let plan = Plan { method, flags, threads, timeout, ..Plan::default() };
        let runs = self.solve_selection(&Selection { kind, set, ..Selection::default() }, &plan)?;
        Ok(runs.iter().map(|run| run.tally.statuses.total()).sum())
    }

    /// Runs a stored query. A parameter binds as a number if it prints back the same.
    ///
    /// [`Self::select`] streams the rows, and takes typed values.
    pub fn query(&self, name: &str, parameters: &[(&str, &str)]) -> Result<Table> {
        self.gather(&Query::named(Some(self), name)?, parameters)
    }

    /// Runs read-only SQL, with a value for each `:name` in it.
    ///
    /// [`Self::select`] streams the rows, and takes typed values.
    pub fn sql(&self, sql: &str, parameters: &[(&str, &str)]) -> Result<Table> {
        self.gather(&Query::new(sql), parameters)
    }

    /// Writes a kind's puzzles, of one set or all, with their best results. Returns how many.
    ///
    /// [`Self::export_selection`] has every option.
    pub fn export(
        &self,
        kind: &str,
        set: Option<&str>,
        format: Format,
        out: impl Write,
    ) -> Result<u64> {
        let selection = Selection { set: set.map(str::to_owned), ..Selection::of_kind(kind) };
        self.export_selection(
            &selection,
            &ExportOptions::default(),
            &mut TextWriter::new(out, format),
        )
    }

    fn gather(&self, query: &Query, parameters: &[(&str, &str)]) -> Result<Table> {
        let argument =
            |&(name, text): &(&str, _)| (name.to_owned(), Value::of(ValueRef::guess(text)));
        let (arguments, mut table) =
            (Vec::from_iter(parameters.iter().map(argument)), Table::default());
        self.select(query, &arguments, &mut table).map(|()| table)
    }
}
