//! Telling which puzzles were edited while their answers were being marked.

use std::collections::BTreeSet;

use puzzledb_games::any::AnyPuzzle;
use puzzledb_games::game::Key;
use puzzledb_games::model::Result;

use crate::store::{Store, StoredGame};

/// The puzzles that marks were given for, as they were then.
pub(super) struct Seen {
    game: &'static dyn StoredGame,
    edits: i64,
    shared: BTreeSet<String>,
    /// An id and a key for each time that a puzzle was read.
    keys: Vec<(i64, Key)>,
}

impl Seen {
    pub(super) fn begin(db: &Store, game: &'static dyn StoredGame) -> Result<Self> {
        let (edits, shared) = db.snapshot(|| Ok((db.edits()?, db.shared_rows(game)?)))?;
        Ok(Self { game, edits, shared, keys: Vec::new() })
    }

    pub(super) fn note(&mut self, id: i64, puzzle: &AnyPuzzle) {
        self.keys.push((id, self.game.key(puzzle)));
    }

    /// Those that have changed since, or all of them if something that judges read has.
    pub(super) fn edited(&self, db: &Store) -> Result<Vec<i64>> {
        let (game, mut edited) = (self.game, Vec::new());
        if db.edits()? == self.edits {
            return Ok(edited);
        }
        let is_shared_same = db.shared_rows(game)? == self.shared;
        for &(id, then) in BTreeSet::from_iter(&self.keys) {
            let now =
                db.find_puzzle(game, id)?.and_then(Result::ok).map(|puzzle| game.key(&puzzle));
            edited.extend((!is_shared_same || now != Some(then)).then_some(id));
        }
        Ok(edited)
    }
}
