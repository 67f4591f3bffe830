//! Marking a file of answers: a row out for each, or keeping them as attempts.

mod columns;
mod find;
pub(crate) mod keep;
mod list;
mod mark;
pub(crate) mod read;
pub(crate) mod results;
mod seen;

use puzzledb_games::model::{Result, RowSink};
use puzzledb_games::read::ReadOptions;

use super::check::CheckOptions;
use crate::files::Source;
use crate::jobs::Database;
use keep::{mark_again, save};
use list::list;
use results::Marked;

impl Database {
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
        let job = if options.save { save } else { list };
        job(&self.db, kind.game, &scope, (sheet, read), options, sink)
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
        mark_again(&self.db, kind.game, &scope, sink)
    }
}
