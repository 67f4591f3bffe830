//! Giving a set other content, so that each puzzle that it has already stays as it is: with its id, its
//! results, its rating and its attempts.

use std::collections::BTreeSet;

use puzzledb_games::any::AnyPuzzle;
use puzzledb_games::game::Key;
use puzzledb_games::model::{OPTION, Result, Row, ValueRef, bail, counted};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::destination::{Destination, Imported};
use crate::jobs::walk::STRETCH;
use crate::store::{Scope, Set, Store, StoredGame};

/// Is given a puzzle's name, its other columns and its own, and the puzzle unless it is ill-formed.
pub(crate) type Visit<'a> = &'a mut dyn FnMut(Row, Option<&AnyPuzzle>) -> Result<()>;

/// The puzzles that a set is to have. They are the same each time that they are asked for.
pub(crate) trait Content {
    fn visit(&self, visit: Visit) -> Result<()>;

    /// Appends them to a set. `kept` is empty, or has for each the id under which the set has it already;
    /// such a puzzle is only given what is newly known about it.
    fn add(&self, set: &mut Set, kept: &[Option<i64>]) -> Result<()>;
}

/// Gives `visit` each of these stored puzzles, in this order.
pub(crate) fn visit_stored(
    db: &Store,
    game: &dyn StoredGame,
    ids: &[i64],
    visit: Visit,
) -> Result<()> {
    for stretch in Scope::all(game.name()).stretches_of(ids, STRETCH) {
        db.monitor.check()?;
        for row in db.puzzle_rows(game, &stretch)?.iter() {
            visit(row.split::<1>().1, db.decode(game, row)?.1.ok().as_ref())?;
        }
    }
    Ok(())
}

/// What two puzzles are compared by.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Features {
    puzzle: Key,
    name: Key,
    /// All that its row holds.
    row: Key,
}

impl Features {
    fn of(game: &dyn StoredGame, row: Row, puzzle: Option<&AnyPuzzle>) -> Self {
        let whole = hash(row.values().take(2 + game.stored_columns().len()));
        Self {
            puzzle: puzzle.map_or(whole, |puzzle| game.key(puzzle)),
            name: hash(row.values().take(1)),
            row: whole,
        }
    }
}

fn hash<'a>(values: impl Iterator<Item = ValueRef<'a>>) -> Key {
    values.fold(0, |hash, value| match value {
        ValueRef::Text(text) => xxh3_64_with_seed(text.as_bytes(), hash),
        other => xxh3_64_with_seed(other.to_string().as_bytes(), !hash),
    })
}

/// Which of a set's puzzles some content has too.
pub(crate) struct Matching {
    /// For each puzzle of the content, the id that it has in the set.
    kept: Vec<Option<i64>>,
    /// For each, whether the set has it under another name, or with other columns.
    is_stale: Vec<bool>,
    /// The ids of the set's puzzles, in its order.
    held: Vec<i64>,
}

impl Matching {
    pub(crate) fn of(
        db: &Store,
        game: &dyn StoredGame,
        set: &Set,
        content: &dyn Content,
    ) -> Result<Self> {
        let held = db.ids_in_order(set, &set.scope())?;
        let (mut free, mut new) = (BTreeSet::new(), Vec::new());
        visit_stored(db, game, &held, &mut |row, puzzle| {
            let Features { puzzle, name, row } = Features::of(game, row, puzzle);
            free.insert((puzzle, name, row, free.len()));
            Ok(())
        })?;
        content.visit(&mut |row, puzzle| {
            new.push(Features::of(game, row, puzzle));
            Ok(())
        })?;
        let (mut kept, mut is_stale) = (vec![None; new.len()], vec![false; new.len()]);
        // A set may hold a puzzle twice, so equal rows are paired first, then equal names, then the rest.
        for alike in [3, 2, 1] {
            for (at, &Features { puzzle, name, row }) in new.iter().enumerate() {
                let bound = |any: Key, index| {
                    (
                        puzzle,
                        if alike > 1 { name } else { any },
                        if alike > 2 { row } else { any },
                        index,
                    )
                };
                let mut candidates = free.range(bound(0, 0)..=bound(Key::MAX, usize::MAX));
                if let (None, Some(&old)) = (kept[at], candidates.next()) {
                    free.remove(&old);
                    (kept[at], is_stale[at]) = (Some(held[old.3]), alike < 3);
                }
            }
        }
        Ok(Self { kept, is_stale, held })
    }

    /// How many puzzles the content has, if the set has them all just as they are.
    pub(crate) fn all_held(&self) -> Option<u64> {
        let is_held = self.kept.iter().all(Option::is_some) && !self.is_stale.contains(&true);
        is_held.then_some(self.kept.len() as u64)
    }

    /// The ids of the set's puzzles that the content lacks, in order.
    fn gone(&self) -> Vec<i64> {
        let kept = BTreeSet::from_iter(self.kept.iter().flatten());
        let mut gone: Vec<_> = self.held.iter().filter(|id| !kept.contains(id)).copied().collect();
        gone.sort_unstable();
        gone
    }
}

/// Makes `content` all that a set holds. Call it in [`Store::bulk`].
pub(crate) fn replace(
    db: &Store,
    game: &dyn StoredGame,
    set: &mut Set,
    content: &dyn Content,
    destination: &Destination,
) -> Result<Imported> {
    let matching = Matching::of(db, game, set, content)?;
    let (gone, Matching { kept, is_stale, held }) = (matching.gone(), matching);
    let attempts = db.count_attempts(game.name(), &gone)?;
    if attempts > 0 && !destination.target.drop_attempts {
        bail!(
            "replacing the set `{}` would delete {} at puzzles that it would no longer hold; \
             give {OPTION}drop-attempts to allow that, or another {OPTION}{}",
            set.name,
            counted(attempts, "attempt"),
            destination.option
        );
    }
    let removed = db.remove_puzzles(game, set, &gone)?;
    let mut updated = 0;
    if is_stale.contains(&true) {
        let mut each = kept.iter().zip(&is_stale);
        db.editing(|| {
            content.visit(&mut |row, _| match each.next() {
                Some((&Some(id), true)) => {
                    db.relabel(game, set, id, row).map(|is_new| updated += u64::from(is_new))
                }
                _ => Ok(()),
            })
        })?;
    }
    set.forget_source_columns();

    let kept_ids = || kept.iter().flatten().copied();
    set.ids = kept_ids().min().zip(kept_ids().max());
    set.last_position = kept_ids().count() as i64;
    content.add(set, &kept)?;
    let added = kept_ids().max().iter().fold(set.scope(), |scope, &last| scope.after(last));
    let mut added = db.first_ids(&added, usize::MAX)?.into_iter();
    let mut made = Imported {
        set: set.name.clone(),
        added: added.len() as u64,
        already_there: kept_ids().count() as u64,
        updated,
        removed: removed.puzzles,
        attempts_removed: removed.attempts,
        is_reordered: false,
    };
    let ids: Vec<_> = kept.iter().filter_map(|id| id.or_else(|| added.next())).collect();
    made.is_reordered =
        !held.into_iter().filter(|id| gone.binary_search(id).is_err()).eq(kept_ids());
    db.put_in_order(set, &ids)?;
    db.forget_sources(set).map(|()| made)
}
