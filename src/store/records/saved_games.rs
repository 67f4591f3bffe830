//! Games that people play, and who plays.

use puzzledb_games::model::{Error, Result, Row, Rows, ValueRef, values};
use puzzledb_games::tables::json_list;

use crate::store::connection::store::Store;

/// A game, which is its moves and its own copy of its puzzle.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SavedGame {
    /// What the database keeps it under; `None` until it is first saved.
    pub number: Option<i64>,
    /// The puzzle's kind.
    pub kind: String,
    /// Its id. The stored puzzle may have been edited or removed since the game began.
    pub id: i64,
    /// Who plays.
    pub player: String,
    /// The values of the game's settings, by name.
    pub flags: Vec<(String, String)>,
    /// The seed of whatever the game leaves to chance.
    pub seed: u64,
    /// How a front end came to this puzzle, in its own terms, so that it can offer the next.
    pub series: String,
    /// The moves so far.
    pub moves: Vec<String>,
    /// The time that has been played, in a game against the clock.
    pub seconds: u64,
    /// How many hints were given, each stage counting as one.
    pub hints: u64,
    /// How often it has been saved.
    pub revision: u64,
    /// Whether it had ended when it was saved.
    pub is_over: bool,
    /// When that was, in UTC.
    pub played_at: String,
    /// The puzzle's columns, as a JSON array.
    pub(crate) puzzle: String,
}

const COLUMNS: &str = "number, kind, id, player, puzzle, flags, seed, series, moves, seconds, hints, revision, is_over, played_at";

impl SavedGame {
    fn from_row(row: Row) -> Result<Self> {
        let ([number, kind, id, player, puzzle, flags, seed], rest) = row.split();
        let [series, moves, seconds, hints, revision, is_over, played_at] = rest.array();
        Ok(Self {
            number: Some(number.integer()?),
            kind: kind.to_string(),
            id: id.integer()?,
            player: player.to_string(),
            flags: serde_json::from_str(flags.text()?).map_err(Error::database)?,
            seed: seed.integer::<i64>()?.cast_unsigned(),
            series: series.to_string(),
            moves: serde_json::from_str(moves.text()?).map_err(Error::database)?,
            seconds: seconds.integer()?,
            hints: hints.integer()?,
            revision: revision.integer()?,
            is_over: is_over == ValueRef::Integer(1),
            played_at: played_at.to_string(),
            puzzle: puzzle.to_string(),
        })
    }
}

impl Store {
    /// Those that meet a condition, the last played first.
    pub(crate) fn saved_games(
        &self,
        condition: &str,
        arguments: &[ValueRef],
    ) -> Result<Vec<SavedGame>> {
        let sql = format!(
            "SELECT {COLUMNS} FROM saved_game WHERE {condition} ORDER BY played_at DESC, number DESC"
        );
        self.select(&sql, arguments)?.iter().map(SavedGame::from_row).collect()
    }

    /// A row with the columns of a game's puzzle.
    pub(crate) fn saved_puzzle(&self, game: &SavedGame) -> Result<Rows> {
        let values = self.select("SELECT value FROM json_each(?)", &values![&game.puzzle])?;
        let mut row = Rows::new(values.len());
        row.extend(values.iter().map(|value| value.at(0)));
        Ok(row)
    }

    /// Writes a game as its next revision, and gives what is then stored. It gives `None`, and writes nothing, if
    /// the game has been saved or discarded since it was read. Call it in a transaction.
    pub(crate) fn write_game(&self, game: &SavedGame, is_over: bool) -> Result<Option<SavedGame>> {
        let SavedGame {
            number, kind, id, player, puzzle, series, seconds, hints, revision, ..
        } = game;
        let sql = "SELECT 1 FROM saved_game WHERE number = ? AND revision = ? AND NOT is_over";
        if number.is_some() && !self.has(sql, &values![*number, *revision])? {
            return Ok(None);
        }
        let (flags, moves, seed) =
            (json_list(&game.flags), json_list(&game.moves), game.seed.cast_signed());
        let sql = format!(
            "INSERT INTO saved_game ({COLUMNS})
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ? + 1, ?, strftime('%Y-%m-%dT%H:%M:%fZ', 'now'))
             ON CONFLICT DO UPDATE SET (player, flags, moves, seconds, hints, revision, is_over, played_at) = (
                 excluded.player, excluded.flags, excluded.moves, max(seconds, excluded.seconds),
                 excluded.hints, excluded.revision, excluded.is_over, excluded.played_at)"
        );
        let start = values![*number, kind, *id, player, puzzle, &flags, seed, series];
        self.execute(
            &sql,
            &[&start[..], &values![&moves, *seconds, *hints, *revision, is_over]].concat(),
        )?;
        Ok(self.saved_games("number = coalesce(?, last_insert_rowid())", &values![*number])?.pop())
    }
}
