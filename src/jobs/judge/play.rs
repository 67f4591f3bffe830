//! Replaying a person's moves. A game is nothing but its moves, so whoever keeps them can undo and resume.

use std::time::Duration;

use puzzledb_games::any::AnyPuzzle;
use puzzledb_games::game::{Advice, Match, Scene, Start};
use puzzledb_games::model::{Error, Result, Status, fault_of};

use super::check::{CheckOptions, Mark, Marker, keep};
use crate::jobs::{Database, Kind};
use crate::store::{Scope, Store, StoredGame};

/// How long a hint may take.
const HINT_TIMEOUT: Duration = Duration::from_secs(3);

/// How a game stands after some moves.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Played {
    /// What the player sees.
    pub scene: Scene,
    /// How many of the moves were played.
    pub moves: usize,
    /// Why the next one was not.
    pub refusal: Option<String>,
    /// The hint, if one was asked for. Its tiles have the mark `hint`, and the one to act on has `chosen` too.
    pub hint: Option<String>,
    /// Whether that hint has a further stage.
    pub has_more_hint: bool,
    /// The verdict, once the game is over.
    pub mark: Option<Mark>,
    /// What else there is to say then.
    pub ending: Vec<String>,
    /// Whether the puzzle is still stored as it is played. If not, the game cannot be kept as an attempt.
    pub is_stored: bool,
    /// Why a saved game that is over does not count as an attempt, if it does not.
    pub uncounted: Option<String>,
    /// The answer that was marked.
    #[serde(skip)]
    pub(super) answer: String,
}

/// How a game is set up, and what to do with it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PlayOptions {
    /// Whether to give a hint.
    pub hint: bool,
    /// How much it gives away, from 0. By default it gives all.
    pub hint_stage: Option<usize>,
    /// Who plays. A game that their moves finish is then kept as their attempt.
    pub player: Option<String>,
    /// The values of the game's [settings](Kind::controls), by name: `("partner", "expert")`.
    pub flags: Vec<(String, String)>,
    /// The seed of whatever the game leaves to chance.
    pub seed: u64,
}

impl Database {
    /// Plays moves on the puzzle with this id or name, as far as the first that is refused. A [`Tile`](crate::Tile)
    /// says what moves it has, and in Boggle a move is a word. In any game `!end` stops with the answer so far,
    /// and `!unsolvable` answers that there is none.
    ///
    /// ```
    /// use puzzledb::{Database, PlayOptions, Verdict};
    ///
    /// let folder = tempfile::tempdir()?;
    /// let db = Database::open(folder.path().join("puzzles.db"))?;
    /// db.import_sample("queens")?;
    /// let played = db.play("queens", "four", &["b1", "d2", "a3", "c4"], &PlayOptions::default())?;
    /// assert_eq!(played.mark.unwrap().verdict, Verdict::Correct);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn play(
        &self,
        kind: &str,
        puzzle: &str,
        moves: &[&str],
        options: &PlayOptions,
    ) -> Result<Played> {
        let (db, game) = (&self.db, Kind::named(kind)?.game);
        let id = db.resolve(&Scope::all(game.name()), puzzle)?;
        let puzzle = db.puzzle(game, id)?;
        let mut replay = Replay::begin(db, game, (id, &puzzle), options)?;
        for text in moves {
            if !replay.play(text)? {
                break;
            }
        }
        let played = replay.finish(true, options)?;
        if let Some(player) = options.player.as_ref().filter(|_| played.moves > 0) {
            played.keep(db, game, &puzzle, (player, "game"), None)?;
        }
        Ok(played)
    }
}

impl Played {
    /// Keeps it as an attempt, if it is over.
    pub(super) fn keep(
        &self,
        db: &Store,
        game: &dyn StoredGame,
        puzzle: &AnyPuzzle,
        (player, source): (&str, &str),
        extra: Option<&str>,
    ) -> Result<()> {
        let (player, source) = (Some(player.to_owned()), Some(source.to_owned()));
        let options = CheckOptions { player, source, ..CheckOptions::default() };
        self.mark
            .iter()
            .try_for_each(|mark| keep(db, game, (puzzle, &self.answer), (mark, extra), &options))
    }
}

