//! Refereeing several players' lists.

use puzzledb_engine::boggle::game::Ruling;

use super::setup::Setup;
use crate::boggle::lexicon::words::{word_list, written_words};
use crate::model::{Result, bail};
use crate::read::{Input, Open};

/// A player, and what they wrote.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Player {
    /// Their name.
    pub name: String,
    /// Their words, separated by spaces, commas or line ends.
    pub words: String,
}

impl Player {
    /// A player of this name.
    pub fn new(name: impl Into<String>, words: impl Into<String>) -> Self {
        Self { name: name.into(), words: words.into() }
    }

    /// The player that a file of words is named after.
    pub fn read(source: &dyn Open) -> Result<Self> {
        let mut input = Input::plain(source)?;
        Ok(Self::new(input.origin().set, word_list(&mut input)?))
    }
}

/// How one player did.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Score {
    /// Their name.
    pub player: String,
    /// The points of their words.
    pub points: u32,
    /// Whether nobody has more.
    pub is_first: bool,
    /// How many of their words scored.
    pub scored: usize,
    /// How many were cancelled, because another player has them too.
    pub shared: usize,
    /// How many were refused.
    pub refused: usize,
    /// Each word as they wrote it.
    pub words: Vec<ScoredWord>,
}

/// One entry of a player's list.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct ScoredWord {
    /// As it was written.
    pub word: String,
    /// What it earns.
    pub points: u32,
    /// What the referee says of it.
    pub ruling: String,
}

impl Setup {
    /// Each player's score, in their order. No two may have one name.
    pub fn score(&self, players: &[Player]) -> Result<Vec<Score>> {
        for (at, Player { name, .. }) in players.iter().enumerate() {
            if players[..at].iter().any(|earlier| earlier.name == *name) {
                bail!("two players are called `{name}`");
            }
        }
        let lists: Vec<_> = players.iter().map(|player| written_words(&player.words)).collect();
        let rulings = self.referee(&lists);
        let most = rulings.iter().map(|rulings| points(rulings)).max();
        let score = |((player, list), rulings): ((&Player, &Vec<&str>), &Vec<Ruling>)| {
            let scored = rulings.iter().filter(|ruling| ruling.points() > 0).count();
            let shared = rulings.iter().filter(|&ruling| *ruling == Ruling::Shared).count();
            let entry = |(word, ruling): (&&str, &Ruling)| ScoredWord {
                word: (*word).to_owned(),
                points: ruling.points(),
                ruling: ruling.to_string(),
            };
            Score {
                player: player.name.clone(),
                points: points(rulings),
                is_first: Some(points(rulings)) == most,
                scored,
                shared,
                refused: rulings.len() - scored - shared,
                words: list.iter().zip(rulings).map(entry).collect(),
            }
        };
        Ok(players.iter().zip(&lists).zip(&rulings).map(score).collect())
    }
}

pub(super) fn points(rulings: &[Ruling]) -> u32 {
    rulings.iter().map(Ruling::points).sum()
}
