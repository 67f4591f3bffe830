//! Finding the puzzle that each row of a sheet is about: by id, by name, or by the puzzle itself.

use std::collections::BTreeSet;

use puzzledb_games::any::{AnyGame, AnyPuzzle};
use puzzledb_games::game::{Key, key_of};
use puzzledb_games::model::{
    Error, OPTION, Result, Rows, ValueRef, fault, fault_of, one_of, quote,
};
use puzzledb_games::read::fold_name;
use rustc_hash::FxHashMap;

use super::columns::Labels;
use super::read::Entry;
use super::seen::Seen;
use crate::store::{Scope, Store, StoredGame};

/// How many puzzles are read at a time to make an index.
const STRETCH: i64 = 8192;

/// A row's puzzle with its id, or why it has none.
pub(super) type Found = Result<(i64, AnyPuzzle)>;

/// Keys and ids, in order. Names and puzzles have no index in the database, so one pass makes this.
struct Index(Vec<(Key, i64)>);

impl Index {
    fn of(
        db: &Store,
        scope: &Scope,
        keys: impl Fn(&Scope) -> Result<Vec<(Key, i64)>>,
    ) -> Result<Self> {
        let mut all = Vec::new();
        for stretch in db.stretches(scope, STRETCH)? {
            db.monitor.check()?;
            all.extend(keys(&stretch)?);
        }
        all.sort_unstable();
        Ok(Self(all))
    }

    /// By the text of an expression over the puzzle `p`.
    fn of_values(db: &Store, scope: &Scope, value: &str) -> Result<Self> {
        Self::of(db, scope, |stretch| {
            let sql =
                format!("SELECT {value}, p.id FROM {} AND {value} IS NOT NULL", stretch.sql());
            let rows = db.select(&sql, &stretch.arguments())?;
            rows.iter()
                .map(|row| Ok((key_of(row.at(0).to_string()), row.at(1).integer()?)))
                .collect()
        })
    }

    fn ids(&self, key: Key) -> impl Iterator<Item = i64> {
        let from = &self.0[self.0.partition_point(|entry| entry.0 < key)..];
        from.iter().take_while(move |entry| entry.0 == key).map(|entry| entry.1)
    }
}

/// The column of a set's own file that a sheet's labels may have come from.
struct OwnColumn {
    header: String,
    index: Index,
    /// Whether they have, since the user says so.
    is_chosen: bool,
    /// Whether some label has been found only there, and some only among our ids and names.
    found: [bool; 2],
}

pub(super) struct Finder<'a> {
    db: &'a Store,
    game: &'a dyn StoredGame,
    scope: &'a Scope,
    file: &'a str,
    labels: Labels,
    own: Option<OwnColumn>,
    names: Option<Index>,
    /// For each choice of a puzzle's columns that has been asked for.
    puzzles: FxHashMap<Vec<bool>, Index>,
    seen: Option<&'a mut Seen>,
}

impl<'a> Finder<'a> {
    pub(super) fn new(
        db: &'a Store,
        game: &'a dyn StoredGame,
        scope: &'a Scope,
        file: &'a str,
        seen: Option<&'a mut Seen>,
    ) -> Self {
        let (own, names, puzzles) = Default::default();
        Self { db, game, scope, file, labels: Labels::Ids, own, names, puzzles, seen }
    }

    /// Says what the labels of the rows will be.
    pub(super) fn expect(&mut self, labels: Labels) -> Result<()> {
        if let Labels::Under { header, chose } = &labels {
            let (db, folded, mut all) = (self.db, fold_name(header), Vec::new());
            for set in db.sets()? {
                let is_wanted =
                    set.kind == self.game.name() && self.scope.set_id.is_none_or(|id| id == set.id);
                let column =
                    set.extra_columns.iter().find(|it| is_wanted && fold_name(it) == folded);
                let Some(column) = column else { continue };
                let value = format!("p.extra ->> '$.\"{}\"'", column.replace('\'', "''"));
                let valid = format!("iif(json_valid(p.extra), {value}, NULL)");
                all.extend(Index::of_values(db, &set.part_of(self.scope), &valid)?.0);
            }
            all.sort_unstable();
            let (header, is_chosen) = (header.clone(), *chose);
            self.own = (!all.is_empty()).then_some(OwnColumn {
                header,
                index: Index(all),
                is_chosen,
                found: [false; 2],
            });
        }
        self.labels = labels;
        Ok(())
    }

