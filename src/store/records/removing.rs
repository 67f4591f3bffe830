//! Deleting puzzles, with all that is known about them. Triggers are off, so this does their work.

use puzzledb_games::model::{Result, values};

use super::sets::Set;
use crate::store::connection::store::Store;
use crate::store::games::stored::StoredGame;
use puzzledb_games::tables::json_list;

/// What went with some puzzles.
#[derive(Clone, Copy, Default)]
pub(crate) struct Removed {
    pub(crate) puzzles: u64,
    pub(crate) results: u64,
    pub(crate) attempts: u64,
}

impl std::ops::AddAssign for Removed {
    fn add_assign(&mut self, other: Self) {
        self.puzzles += other.puzzles;
        self.results += other.results;
        self.attempts += other.attempts;
    }
}

/// How many puzzles one statement deletes.
const AT_ONCE: usize = 1 << 14;

impl Store {
    /// Deletes these puzzles of a set.
    pub(crate) fn remove_puzzles(
        &self,
        game: &dyn StoredGame,
        set: &Set,
        ids: &[i64],
    ) -> Result<Removed> {
        let mut removed = Removed::default();
        if ids.is_empty() {
            return Ok(removed);
        }
        for ids in ids.chunks(AT_ONCE) {
            self.monitor.check()?;
            let list = json_list(ids);
            let members = format!("id IN (SELECT value FROM json_each('{list}'))");
            game.retire(self, &format!("SELECT id FROM {}_puzzle WHERE {members}", game.name()))?;
            removed += self.delete(game, &members)?;
        }
        self.forget_sources(set)?;
        self.execute("UPDATE puzzle_set SET edits = edits + 1 WHERE id = ?", &[set.id.into()])?;
        self.note_edit().map(|()| removed)
    }

    /// `members` is a condition on `KIND_puzzle`.
    pub(super) fn delete(&self, game: &dyn StoredGame, members: &str) -> Result<Removed> {
        let kind = game.name();
        let delete = |table: &str, condition: String| {
            self.execute(&format!("DELETE FROM {table} WHERE {condition}"), &[])
                .map(|count| count as u64)
        };
        let of_members =
            |column: &str| format!("{column} IN (SELECT id FROM {kind}_puzzle WHERE {members})");
        let of_kind = || format!("kind = '{kind}' AND {}", of_members("id"));
        for (table, column) in game.other_tables() {
            delete(table, of_members(column))?;
        }
        delete("piece", of_kind())?;
        delete("deal_log", of_kind())?;
        // A game in progress goes on with its own copy of the puzzle.
        delete("saved_game", format!("is_over AND {}", of_kind()))?;
        Ok(Removed {
            results: delete(&format!("{kind}_outcome"), of_members("id"))?,
            attempts: delete("attempt_log", of_kind())?,
            puzzles: delete(&format!("{kind}_puzzle"), members.to_owned())?,
        })
    }

    /// How many attempts there are at these puzzles.
    pub(crate) fn count_attempts(&self, kind: &str, ids: &[i64]) -> Result<u64> {
        let sql = "SELECT count(*) FROM attempt_log WHERE kind = ? AND id IN (SELECT value FROM json_each(?))";
        Ok(self.integer(sql, &values![kind, &json_list(ids)])?.unwrap_or(0) as u64)
    }
}
