//! A board with the lexicon that it is played with.

use super::draw::board_text;
use super::game::{Boggle, GenerateOptions};
use super::lexicons;
use super::puzzle::Puzzle;
use crate::draw::Ink;
use crate::engine::boggle::game::{self, Ruling};
use crate::engine::boggle::{self, Board, Cell, Found, Lexicon};
use crate::engine::{Budget, Rng};
use crate::model::{Error, ErrorKind, Flags, Game, Options, Result, quote};
use crate::store::{Db, Scope};

/// A board, and the lexicon that it is played with.
#[non_exhaustive]
pub struct Setup {
    /// The board.
    pub board: Board,
    /// The lexicon.
    pub lexicon: Lexicon,
    /// The lexicon's name.
    pub lexicon_name: String,
}

impl Setup {
    pub(crate) fn load(db: Option<&Db>, board: Board, lexicon_name: String) -> Result<Self> {
        let lexicon = lexicons::load(db, &lexicon_name)?;
        Ok(Self { board: lexicon.play(&board).into_owned(), lexicon, lexicon_name })
    }

    /// A shake of the dice, under the options that `generate` takes.
    pub(crate) fn shake(db: Option<&Db>, flags: &Flags, rng: &mut Rng) -> Result<Self> {
        let (dice, lexicon) = GenerateOptions::read(flags)?.dice_and_lexicon();
        Self::load(db, dice.shake(rng), lexicon)
    }

    /// Every word of the board, in alphabetical order.
    pub fn words(&self, budget: &Budget) -> Result<Vec<Found>> {
        Ok(boggle::Solver::new(&self.lexicon).words(&self.board, budget)?)
    }

    /// The ruling on each word of each player's list. Words that players share are cancelled.
    pub fn referee(&self, lists: &[Vec<&str>]) -> Vec<Vec<Ruling>> {
        game::referee(&self.board, &self.lexicon, lists)
    }

    /// The board as lines of text, with a path drawn between its tiles.
    pub fn draw(&self, path: &[Cell], ink: Ink) -> String {
        board_text(&self.board, self.lexicon.qu(), path, ink)
    }
}

/// A stored board's id or name wins, since a name such as `best` is also a board of 2x2. A board that is
/// written out is played with `lexicon`.
pub(crate) fn find_puzzle(db: Option<&Db>, text: &str, lexicon: &str) -> Result<Puzzle> {
    let stored = db
        .filter(|_| !text.contains('/'))
        .map(|db| (db, db.resolve(&Scope::all(Boggle::NAME), text)));
    match (stored, Board::as_written(text)) {
        (Some((db, Ok(id))), _) => db.puzzle::<Boggle>(id),
        (Some((_, Err(error))), _) if error.kind() != ErrorKind::Input => Err(error),
        // A name that several boards share is not to be taken for a small board.
        (Some((_, Err(error))), Ok(_)) if text.len() < 9 => {
            Err(Error::input(format!("{error}; a 2x2 board is written ab/cd")))
        }
        (_, Ok(board)) => Ok(Puzzle::new(board, lexicon)),
        (Some((_, Err(error))), Err(fault)) => {
            Err(Error::input(format!("{error}, and it is not a board: {fault}")))
        }
        (None, Err(fault)) => Err(Error::input(format!("{} is not a board: {fault}", quote(text)))),
    }
}
