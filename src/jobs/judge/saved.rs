//! Games that the database keeps, so that a player can come back to them.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use puzzledb_games::any::AnyPuzzle;
use puzzledb_games::model::{Result, Rows, Value, bail, fault, fault_of, values};
use puzzledb_games::tables::json_list;

use super::deals::Deals;
use super::play::{PlayOptions, Played, Replay};
use crate::jobs::{Database, Kind, Selection};
use crate::store::{SavedGame, Scope, Store, StoredGame};

/// Who plays until a name is given.
const NO_NAME: &str = "me";
/// The most characters of a player's name.
const LONGEST_NAME: usize = 60;

impl Database {
    /// A game of the puzzle with this id or name, for the [player](Self::player). Nothing is stored yet.
    ///
    /// ```
    /// use puzzledb::Database;
    ///
    /// let folder = tempfile::tempdir()?;
    /// let db = Database::open(folder.path().join("puzzles.db"))?;
    /// db.import_sample("queens")?;
    /// let mut game = db.new_game("queens", "four")?;
    /// game.moves.push("b1".into());
    /// let played = db.replay(&game, None)?;
    /// assert!(played.refusal.is_none() && db.save_game(&mut game, &played)?);
    /// assert_eq!(db.games_in_progress()?, [game]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new_game(&self, kind: &str, puzzle: &str) -> Result<SavedGame> {
        let (db, game) = (&self.db, Kind::named(kind)?.game);
        let id = db.resolve(&Scope::all(kind), puzzle)?;
        let puzzle = as_saved(game, &db.puzzle(game, id)?);
        let (kind, player) = (kind.to_owned(), self.player()?);
        Ok(SavedGame { kind, id, player, puzzle, ..SavedGame::default() })
    }

    /// How a game stands, with this stage of a hint if one is asked for. A move that is refused is passed over,
    /// and only the last one's refusal is told. Nothing is stored.
    pub fn replay(&self, saved: &SavedGame, hint_stage: Option<usize>) -> Result<Played> {
        let (db, (game, puzzle)) = (&self.db, own_puzzle(&self.db, saved)?);
        let (flags, seed, hint) = (saved.flags.clone(), saved.seed, hint_stage.is_some());
        let options = PlayOptions { hint, hint_stage, flags, seed, player: None };
        let mut replay = Replay::begin(db, game, (saved.id, &puzzle), &options)?;
        saved.moves.iter().try_for_each(|text| replay.play(text).map(drop))?;
        let mut played = replay.finish(is_stored(db, game, saved.id, &puzzle)?, &options)?;
        if played.mark.is_some() {
            played.uncounted = uncounted(db, game, saved, &puzzle)?;
        }
        Ok(played)
    }

    /// Stores a game that stands as `played` says. If it is over and not [`Played::uncounted`], it
    /// becomes an attempt too, whose `source` is `game` and its number, and whose `extra` counts any `hints`.
    ///
    /// It gives `false`, and stores nothing, if the game has been saved or discarded since it was read.
    pub fn save_game(&self, saved: &mut SavedGame, played: &Played) -> Result<bool> {
        let (db, (game, puzzle)) = (&self.db, own_puzzle(&self.db, saved)?);
        db.refuse_shard("keep games in")?;
        let stored = db.beside_readers(|| {
            let stored = db.write_game(saved, played.mark.is_some())?;
            if let Some(number) = stored.as_ref().and_then(|stored| stored.number)
                && played.mark.is_some()
                && played.moves > 0
                && uncounted(db, game, saved, &puzzle)?.is_none()
            {
                let extra = (saved.hints > 0).then(|| format!(r#"{{"hints":{}}}"#, saved.hints));
                let origin = (&*saved.player, &*format!("game {number}"));
                played.keep(db, game, &puzzle, origin, extra.as_deref())?;
            }
            Ok(stored)
        })?;
        Ok(stored.map(|stored| *saved = stored).is_some())
    }

    /// Notes that a game has been played for so long at least. That makes no new revision.
    pub fn save_clock(&self, number: i64, seconds: u64) -> Result<()> {
        let sql =
            "UPDATE saved_game SET seconds = ?2 WHERE number = ?1 AND seconds < ?2 AND NOT is_over";
        self.db.beside_readers(|| self.db.execute(sql, &values![number, seconds])).map(drop)
    }

    /// The game that is kept under this number.
    pub fn saved_game(&self, number: i64) -> Result<SavedGame> {
        let found = self.db.saved_games("number = ?", &[number.into()])?.pop();
        found.ok_or_else(|| fault!("there is no game {number}; it may have been discarded"))
    }

    /// The games that have not ended, the last played first.
    pub fn games_in_progress(&self) -> Result<Vec<SavedGame>> {
        self.db.saved_games("NOT is_over", &[])
    }

    /// Deletes a game. An attempt that it has become stays.
    pub fn discard_game(&self, number: i64) -> Result<()> {
        let sql = "DELETE FROM saved_game WHERE number = ?";
        self.db.beside_readers(|| self.db.execute(sql, &[number.into()])).map(drop)
    }

    /// The name under which new games are played.
    pub fn player(&self) -> Result<String> {
        let named = self.db.texts("SELECT player FROM store WHERE player IS NOT NULL", &[])?.pop();
        Ok(named.unwrap_or(NO_NAME.to_owned()))
    }

    /// Changes that name, and gives it as it is kept.
    pub fn set_player(&self, name: &str) -> Result<String> {
        let name = Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or(NO_NAME);
        if name.chars().count() > LONGEST_NAME {
            bail!("a player's name has at most {LONGEST_NAME} characters");
        }
        let write = || self.db.execute("UPDATE store SET player = ?", &[name.into()]);
        self.db.beside_readers(write).map(|_| name.to_owned())
    }

    /// The first selected puzzle past the id `after` that can be played, and that the [player](Self::player) has
    /// no game of, under any id, and no attempt at. `None` too if it is not found in this time, as when levels have to be worked
    /// out. The selection must name a kind or a set.
    pub fn untried(
        &self,
        selection: &Selection,
        after: i64,
        time: Duration,
    ) -> Result<Option<i64>> {
        let (db, player) = (&self.db, self.player()?);
        let (kind, mut scope) = selection.one_kind(db)?;
        let (game, name) = (kind.game, kind.name());
        for table in ["saved_game", "attempt_log"] {
            let sql = format!(
                "NOT EXISTS (SELECT 1 FROM {table} AS t WHERE t.id = p.id AND t.kind = ? AND t.player = ?)"
            );
            scope = scope.and(&sql, &values![name, &player]);
        }
        let sql = "SELECT puzzle FROM saved_game WHERE kind = ? AND player = ?";
        let played: HashSet<_> = db.texts(sql, &values![name, &player])?.into_iter().collect();
        let is_playable = |id| {
            let (puzzle, options) = (db.puzzle(game, id)?, PlayOptions::default());
            Ok(!played.contains(&as_saved(game, &puzzle))
                && !Replay::begin(db, game, (id, &puzzle), &options)?.is_over())
        };
        let first = || {
            let mut rest = scope.after(after);
            while let Some(id) = db.first_id(&rest)? {
                if fault_of(is_playable(id))?.unwrap_or(false) {
                    return Ok(Some(id));
                }
                rest = rest.after(id);
            }
            Ok(None)
        };
        let start = Instant::now();
        match fault_of(db.within(Some(time), || db.stoppably(first)))? {
            Err(_) if start.elapsed() >= time => Ok(None),
            found => found,
        }
    }
}

fn as_saved(game: &dyn StoredGame, puzzle: &AnyPuzzle) -> String {
    let mut row = Rows::new(game.about().puzzle_columns.len());
    game.write_puzzle(puzzle, &mut row);
    json_list(&Vec::from_iter(row.row(0).values().map(Value::of)))
}

fn own_puzzle(db: &Store, saved: &SavedGame) -> Result<(&'static dyn StoredGame, AnyPuzzle)> {
    let (game, row) = (Kind::named(&saved.kind)?.game, db.saved_puzzle(saved)?);
    if row.iter().next().map(|row| row.values().count()) != Some(game.about().puzzle_columns.len())
    {
        bail!("the game's copy of its puzzle is damaged");
    }
    Ok((game, game.read_puzzle(row.row(0))?))
}

/// Why a game cannot become an attempt, if it cannot.
fn uncounted(
    db: &Store,
    game: &dyn StoredGame,
    saved: &SavedGame,
    puzzle: &AnyPuzzle,
) -> Result<Option<String>> {
    if !is_stored(db, game, saved.id, puzzle)? {
        return Ok(Some("the puzzle has been edited or removed since the game began".to_owned()));
    }
    let admitted = fault_of(Deals::of(db, game.name())?.admit(&saved.player, saved.id))?;
    Ok(admitted.err().map(|refusal| refusal.to_string()))
}

fn is_stored(db: &Store, game: &dyn StoredGame, id: i64, puzzle: &AnyPuzzle) -> Result<bool> {
    let stored = db.find_puzzle(game, id)?.and_then(Result::ok);
    Ok(stored.is_some_and(|stored| game.are_equal(&stored, puzzle)))
}
