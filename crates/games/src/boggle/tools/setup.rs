//! A board with the lexicon that it is played with.

use puzzledb_engine::boggle::game::{self, Ruling};
use puzzledb_engine::boggle::{self, Board, Cell, Found, Lexicon};
use puzzledb_engine::{Budget, Rng};

use crate::boggle::draw::board_text;
use crate::boggle::lexicon::filter::Filter;
use crate::boggle::lexicon::lexicons::Lexicons;
use crate::boggle::shaking::{GenerateOptions, Shaker};
use crate::draw::Ink;
use crate::model::{Flags, Options, Result};

/// A board, and the lexicon that it is played with.
#[non_exhaustive]
pub struct Setup {
    /// The board.
    pub board: Board,
    /// The lexicon.
    pub lexicon: Lexicon,
    /// The lexicon's name.
    pub lexicon_name: String,
    /// The words that hints and the partner leave out. [`Filter::NONE`] puts them back.
    pub filter: Filter,
}

impl Setup {
    #[doc(hidden)]
    pub fn load(lexicons: &Lexicons, board: Board, lexicon_name: String) -> Result<Self> {
        let lexicon = lexicons.take(&lexicon_name)?;
        let (board, filter) = (lexicon.play(&board).into_owned(), lexicons.filter(&lexicon));
        Ok(Self { board, lexicon, lexicon_name, filter })
    }

    /// A shake of the dice, under the options that `generate` takes.
    #[doc(hidden)]
    pub fn shake(lexicons: &Lexicons, flags: &Flags, rng: &mut Rng) -> Result<Self> {
        let shaker = Shaker::new(GenerateOptions::read(flags)?)?;
        Self::load(lexicons, shaker.shake(lexicons, rng, &Budget::default())?, shaker.lexicon)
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
