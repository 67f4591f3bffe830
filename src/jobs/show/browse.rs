//! Paging through puzzles.

use puzzledb_games::model::{Result, Table, Value};

use crate::jobs::{Database, Selection};
use crate::store::{Scope, Store, StoredGame, Visible};

/// Where a page of puzzles lies. It is found by id, so the last takes no longer than the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// The first page.
    #[default]
    First,
    /// The page that starts with this id, or the next one up.
    From(i64),
    /// The page that ends with this id, or the next one down.
    To(i64),
    /// The last page.
    Last,
}

/// A page of puzzles.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Listing {
    /// Their kind.
    pub kind: &'static str,
    /// Their ids, in order.
    pub ids: Vec<i64>,
    /// A row for each, with the columns that a condition sees.
    pub table: Table,
    /// The id of the puzzle before the first, if there is one.
    pub previous: Option<i64>,
    /// The id of the one after the last.
    pub next: Option<i64>,
}

impl Database {
    /// Up to `size` of the selected puzzles. The selection must name a kind or a set.
    pub fn list(&self, selection: &Selection, place: Place, size: usize) -> Result<Listing> {
        self.db.long_snapshot(|db| {
            let (kind, scope) = selection.one_kind(db)?;
            list(db, kind.game, &scope, place, size)
        })
    }
}

fn list(
    db: &Store,
    game: &dyn StoredGame,
    scope: &Scope,
    place: Place,
    size: usize,
) -> Result<Listing> {
    let ids = match place {
        Place::First => db.first_ids(scope, size)?,
        Place::From(id) => db.first_ids(&scope.between(id, i64::MAX), size)?,
        Place::To(id) => db.last_ids(&scope.between(i64::MIN, id), size)?,
        Place::Last => db.last_ids(scope, size)?,
    };
    let (mut previous, mut next) = (None, None);
    if let Some((first, last)) = ids.first().zip(ids.last()) {
        let before = scope.between(i64::MIN, first.saturating_sub(1));
        previous = db.last_ids(&before, usize::from(place != Place::First))?.pop();
        next = db.first_ids(&scope.after(*last), usize::from(place != Place::Last))?.pop();
    }
    let visible = Visible::stored(db, game)?;
    let (names, mut rows) = (Vec::from_iter(visible.names()), Vec::new());
    let is_own = |name: &str| !name.starts_with("result_");
    for &id in &ids {
        let row = visible.row(db, id)?;
        let named = row.iter().take(1).flat_map(|row| row.values().zip(&names));
        rows.push(named.filter(|(_, name)| is_own(name)).map(|(it, _)| Value::of(it)).collect());
    }
    let columns = names.into_iter().filter(|name| is_own(name)).map(str::to_owned).collect();
    Ok(Listing { kind: game.name(), ids, table: Table { columns, rows }, previous, next })
}