    /// The puzzle of each entry. It fails if a row's columns name two different puzzles, since the
    /// rows that happen to agree cannot be trusted either.
    pub(super) fn find(&mut self, entries: &[Entry]) -> Result<Vec<Found>> {
        let are_ids = !matches!(self.labels, Labels::Names);
        let plain: Vec<_> =
            entries.iter().map(|entry| plain_id(entry.label).filter(|_| are_ids)).collect();
        let mut loaded = self.load(plain.iter().flatten().copied())?;
        let mut ids = Vec::with_capacity(entries.len());
        for (entry, id) in entries.iter().zip(plain) {
            let ours = match id.filter(|id| loaded.contains_key(id)) {
                Some(id) => Ok(id),
                None => fault_of(self.search(entry))?,
            };
            ids.push(self.or_own(entry, ours)?);
        }
        let missing = ids.iter().flatten().copied().filter(|id| !loaded.contains_key(id));
        let more = self.load(missing)?;
        loaded.extend(more);
        let mut found = Vec::with_capacity(entries.len());
        for (entry, id) in entries.iter().zip(ids) {
            let puzzle = id.and_then(|id| match loaded.get(&id) {
                Some(Some(puzzle)) => Ok((id, puzzle.clone())),
                _ => self.db.puzzle(self.game, id).map(|puzzle| (id, puzzle)),
            });
            if let Ok((id, puzzle)) = &puzzle {
                self.refuse_another(entry, *id, puzzle)?;
            }
            found.push(fault_of(puzzle)?);
        }
        Ok(found)
    }

    /// Those of these puzzles that exist. An ill-formed one is `None`.
    fn load(
        &mut self,
        ids: impl Iterator<Item = i64>,
    ) -> Result<FxHashMap<i64, Option<AnyPuzzle>>> {
        let mut ids = Vec::from_iter(ids);
        ids.sort_unstable();
        ids.dedup();
        let mut loaded = FxHashMap::with_capacity_and_hasher(ids.len(), Default::default());
        for row in self.db.puzzle_rows(self.game, &self.scope.among(&ids))?.iter() {
            let (id, puzzle) = self.db.decode(self.game, row)?;
            if let (Some(seen), Ok(puzzle)) = (&mut self.seen, &puzzle) {
                seen.note(id, puzzle);
            }
            loaded.insert(id, puzzle.ok());
        }
        Ok(loaded)
    }

    fn search(&mut self, entry: &Entry) -> Result<i64> {
        let written = entry.written();
        if entry.label.is_empty() && written.iter().any(Option::is_some) {
            return self.by_content(&written);
        }
        let mut alone = vec![None; written.len()];
        alone[0] = Some(entry.label);
        // A 4x4 grid with zeros for its blanks is a number too, but longer than any id.
        let may_be_puzzle = plain_id(entry.label).is_none() || entry.label.len() >= 16;
        match self.by_label(entry.label) {
            Err(_) if entry.is_whole() && self.game.written_puzzle(&written).is_ok() => {
                self.by_content(&written)
            }
            Err(_) if may_be_puzzle && self.game.written_puzzle(&alone).is_ok() => {
                self.by_content(&alone)
            }
            found => found,
        }
    }

    /// Chooses between the puzzle that a label is to us, and the one that has it in the set's own column. It
    /// fails unless only one reading fits the sheet.
    fn or_own(&mut self, entry: &Entry, ours: Result<i64>) -> Result<Result<i64>> {
        let Some(own) = self.own.as_mut().filter(|_| !entry.label.is_empty()) else {
            return Ok(ours);
        };
        let ids: Vec<_> = own.index.ids(key_of(entry.label)).take(MAX_COPIES).collect();
        let (label, header) = (quote(entry.label), quote(&own.header));
        if !own.is_chosen {
            if ours.as_ref().map_or(ids.is_empty(), |id| ids.contains(id)) {
                return Ok(ours);
            }
            // The row's own puzzle settles it.
            if entry.is_whole()
                && let Ok(written) = self.game.written_puzzle(&entry.written())
            {
                let stored = ours
                    .as_ref()
                    .ok()
                    .map(|&id| fault_of(self.db.puzzle(self.game, id)))
                    .transpose()?;
                let is_ours = stored
                    .and_then(Result::ok)
                    .is_some_and(|it| self.game.key(&it) == self.game.key(&written));
                return if is_ours || ids.is_empty() {
                    Ok(ours)
                } else {
                    fault_of(self.by_content(&entry.written()))
                };
            }
            own.found[0] |= !ids.is_empty();
            own.found[1] |= ours.is_ok();
            if own.found == [true; 2] {
                let fault = format!(
                    "the puzzles have a column {header} of their own, so {label} could be one of its values or one of \
                     puzzledb's ids; say {OPTION}puzzle-column {} for the first, or {OPTION}puzzle-column result_id",
                    own.header
                );
                return Err(Error::input(fault).on_line(self.file, entry.line as u64));
            }
            if ours.is_ok() {
                return Ok(ours);
            }
        }
        fault_of(self.refuse_sets(&ids, &label).and_then(|()| match ids[..] {
            [id] => Ok(id),
            [] => Err(fault!("no {} puzzle has {label} under {header}", self.game.name())),
            _ => Err(fault!("several {} puzzles have {label} under {header}", self.game.name())),
        }))
    }

