//! Replaying a person's moves. A game is nothing but its moves, so whoever keeps them can undo and resume.

use std::time::Duration;

use super::check::{CheckOptions, Mark, check};
use crate::kinds::Kind;
use crate::kinds::playable::{PlayOptions, Scene};
use crate::model::{Error, Result, Status, fault_of};
use crate::store::{Db, Scope};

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

pub(crate) fn play<K: Kind>(
    db: &Db,
    id: i64,
    moves: &[&str],
    options: &PlayOptions,
) -> Result<Played> {
    let mut game = K::begin(db, db.puzzle::<K>(id)?, options)?;
    let (mut played, mut refusal, mut answer) = (0, None, None);
    for &text in moves {
        db.monitor.check()?;
        let outcome = match text {
            _ if answer.is_some() || game.is_over() => Err(Error::input("the game is over")),
            "!end" | "!unsolvable" => {
                answer = Some(if text == "!end" {
                    game.answer()
                } else {
                    Status::Unsolvable.name().to_owned()
                });
                Ok(())
            }
            _ => game.play(text),
        };
        if let Err(fault) = fault_of(outcome)? {
            refusal = Some(fault.to_string());
            break;
        }
        played += 1;
    }

    let mut played = Played {
        scene: game.scene(),
        moves: played,
        refusal,
        hint: None,
        mark: None,
        ending: Vec::new(),
    };
    if let Some(answer) = answer.or_else(|| game.is_over().then(|| game.answer())) {
        let keeping = CheckOptions {
            save: options.player.is_some(),
            player: options.player.clone(),
            source: Some("game".into()),
            ..CheckOptions::default()
        };
        played.mark = Some(check::<K>(
            db,
            &Scope::all(K::NAME),
            (&id.to_string(), &answer),
            &keeping,
            &db.monitor.budget(),
        )?);
        played.ending = game.ending();
    } else if options.hint {
        let advice = fault_of(game.hint(&db.monitor.budget().with_timeout(HINT_TIMEOUT)))?;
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