/// A game that is being played from its start.
pub(super) struct Replay<'a> {
    db: &'a Store,
    game: &'a dyn StoredGame,
    id: i64,
    puzzle: &'a AnyPuzzle,
    round: Box<dyn Match>,
    moves: usize,
    /// Why the last move was not played.
    refusal: Option<String>,
    /// What the player has stopped with.
    answer: Option<String>,
}

impl<'a> Replay<'a> {
    pub(super) fn begin(
        db: &'a Store,
        game: &'a dyn StoredGame,
        (id, puzzle): (i64, &'a AnyPuzzle),
        options: &PlayOptions,
    ) -> Result<Self> {
        let start =
            Start { flags: &options.flags, seed: options.seed, budget: &db.monitor.budget() };
        let round = game.begin(&game.shared(db)?, puzzle, start)?;
        Ok(Self { db, game, id, puzzle, round, moves: 0, refusal: None, answer: None })
    }

    pub(super) fn is_over(&self) -> bool {
        self.answer.is_some() || self.round.is_over()
    }

    /// Says whether the move was played.
    pub(super) fn play(&mut self, text: &str) -> Result<bool> {
        self.db.monitor.check()?;
        let outcome = match text {
            _ if self.is_over() => Err(Error::input("the game is over")),
            "!end" | "!unsolvable" => {
                let none = Status::Unsolvable.name().to_owned();
                self.answer = Some(if text == "!end" { self.round.answer() } else { none });
                Ok(())
            }
            _ => self.round.play(text),
        };
        self.refusal = fault_of(outcome)?.err().map(|fault| fault.to_string());
        self.moves += usize::from(self.refusal.is_none());
        Ok(self.refusal.is_none())
    }

    /// How the game stands. If its puzzle `is_stored`, that one's results save work.
    pub(super) fn finish(self, is_stored: bool, options: &PlayOptions) -> Result<Played> {
        let (is_over, Self { db, game, id, puzzle, round, moves, refusal, answer }) =
            (self.is_over(), self);
        let mut played = Played {
            scene: round.scene(),
            moves,
            refusal,
            hint: None,
            has_more_hint: false,
            mark: None,
            ending: Vec::new(),
            is_stored,
            uncounted: None,
            answer: answer.unwrap_or_else(|| round.answer()),
        };
        let budget = &db.monitor.budget();
        if is_over {
            let best = is_stored.then(|| db.best_for(game, id, puzzle, &played.answer));
            let marker = Marker::new(game, &game.kept_shared(db)?, &CheckOptions::default())?;
            let best = best.transpose()?.flatten();
            // The answer is made of moves that were played, so it may be empty but is never malformed.
            let mark = marker.mark(id, puzzle, best.as_ref(), &played.answer, budget)?;
            played.mark = Some(Mark { malformed: false, ..mark });
            played.ending = round.ending();
        } else if options.hint {
            let mut stages = fault_of(round.hint(&budget.clone().with_timeout(HINT_TIMEOUT)))?
                .unwrap_or_else(|fault| vec![Advice::plain(format!("There is no hint: {fault}."))]);
            let stage = options.hint_stage.unwrap_or(usize::MAX).min(stages.len() - 1);
            played.has_more_hint = stage + 1 < stages.len();
            let Advice { text, tiles, chosen } = stages.swap_remove(stage);
            for tile in played.scene.tiles.iter_mut().filter(|tile| tiles.contains(&tile.name)) {
                tile.marks.push("hint");
                tile.marks.extend((chosen.as_ref() == Some(&tile.name)).then_some("chosen"));
            }
            played.hint = Some(text);
        }
        Ok(played)
    }
}
