//! Replaying a person's moves. A game is nothing but its moves, so whoever keeps them can undo and resume.

use std::time::Duration;

use puzzledb_games::game::{Scene, Start};
use puzzledb_games::model::{Error, Result, Status, fault_of};

use super::check::{CheckOptions, Mark};
use crate::jobs::{Database, Kind};
use crate::store::Scope;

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
    /// The hint, if one was asked for. Its tiles have the mark `hint`.
    pub hint: Option<String>,
    /// The verdict, once the game is over.
    pub mark: Option<Mark>,
    /// What else there is to say then.
    pub ending: Vec<String>,
}

/// How a game is set up, and what to do with it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PlayOptions {
    /// Whether to give a hint.
    pub hint: bool,
    /// Who plays. A finished game is then kept as their attempt.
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
        let start =
            Start { flags: &options.flags, seed: options.seed, budget: &db.monitor.budget() };
        let mut round = game.begin(&game.shared(db)?, &db.puzzle(game, id)?, start)?;
        let (mut played, mut refusal, mut answer) = (0, None, None);
        for &text in moves {
            db.monitor.check()?;
            let outcome = match text {
                _ if answer.is_some() || round.is_over() => Err(Error::input("the game is over")),
                "!end" | "!unsolvable" => {
                    answer = Some(if text == "!end" {
                        round.answer()
                    } else {
                        Status::Unsolvable.name().to_owned()
                    });
                    Ok(())
                }
                _ => round.play(text),
            };
            if let Err(fault) = fault_of(outcome)? {
                refusal = Some(fault.to_string());
                break;
            }
            played += 1;
        }

        let mut played = Played {
            scene: round.scene(),
            moves: played,
            refusal,
            hint: None,
            mark: None,
            ending: Vec::new(),
        };
        if let Some(answer) = answer.or_else(|| round.is_over().then(|| round.answer())) {
            let keeping = CheckOptions {
                save: options.player.is_some(),
                player: options.player.clone(),
                source: Some("game".into()),
                ..CheckOptions::default()
            };
            played.mark = Some(self.check_with(kind, &id.to_string(), &answer, &keeping)?);
            played.ending = round.ending();
        } else if options.hint {
            let advice = fault_of(round.hint(&db.monitor.budget().with_timeout(HINT_TIMEOUT)))?;
            let (hint, tiles) =
                advice.unwrap_or_else(|fault| (format!("There is no hint: {fault}."), Vec::new()));
            played
                .scene
                .tiles
                .iter_mut()
                .filter(|tile| tiles.contains(&tile.name))
                .for_each(|tile| tile.marks.push("hint"));
            played.hint = Some(hint);
        }
        Ok(played)
    }
}
