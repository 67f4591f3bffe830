//! A game as a person plays it, a move at a time.

use crate::engine::Budget;
use crate::model::{Error, Game, Result};
use crate::store::Db;

/// The longest side of a board that is played.
const MAX_SIDE: usize = 32;

/// How a game is set up, and what to do with it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PlayOptions {
    /// Whether to give a hint.
    pub hint: bool,
    /// Who plays. A finished game is then kept as their attempt.
    pub player: Option<String>,
    /// In a game with a partner, how strong it is: `beginner`, `casual`, `expert` or `perfect`.
    pub partner: Option<String>,
    /// The seed of its choices.
    pub seed: u64,
}

/// What a player sees.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Scene {
    /// How many tiles a row has.
    pub columns: usize,
    /// The tiles, from the top left.
    pub tiles: Vec<Tile>,
    /// What can be written on a tile: `NAME=SYMBOL` writes it, `NAME=` erases, and `NAME~SYMBOL` pencils it in.
    pub symbols: Vec<String>,
    /// How the game stands, a line each.
    pub facts: Vec<String>,
}

/// A cell, a square or a die.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Tile {
    /// What moves call it.
    pub name: String,
    /// What is on it.
    pub text: String,
    /// What is pencilled on it.
    pub notes: Vec<String>,
    /// Words for its looks, such as `given`, `hole`, `attacked` or `hint`.
    pub marks: Vec<&'static str>,
    /// Whether its name is a move.
    pub is_move: bool,
    /// The tiles that its piece can go to, by the move `NAME>OTHER`.
    pub targets: Vec<String>,
}

impl Tile {
    pub(super) fn new(
        name: impl ToString,
        text: impl ToString,
        marks: &[(&'static str, bool)],
    ) -> Self {
        let marks = marks.iter().filter(|(_, has)| *has).map(|(mark, _)| *mark).collect();
        Self { name: name.to_string(), text: text.to_string(), marks, ..Self::default() }
    }
}

/// Advice, and the names of the tiles that it is about.
pub(crate) type Advice = (String, Vec<String>);

/// A game in progress.
pub(crate) trait Match {
    /// An input error refuses the move, and leaves the game as it was.
    fn play(&mut self, text: &str) -> Result<()>;
    fn scene(&self) -> Scene;
    fn hint(&self, budget: &Budget) -> Result<Advice>;
    /// The moves so far, as an answer that can be judged.
    fn answer(&self) -> String;
    fn is_over(&self) -> bool;

    /// What else there is to say at the end.
    fn ending(&self) -> Vec<String> {
        Vec::new()
    }
}

pub(crate) trait Playable: Game {
    fn begin(db: &Db, puzzle: Self::Puzzle, options: &PlayOptions) -> Result<Box<dyn Match>>;
}

pub(super) fn expect_playable(side: usize) -> Result<()> {
    if side > MAX_SIDE {
        return Err(Error::input(format!(
            "this board has a side of {side}, and games are played up to {MAX_SIDE}"
        )));
    }
    Ok(())
}
