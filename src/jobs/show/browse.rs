//! Paging through puzzles, and looking for one.

use puzzledb_engine::literal::integer;
use puzzledb_games::any::AnyPuzzle;
use puzzledb_games::model::{Result, Rows, Table, Value, fault_of};

use crate::jobs::{Database, Selection};
use crate::store::{Scope, Store, StoredGame, Visible};
use puzzledb_games::any::read_one;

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

    /// The kind and id of the puzzles that `text` may mean, up to `limit` of each kind: an id, a name or part of
    /// one, or a puzzle written out.
    pub fn search(&self, text: &str, limit: usize) -> Result<Vec<(&'static str, i64)>> {
        self.db.long_snapshot(|db| {
            let mut found = Vec::new();
            for (kind, _) in Selection::default().scopes(db)? {
                let ids = search(db, kind.game, text.trim(), limit)?;
                found.extend(ids.into_iter().map(|id| (kind.name(), id)));
            }
            Ok(found)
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

/// Up to `limit` puzzles: the one with this id, those that `text` writes out, those of this name, and then those
/// whose name contains it.
fn search(db: &Store, game: &dyn StoredGame, text: &str, limit: usize) -> Result<Vec<i64>> {
    let (all, mut found) = (Scope::all(game.name()), Vec::new());
    match integer(text).ok().filter(|_| text.len() < 16) {
        Some(id) => found.extend(db.first_id(&all.between(id, id))?),
        None => found.extend(written(db, game, text, limit)?),
    }
    for condition in ["p.name = ?", "instr(lower(p.name), lower(?))"] {
        let named = db.first_ids(&all.and(condition, &[text.into()]), limit)?;
        found.extend(Vec::from_iter(named.into_iter().filter(|id| !found.contains(id))));
    }
    found.truncate(limit);
    Ok(found)
}

/// A whole puzzle must match in every column that tells puzzles apart, and a bare grid or board in the first.
fn written(db: &Store, game: &dyn StoredGame, text: &str, limit: usize) -> Result<Vec<i64>> {
    let mut alone = vec![None; game.about().headings.len()];
    alone[0] = Some(text);
    let (wanted, columns) =
        match (game.written_puzzle(&alone), fault_of(read_one(game, text, &[]))?) {
            (Ok(puzzle), _) => (puzzle, 1),
            (_, Ok(puzzle)) => (puzzle, game.about().headings.len()),
            _ => return Ok(Vec::new()),
        };
    let row_of = |puzzle: &AnyPuzzle| {
        let mut row = Rows::new(game.about().puzzle_columns.len());
        game.write_puzzle(puzzle, &mut row);
        row
    };
    let (wanted, mut found) = (row_of(&wanted), Vec::new());
    for stretch in db.stretches(&Scope::all(game.name()), 4096)? {
        for row in db.puzzle_rows(game, &stretch)?.iter() {
            db.monitor.check()?;
            let (id, puzzle) = db.decode(game, row)?;
            if puzzle.is_ok_and(|it| {
                row_of(&it).row(0).values().take(columns).eq(wanted.row(0).values().take(columns))
            }) {
                found.push(id);
            }
        }
        if found.len() >= limit {
            break;
        }
    }
    Ok(found)
}
