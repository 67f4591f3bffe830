//! Telling which puzzles were edited while their answers were being marked.

use std::collections::BTreeSet;
use std::marker::PhantomData;

use rustc_hash::FxHashMap;

use crate::kinds::{Key, Kind};
use crate::model::Result;
use crate::store::Db;

/// The puzzles that marks were given for, as they were then.
pub(super) struct Seen<K> {
    edits: i64,
    shared: BTreeSet<String>,
    /// `None` for one that was seen in two forms.
    keys: FxHashMap<i64, Option<Key>>,
    kind: PhantomData<K>,
}

impl<K: Kind> Seen<K> {
    pub(super) fn begin(db: &Db) -> Result<Self> {
        let (edits, shared) = db.snapshot(|| Ok((db.edits()?, db.shared_rows::<K>()?)))?;
        Ok(Self { edits, shared, keys: FxHashMap::default(), kind: PhantomData })
    }

    pub(super) fn note(&mut self, id: i64, puzzle: &K::Puzzle) {
        let key = Some(K::key(puzzle));
        self.keys.entry(id).and_modify(|old| *old = old.filter(|_| *old == key)).or_insert(key);
    }

    /// Those that have changed since, or all of them if something that judges read has.
    pub(super) fn edited(&self, db: &Db) -> Result<Vec<i64>> {
        let mut edited = Vec::new();
        if db.edits()? == self.edits {
            return Ok(edited);
        }
        let is_shared_same = db.shared_rows::<K>()? == self.shared;
        for (&id, &then) in &self.keys {
            let now = db.find_puzzle::<K>(id)?.and_then(Result::ok).map(|puzzle| K::key(&puzzle));
            edited.extend((!is_shared_same || now.is_none() || now != then).then_some(id));
        }
        Ok(edited)
    }
}
