//! Drawings, reports and worksheets.

use super::handle::Database;
use super::registry::Kind;
use super::selection::Selection;
use crate::draw::Ink;
use crate::draw::report::report;
use crate::model::{Error, Job, OPTION, Result};
use crate::ops::show::{ShowOptions, Shown};
use crate::ops::worksheet::WorksheetOptions;
use crate::store::{Scope, SetPart};

/// How much a report or a worksheet shows.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PageOptions {
    /// The most puzzles to draw of each set, instead of [`Self::IN_REPORT`] or [`Self::IN_WORKSHEET`].
    pub limit: Option<usize>,
}

impl PageOptions {
    /// How many puzzles of each set a report draws by default.
    pub const IN_REPORT: usize = 6;
    /// How many puzzles a worksheet has by default.
    pub const IN_WORKSHEET: usize = WorksheetOptions::USUAL_LIMIT;
}

impl Database {
    /// Draws the puzzle with this id or name as lines for a terminal.
    pub fn show(&self, kind: &str, puzzle: &str, options: &ShowOptions, ink: Ink) -> Result<Shown> {
        let (kind, id) = self.to_show(kind, puzzle, options)?;
        (kind.text)(&self.db, id, options, ink)
    }

    /// Draws it as an SVG document.
    pub fn picture(&self, kind: &str, puzzle: &str, options: &ShowOptions) -> Result<Shown> {
        let (kind, id) = self.to_show(kind, puzzle, options)?;
        (kind.picture)(&self.db, id, options)
    }

    fn to_show(
        &self,
        kind: &str,
        puzzle: &str,
        options: &ShowOptions,
    ) -> Result<(&'static Kind, i64)> {
        let kind = Kind::named(kind)?;
        kind.check_flags(&[Job::Show], options.method.as_deref(), &options.flags)?;
        Ok((kind, self.db.resolve(&Scope::all(kind.name()), puzzle)?))
    }

    /// One HTML page that needs nothing else: the sets, and for each kind charts, methods and pictures.
    pub fn report(&self, selection: &Selection, options: &PageOptions) -> Result<String> {
        let limit = options.limit.unwrap_or(PageOptions::IN_REPORT);
        self.db.long_snapshot(|db| {
            let (mut sets, mut sections) = (Vec::new(), Vec::new());
            for (kind, scope) in selection.scopes(db)? {
                let summed = |part: SetPart| db.summary(&part).map(|summary| (part, summary));
                let own = db.parts(&scope)?.into_iter().map(summed).collect::<Result<Vec<_>>>()?;
                sections.push((kind.section)(db, &scope, &own, limit)?);
                sets.extend(own);
            }
            sets.sort_by_key(|(part, _)| part.set.id);
            let sets: Vec<_> = sets.into_iter().map(|(_, summary)| summary).collect();
            Ok(report(
                &db.path().file_name().unwrap_or_default().to_string_lossy(),
                &sets,
                &sections,
            ))
        })
    }

    /// One set's puzzles as an HTML page to print. [`Self::worksheet_with`] has every option.
    pub fn worksheet(&self, selection: &Selection, options: &PageOptions) -> Result<String> {
        self.worksheet_with(
            selection,
            &WorksheetOptions { limit: options.limit, ..WorksheetOptions::default() },
        )
    }

    /// One set's puzzles as an HTML page to print, with their keys on pages of their own. The selection need
    /// not name the set if there is only one. What has no result is solved for the key, but not stored.
    pub fn worksheet_with(
        &self,
        selection: &Selection,
        options: &WorksheetOptions,
    ) -> Result<String> {
        self.db.long_snapshot(|db| {
            let mut sets = Vec::new();
            for (kind, scope) in selection.scopes(db)? {
                sets.extend(
                    db.parts(&scope)?
                        .into_iter()
                        .map(|part| (kind, scope.in_set(&part.set), part.set)),
                );
            }
            let [(kind, scope, set)] = &sets[..] else {
                return Err(Error::usage(format!(
                    "a worksheet is of one set; name it with {OPTION}set"
                )));
            };
            (kind.worksheet)(db, scope, &set.name, options)
        })
    }
}
