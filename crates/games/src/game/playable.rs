//! A game as a person plays it, a move at a time.

use puzzledb_engine::Budget;

use super::rules::Game;
use crate::model::{Flags, Result, bail};

/// The longest side of a board that is played.
const MAX_SIDE: usize = 32;

/// What a front end needs to let someone play a game.
#[derive(Clone, Copy, Debug)]
pub struct Controls {
    /// How to make a move, in a sentence or two.
    pub instructions: &'static str,
    /// Whether a move is a word, and the game a round against the clock.
    pub takes_words: bool,
    /// Whether "it has no solution" can be the answer.
    pub may_be_unsolvable: bool,
    /// What the player chooses before a game.
    pub settings: &'static [Setting],
}

impl Controls {
    /// Those of a puzzle that is played on its tiles.
    pub(crate) const fn of_tiles(instructions: &'static str) -> Self {
        Self { instructions, takes_words: false, may_be_unsolvable: true, settings: &[] }
    }
}

/// A choice that a player makes before a game.
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    /// Its name as a flag.
    pub name: &'static str,
    /// What a page calls it.
    pub label: &'static str,
    /// Its values.
    pub choices: &'static [&'static str],
    /// The value that it has unless another is chosen.
    pub default: &'static str,
}

/// What a player sees.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Scene {
    /// How many tiles a row has.
    pub columns: usize,
    /// What messages call each row, from the top. There are none if no message names a tile.
    pub row_labels: Vec<String>,
    /// What they call each column, from the left.
    pub column_labels: Vec<String>,
    /// The tiles, from the top left.
    pub tiles: Vec<Tile>,
    /// What can be written on a tile: `NAME=SYMBOL` writes it, `NAME=` erases, and `NAME~SYMBOL` pencils it in.
    pub symbols: Vec<String>,
    /// How the game stands, a line each.
    pub facts: Vec<String>,
    /// The jumps that the player has, and those that are still to be won.
    pub jumps: Vec<Jumps>,
    /// The rules that are this puzzle's own, a sentence each.
    pub rules: Vec<String>,
    /// A picture that lies under the tiles.
    pub backdrop: Option<Backdrop>,
}

/// Some jumps, to be drawn as arrows.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Jumps {
    /// Whose they are.
    pub label: String,
    /// How far each goes down, and to the right.
    pub steps: Vec<(i64, i64)>,
}

/// What is drawn on a board, such as cages and arrows.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Backdrop {
    /// An SVG document.
    pub svg: String,
    /// Whether it reaches one tile beyond the board on each side.
    pub has_margin: bool,
}

impl Scene {
    pub(crate) fn new(
        columns: usize,
        tiles: impl Iterator<Item = Tile>,
        facts: Vec<String>,
    ) -> Self {
        Self { columns, tiles: tiles.collect(), facts, ..Self::default() }
    }

    pub(crate) fn labelled(
        self,
        rows: impl Iterator<Item: ToString>,
        columns: impl Iterator<Item: ToString>,
    ) -> Self {
        let row_labels = rows.map(|label| label.to_string()).collect();
        Self { row_labels, column_labels: columns.map(|it| it.to_string()).collect(), ..self }
    }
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
    /// The tiles that its piece can go to, by the move `NAME>OTHER`; or the dice that a word can go on to.
    pub targets: Vec<String>,
}

impl Tile {
    pub(crate) fn new(
        name: impl ToString,
        text: impl ToString,
        marks: &[(&'static str, bool)],
    ) -> Self {
        let marks = marks.iter().filter(|(_, has)| *has).map(|(mark, _)| *mark).collect();
        Self { name: name.to_string(), text: text.to_string(), marks, ..Self::default() }
    }
}

/// One stage of a hint.
#[derive(Default)]
pub struct Advice {
    pub text: String,
    /// The names of the tiles that it is about.
    pub tiles: Vec<String>,
    /// The one of them on which the player acts next.
    pub chosen: Option<String>,
}

impl Advice {
    /// Advice to act on the first of some tiles.
    pub(crate) fn at(text: impl ToString, tiles: impl IntoIterator<Item: ToString>) -> Self {
        let tiles = Vec::from_iter(tiles.into_iter().map(|tile| tile.to_string()));
        Self { text: text.to_string(), chosen: tiles.first().cloned(), tiles }
    }

    /// Advice about no tile.
    pub fn plain(text: impl ToString) -> Self {
        Self { text: text.to_string(), ..Self::default() }
    }
}

/// A game in progress.
pub trait Match {
    /// An input error refuses the move, and leaves the game as it was.
    fn play(&mut self, text: &str) -> Result<()>;
    fn scene(&self) -> Scene;
    /// A hint in stages, each of which gives more away. There is at least one.
    fn hint(&self, budget: &Budget) -> Result<Vec<Advice>>;
    /// The moves so far, as an answer that can be judged.
    fn answer(&self) -> String;
    fn is_over(&self) -> bool;

    /// What else there is to say at the end.
    fn ending(&self) -> Vec<String> {
        Vec::new()
    }
}

pub trait Playable: Game {
    const CONTROLS: Controls;

    fn begin(shared: &Self::Shared, puzzle: Self::Puzzle, start: Start) -> Result<Box<dyn Match>>;
}

/// How a game starts.
pub struct Start<'a> {
    /// The values of its [`Controls::settings`].
    pub flags: &'a Flags,
    /// The seed of whatever it leaves to chance.
    pub seed: u64,
    pub budget: &'a Budget,
}

pub(crate) fn expect_playable(side: usize) -> Result<()> {
    if side > MAX_SIDE {
        bail!("this board has a side of {side}, and games are played up to {MAX_SIDE}");
    }
    Ok(())
}
