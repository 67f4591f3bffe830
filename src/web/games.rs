//! Where games are kept: in the database, or if that must not change, in memory until the server stops.

use std::collections::BTreeMap;
use std::sync::Mutex;

use puzzledb::{Database, Played, Result, SavedGame, fault};

use super::jobs::locked;

/// The most games that are kept in memory. The oldest makes way.
const MOST_IN_MEMORY: usize = 1000;

pub(crate) enum Games {
    InDatabase,
    /// With the last number that was given out.
    InMemory(Mutex<(i64, BTreeMap<i64, SavedGame>)>),
}

/// Each method does what the database's own does.
impl Games {
    pub(crate) fn new(read_only: bool) -> Self {
        if read_only { Self::InMemory(Mutex::default()) } else { Self::InDatabase }
    }

    pub(crate) fn get(&self, db: &Database, number: i64) -> Result<SavedGame> {
        let Self::InMemory(games) = self else { return db.saved_game(number) };
        locked(games).1.get(&number).cloned().ok_or_else(|| fault!("there is no game {number}"))
    }

    pub(crate) fn in_progress(&self, db: &Database) -> Result<Vec<SavedGame>> {
        let Self::InMemory(games) = self else { return db.games_in_progress() };
        Ok(locked(games).1.values().rev().filter(|game| !game.is_over).cloned().collect())
    }

    pub(crate) fn save(
        &self,
        db: &Database,
        game: &mut SavedGame,
        played: &Played,
    ) -> Result<bool> {
        let Self::InMemory(games) = self else { return db.save_game(game, played) };
        let (last, games) = &mut *locked(games);
        let is_current = |number| games.get(&number).is_some_and(|it| it.revision == game.revision);
        if !game.number.is_none_or(is_current) {
            return Ok(false);
        }
        *last += i64::from(game.number.is_none());
        (game.revision, game.is_over) = (game.revision + 1, played.mark.is_some());
        games.insert(*game.number.get_or_insert(*last), game.clone());
        if games.len() > MOST_IN_MEMORY {
            games.pop_first();
        }
        Ok(true)
    }

    pub(crate) fn save_clock(&self, db: &Database, number: i64, seconds: u64) -> Result<()> {
        let Self::InMemory(games) = self else { return db.save_clock(number, seconds) };
        locked(games).1.entry(number).and_modify(|game| game.seconds = seconds.max(game.seconds));
        Ok(())
    }

    pub(crate) fn discard(&self, db: &Database, number: i64) -> Result<()> {
        let Self::InMemory(games) = self else { return db.discard_game(number) };
        locked(games).1.remove(&number);
        Ok(())
    }
}
