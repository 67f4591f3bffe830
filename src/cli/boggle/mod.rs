//! `puzzledb boggle`: lexicons, the steps of the paper, and its three applications.

mod best;
mod hint;
mod lexicon;
mod play;
mod score;
mod steps;

use super::Context;
use crate::engine::boggle::{Board, Found, Lexicon, Solver};
use crate::engine::literal::quote;
use crate::error::{Error, ErrorKind, Result};
use crate::read::boggle::{DEFAULT_LEXICON, Puzzle, lexicon_name};
use crate::store::boggle::{Boggle, lexicons};
use crate::store::puzzles::Span;
use crate::store::{Db, Kind};

/// Play, referee, give hints, look for the best board, and manage lexicons
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzledb boggle play --level casual --lexicon en
  puzzledb boggle score pers/latg/sine/ters --lexicon en ann.txt bob=plate,stain
  puzzledb boggle hint 1 --level 2
  puzzledb boggle lexicon import enable enable2k.txt --qu
  puzzledb boggle best --lexicon enable --seed 1")]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Play(play::Args),
    Score(score::Args),
    Hint(hint::Args),
    Best(best::Args),
    Lexicon(lexicon::Args),
    #[command(alias = "neighbors")]
    Neighbours(steps::NeighboursArgs),
    Lookup(steps::LookupArgs),
    Paths(steps::PathsArgs),
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        match self.command {
            Command::Play(args) => args.run(context),
            Command::Score(args) => args.run(context),
            Command::Hint(args) => args.run(context),
            Command::Best(args) => args.run(context),
            Command::Lexicon(args) => args.run(context),
            Command::Neighbours(args) => args.run(context),
            Command::Lookup(args) => args.run(context),
            Command::Paths(args) => args.run(context),
        }
    }
}

const BOARD_HELP: &str = "A board, such as pers/latg/sine/ters, or the id or name of a stored one";

#[derive(clap::Args)]
struct LexiconArg {
    /// The lexicon [default: fr, or the stored board's own if one is given]
    #[arg(long, value_name = "NAME", value_parser = lexicon_name)]
    lexicon: Option<String>,
}

/// A board with the lexicon that it is played with.
struct Table {
    board: Board,
    lexicon_name: String,
    lexicon: Lexicon,
}

impl Table {
    /// The board that `text` stands for.
    fn find(context: &Context, text: &str, wanted: &LexiconArg) -> Result<Self> {
        let db = context.read_if_there()?;
        let Puzzle { board, lexicon, .. } = find_puzzle(db.as_ref(), text)?;
        Self::new(db.as_ref(), board, wanted.lexicon.clone().unwrap_or(lexicon))
    }

    fn new(db: Option<&Db>, board: Board, lexicon_name: String) -> Result<Self> {
        Ok(Self { board, lexicon: lexicons::load(db, &lexicon_name)?, lexicon_name })
    }

    fn words(&self, context: &Context) -> Result<Vec<Found>> {
        Ok(Solver::new(&self.lexicon).words(&self.board, &context.monitor.budget())?)
    }
}

/// A stored board's id or name wins, since a name such as `best` is also a board of 2x2.
fn find_puzzle(db: Option<&Db>, text: &str) -> Result<Puzzle> {
    let stored = db
        .filter(|_| !text.contains('/'))
        .map(|db| (db, db.resolve(Boggle::NAME, text, Span::ALL)));
    match (stored, text.parse()) {
        (Some((db, Ok(id))), _) => db.puzzle::<Boggle>(id),
        (Some((_, Err(error))), _) if error.kind() != ErrorKind::Input => Err(error),
        // A name that several boards share is not to be taken for a small board.
        (Some((_, Err(error))), Ok(_)) if text.len() < 9 => {
            Err(Error::input(format!("{error}; a 2x2 board is written ab/cd")))
        }
        (_, Ok(board)) => Ok(Puzzle::new(board, DEFAULT_LEXICON)),
        (Some((_, Err(error))), Err(fault)) => {
            Err(Error::input(format!("{error}, and it is not a board: {fault}")))
        }
        (None, Err(fault)) => Err(Error::input(format!("{} is not a board: {fault}", quote(text)))),
    }
}