    fn by_label(&mut self, label: &str) -> Result<i64> {
        let db = self.db;
        let ids = match (&self.labels, &mut self.names) {
            (Labels::Ids, _) => Vec::new(),
            (_, Some(names)) => names.ids(key_of(label)).take(MAX_COPIES).collect(),
            (_, none) => {
                *none = Some(Index::of_values(db, self.scope, "p.name")?);
                return self.by_label(label);
            }
        };
        let found = match (&self.labels, &ids[..]) {
            (Labels::Names, &[id]) => Ok(id),
            // The empty scope has no id that the name could be taken for.
            (Labels::Names, [_, ..]) => {
                db.resolve_with(&self.scope.between(1, 0), label, || Ok(ids.clone()))
            }
            _ => db.resolve_with(self.scope, label, || Ok(ids.clone())),
        };
        found.or_else(|fault| self.refuse_sets(&ids, &quote(label)).and(Err(fault)))
    }

    fn by_content(&mut self, written: &[Option<&str>]) -> Result<i64> {
        let (db, game, has) =
            (self.db, self.game, Vec::from_iter(written.iter().map(Option::is_some)));
        let key = content_key(game, &game.written_puzzle(written)?, &has);
        if !self.puzzles.contains_key(&has) {
            let keys = |stretch: &Scope| {
                let mut keys = Vec::new();
                for row in db.puzzle_rows(game, stretch)?.iter() {
                    let (id, puzzle) = db.decode(game, row)?;
                    keys.extend(puzzle.ok().map(|puzzle| (content_key(game, &puzzle, &has), id)));
                }
                Ok(keys)
            };
            self.puzzles.insert(has.clone(), Index::of(db, self.scope, keys)?);
        }
        let ids: Vec<_> = self.puzzles[&has].ids(key).take(MAX_COPIES).collect();
        self.refuse_sets(&ids, "this puzzle")?;
        match (&ids[..], has.iter().position(|has| !has)) {
            ([], _) => Err(fault!("no {} puzzle that is stored is this one", game.name())),
            ([_, _, ..], Some(lacking)) => Err(fault!(
                "several {} puzzles fit; add the column `{}`, or their ids",
                game.name(),
                game.about().headings[lacking][0]
            )),
            // Any copy in one set does as well as another.
            ([first, ..], _) => Ok(*first),
        }
    }

    /// Fails if these puzzles are in more than one set.
    fn refuse_sets(&self, ids: &[i64], what: &str) -> Result<()> {
        if ids.len() < 2 || self.scope.set_id.is_some() {
            return Ok(());
        }
        let sets = ids.iter().map(|&id| Ok(self.db.label(self.game.name(), id)?.set));
        match sets.collect::<Result<BTreeSet<_>>>()? {
            sets if sets.len() > 1 => {
                Err(fault!("{what} could be in {}; say which with {OPTION}set", one_of(sets)))
            }
            _ => Ok(()),
        }
    }

    /// Fails if the row's other columns name a puzzle that is not this one, as when a form numbers its
    /// own rows under `id`.
    fn refuse_another(&mut self, entry: &Entry, id: i64, puzzle: &AnyPuzzle) -> Result<()> {
        let whole = entry.is_whole().then(|| self.game.written_puzzle(&entry.written()).ok());
        let (other, column) = match (whole.flatten(), entry.rival) {
            (Some(other), _) => (
                (self.game.key(&other) != self.game.key(puzzle)).then_some("another puzzle".into()),
                Some(entry.heading),
            ),
            (None, Some(rival)) if rival != entry.label => (
                fault_of(self.by_label(rival))?
                    .ok()
                    .filter(|&other| other != id)
                    .map(|_| quote(rival)),
                Some("puzzle"),
            ),
            _ if entry.prompt.is_some_and(|prompt| self.game.quotes_another(prompt, puzzle)) => {
                (Some("another puzzle".into()), None)
            }
            _ => return Ok(()),
        };
        let Some(other) = other else { return Ok(()) };
        let header = match &self.labels {
            Labels::Ids => "result_id",
            Labels::Names => "name",
            Labels::Under { header, .. } => header,
        };
        let place = column.map_or("in the prompt".into(), |it| format!("under `{it}`"));
        let column = column.unwrap_or("with a column that holds the puzzle alone");
        let fault = format!(
            "found {} under `{header}` and {other} {place}; which names the puzzle? Say \
             {OPTION}puzzle-column {header} or {OPTION}puzzle-column {column}",
            quote(entry.label)
        );
        Err(Error::input(fault).on_line(self.file, entry.line as u64))
    }
}

/// How many puzzles of one name or content are looked at.
const MAX_COPIES: usize = 1000;

/// The id that a label is, if it is written as ids are.
fn plain_id(label: &str) -> Option<i64> {
    label.parse().ok().filter(|_| !label.starts_with(['0', '+']))
}

/// Stands for the columns of a puzzle that a sheet `has`.
fn content_key(game: &dyn AnyGame, puzzle: &AnyPuzzle, has: &[bool]) -> Key {
    let mut row = Rows::new(game.about().puzzle_columns.len());
    game.write_puzzle(puzzle, &mut row);
    let values = row.row(0).values().zip(has).filter(|(_, has)| **has);
    values.fold(0, |key, (value, _)| match value {
        ValueRef::Text(text) => key_of((key, text)),
        _ => key_of((key, value.to_string())),
    })
}
