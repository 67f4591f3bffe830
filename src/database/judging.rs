//! Judging players' answers, and checking the stored ones.

use std::time::Duration;

use super::handle::Database;
use super::registry::Kind;
use super::selection::Selection;
use crate::formats::read::{ReadOptions, Source};
use crate::model::{Error, Job, Plan, Result, RowSink};
use crate::ops::check::{CheckOptions, Mark};
use crate::ops::sheet::Marked;
use crate::ops::verify::Problem;
pub use crate::ops::verify::Verified;
use crate::store::Scope;

/// What [`Database::verify`] looks for beside the usual.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct VerifyOptions {
    /// The kinds' own options, by name: `("given", "")`.
    pub flags: Vec<(String, String)>,
    /// Whether to prove again what only a search can: optima, lower bounds, counts, grades, that a
    /// list is complete, and that a puzzle has no answer.
    pub deep: bool,
    /// The most time for the proofs about one puzzle, instead of [`Self::DEFAULT_TIMEOUT`].
    pub timeout: Option<Duration>,
    /// The most bytes of memory for them, instead of 2 GB.
    pub memory: Option<usize>,
    /// The number of threads that prove, instead of one for each core.
    pub threads: Option<usize>,
}

impl VerifyOptions {
    /// The time for the proofs about one puzzle, unless [`Self::timeout`] gives another.
    pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(5);

    /// How the proofs are run, if there are any.
    fn proofs(&self) -> Option<Plan> {
        let Self { deep, threads, timeout, memory, .. } = *self;
        let timeout = timeout.or(Some(Self::DEFAULT_TIMEOUT));
        deep.then(|| Plan { threads, timeout, memory, ..Plan::default() })
    }
}

impl Database {
    /// Judges an answer to the puzzle with this id or name. It is written as the result view writes
    /// it, or is `unsolvable`.
    pub fn check(&self, kind: &str, puzzle: &str, answer: &str) -> Result<Mark> {
        self.check_with(kind, puzzle, answer, &CheckOptions::default())
    }

    /// The same, with options to find the answer inside prose or to keep it.
    pub fn check_with(
        &self,
        kind: &str,
        puzzle: &str,
        answer: &str,
        options: &CheckOptions,
    ) -> Result<Mark> {
        let (kind, scope) = self.to_check(kind, options)?;
        (kind.check)(&self.db, &scope, (puzzle, answer), options, &self.db.monitor.budget())
    }

    fn to_check(&self, kind: &str, options: &CheckOptions) -> Result<(&'static Kind, Scope)> {
        let selection = Selection { set: options.set.clone(), ..Selection::of_kind(kind) };
        let (kind, scope) = selection.ranges(&self.db)?.remove(0);
        kind.check_flags(&[Job::Solve], options.method.as_deref(), &options.flags)?;
        Ok((kind, scope))
    }

    /// Judges a file of `id,answer` rows. For each, `sink` gets its `line`, its other columns, and its
    /// `id`, `verdict`, `detail` and `credit`. A row whose puzzle cannot be found is `unmarked`.
    pub fn check_sheet(
        &self,
        kind: &str,
        sheet: &Source,
        sink: &mut dyn RowSink,
    ) -> Result<Marked> {
        self.check_sheet_with(kind, sheet, &ReadOptions::default(), &CheckOptions::default(), sink)
    }

    /// The same, with options. The `column` of `read` names the answers, and
    /// [`CheckOptions::puzzle_column`] the puzzles.
    ///
    /// With [`CheckOptions::save`] every answer is kept or none is, unless bad rows are skipped, and
    /// `sink` gets a row for each player instead.
    pub fn check_sheet_with(
        &self,
        kind: &str,
        sheet: &Source,
        read: &ReadOptions,
        options: &CheckOptions,
        sink: &mut dyn RowSink,
    ) -> Result<Marked> {
        let (kind, scope) = self.to_check(kind, options)?;
        let job = if options.save { kind.save_sheet } else { kind.list_sheet };
        job(&self.db, &scope, (sheet, read), options, sink)
    }

    /// Marks the kept attempts at a kind's puzzles afresh, or those at one set's, each with the options that
    /// it was saved with. `sink` gets a row for each player. An attempt whose puzzle is gone or ill-formed
    /// stays `unmarked`.
    pub fn check_again(
        &self,
        kind: &str,
        set: Option<&str>,
        sink: &mut dyn RowSink,
    ) -> Result<Marked> {
        let options = CheckOptions { set: set.map(str::to_owned), ..CheckOptions::default() };
        let (kind, scope) = self.to_check(kind, &options)?;
        (kind.mark_again)(&self.db, &scope, sink)
    }

    /// Checks that each stored answer is legal and adds up and that no two results contradict each
    /// other, with code that shares nothing with the solvers, and gives `report` each problem. It
    /// fails if the file itself is damaged.
    ///
    /// ```
    /// use puzzledb::{Database, ReadOptions, Selection, SolveOptions, Source, Target, VerifyOptions};
    ///
    /// let folder = tempfile::tempdir()?;
    /// let db = Database::open(folder.path().join("puzzles.db"))?;
    /// let (read, target) = (ReadOptions::default(), Target::default());
    /// db.import_sources("queens", &[Source::text("boards", "3\n")], &read, &target, |_| Ok(()))?;
    /// db.solve(&SolveOptions::default())?;
    ///
    /// let mut options = VerifyOptions::default();
    /// options.deep = true;
    /// let verified = db.verify(&Selection::default(), &options, |_| Ok(()))?;
    /// // Three queens have no solution, and so no fundamental one.
    /// assert_eq!((verified.problems, verified.confirmed, verified.beyond_budget), (0, 2, 0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn verify(
        &self,
        selection: &Selection,
        options: &VerifyOptions,
        mut report: impl FnMut(Problem) -> Result<()>,
    ) -> Result<Verified> {
        let db = &self.db;
        if let Some(damage) = db.damage()? {
            return Err(Error::database(format!("the database is corrupt: {damage}")));
        }
        let (proofs, mut verified) = (options.proofs(), Verified::default());
        for (kind, scope) in selection.scopes(db)? {
            if selection.kind.is_some() {
                kind.check_flags(&[Job::Verify], None, &options.flags)?;
            }
            (kind.verify)(db, &scope, &options.flags, proofs.as_ref(), &mut verified, &mut report)?;
        }
        Ok(verified)
    }
}
