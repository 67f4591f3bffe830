//! Judging players' answers, and checking the stored ones.

use super::handle::Database;
use super::registry::Kind;
use super::selection::Selection;
use crate::formats::read::Source;
use crate::model::{Error, Job, Result, RowSink};
use crate::ops::check::Mark;
use crate::ops::sheet::Marked;
use crate::ops::verify::Problem;

/// What [`Database::verify`] looks for beside the usual.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct VerifyOptions {
    /// The kinds' own options, by name: `("given", "")`.
    pub flags: Vec<(String, String)>,
}

/// What came of [`Database::verify`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Verified {
    /// How many results were checked.
    pub results: u64,
    /// How many problems were found.
    pub problems: u64,
}

impl Database {
    /// Judges an answer to the puzzle with this id or name. It is written as the result view writes
    /// it, or is `unsolvable`.
    pub fn check(&self, kind: &str, puzzle: &str, answer: &str) -> Result<Mark> {
        (Kind::named(kind)?.check)(&self.db, &[(puzzle, answer)])?.remove(0)
    }

    /// Judges a file of `id,answer` rows. For each, `sink` gets its `line`, its other columns, and its
    /// `id`, `verdict` and `detail`. A row whose puzzle cannot be found is `unmarked`.
    pub fn check_sheet(
        &self,
        kind: &str,
        sheet: &Source,
        sink: &mut dyn RowSink,
    ) -> Result<Marked> {
        (Kind::named(kind)?.mark_sheet)(&self.db, sheet, sink)
    }

    /// Checks that each stored answer is legal and adds up, with code that shares nothing with the
    /// solvers, and gives `report` each problem. It fails if the file itself is damaged.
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
        let (mut results, mut problems) = (0, 0);
        for (kind, scope) in selection.scopes(db)? {
            if selection.kind.is_some() {
                kind.check_flags(&[Job::Verify], None, &options.flags)?;
            }
            results += (kind.verify)(db, &scope, &options.flags, &mut |problem| {
                problems += 1;
                report(problem)
            })?;
        }
        Ok(Verified { results, problems })
    }
}
