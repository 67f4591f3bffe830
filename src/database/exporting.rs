//! Writing puzzles back out.

use super::handle::Database;
use super::selection::Selection;
use crate::model::{Error, Result, RowSink};

/// What an export says about each puzzle.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ExportOptions {
    /// This method's results, rather than each puzzle's best. A selection's condition then sees those,
    /// and a puzzle is written with the first that meets it: the best, or else the latest.
    pub method: Option<String>,
    /// Only these columns, in this order: any of the export's own, or of those that a condition can see.
    /// `NAME AS ANOTHER` renames one.
    pub columns: Vec<String>,
}

impl Database {
    /// Gives `sink` the selected puzzles in their imported order, each with its other columns and a
    /// result, in a form that imports again. Returns how many. The selection must name a kind or a set.
    pub fn export_selection(
        &self,
        selection: &Selection,
        options: &ExportOptions,
        sink: &mut dyn RowSink,
    ) -> Result<u64> {
        let (db, method) = (&self.db, options.method.as_deref());
        let is_named = selection.kind.is_some() || selection.set.is_some();
        let Some((kind, scope)) = selection.ranges(db)?.pop().filter(|_| is_named) else {
            return Err(Error::usage("an export is of one kind; name it, or a set"));
        };
        kind.check_flags(&[], method, &[])?;
        let (scope, condition) = match selection.compiled(db, kind)? {
            Some(condition) if condition.has_query() && method.is_none() => {
                (condition.choose(db, &scope)?, None)
            }
            condition => (scope, condition),
        };
        (kind.export)(db, &scope, method, condition, &options.columns, sink)
    }
}
