//! Pages of puzzles, charts, search and play.

use super::handle::Database;
use super::registry::Kind;
use super::selection::Selection;
use crate::kinds::playable::PlayOptions;
use crate::model::{Chart, Error, Result};
use crate::ops::browse::{Listing, Place};
use crate::ops::play::Played;
use crate::store::{Db, Scope};

impl Database {
    /// Up to `size` of the selected puzzles. The selection must name a kind or a set.
    pub fn list(&self, selection: &Selection, place: Place, size: usize) -> Result<Listing> {
        self.db.long_snapshot(|db| {
            let (kind, scope) = one_kind(db, selection)?;
            (kind.list)(db, &scope, place, size)
        })
    }

    /// The charts that a report has of the selected puzzles. The selection must name a kind or a set.
    pub fn charts(&self, selection: &Selection) -> Result<Vec<Chart>> {
        self.db.long_snapshot(|db| {
            let (kind, scope) = one_kind(db, selection)?;
            let sets = db
                .parts(&scope)?
                .iter()
                .map(|part| db.summary(part))
                .collect::<Result<Vec<_>>>()?;
            (kind.charts)(db, &scope, &Vec::from_iter(&sets))
        })
    }

    /// The kind and id of the puzzles that `text` may mean, up to `limit` of each kind: an id, a name or part of
    /// one, or a puzzle written out.
    pub fn search(&self, text: &str, limit: usize) -> Result<Vec<(&'static str, i64)>> {
        self.db.long_snapshot(|db| {
            let mut found = Vec::new();
            for (kind, _) in Selection::default().scopes(db)? {
                found.extend(
                    (kind.search)(db, text.trim(), limit)?.into_iter().map(|id| (kind.name(), id)),
                );
            }
            Ok(found)
        })
    }

    /// Plays moves on the puzzle with this id or name, as far as the first that is refused. A [`Tile`](crate::Tile)
    /// says what moves it has, and in Boggle a move is a word. In any game `!end` stops with the answer so far,
    /// and `!unsolvable` answers that there is none.
    ///
    /// ```
    /// use puzzledb::{Database, PlayOptions, Verdict};
    ///
    /// let folder = tempfile::tempdir()?;
    /// let db = Database::open(folder.path().join("puzzles.db"))?;
    /// db.import_sample("queens")?;
    /// let played = db.play("queens", "four", &["b1", "d2", "a3", "c4"], &PlayOptions::default())?;
    /// assert_eq!(played.mark.unwrap().verdict, Verdict::Correct);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn play(
        &self,
        kind: &str,
        puzzle: &str,
        moves: &[&str],
        options: &PlayOptions,
    ) -> Result<Played> {
        let kind = Kind::named(kind)?;
        (kind.play)(&self.db, self.db.resolve(&Scope::all(kind.name()), puzzle)?, moves, options)
    }
}

fn one_kind(db: &Db, selection: &Selection) -> Result<(&'static Kind, Scope)> {
    let is_named = selection.kind.is_some() || selection.set.is_some();
    let scope = selection.scopes(db)?.pop().filter(|_| is_named);
    scope.ok_or_else(|| Error::usage("name a kind, or a set"))
}
