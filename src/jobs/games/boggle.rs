//! Boggle's own tools: lexicons, refereeing, hints, rounds, the best board, and the paper's steps.
//!
//! A function that takes no database knows only the built-in lexicons.

mod best;
mod lab;

use puzzledb_engine::Rng;
use puzzledb_engine::boggle::{Board, Lexicon};
pub use puzzledb_games::boggle::{
    Best, DEFAULT_LEXICON, Ending, Filter, HINT_LEVELS, Lookup, PathOptions, Player, Probe, Round,
    Score, ScoredWord, Search, Setup, WordList, blank_board, lexicon_name, lookup, parse_cell,
    remaining, summary, write_path, written_words,
};
use puzzledb_games::boggle::{Boggle, Puzzle};
use puzzledb_games::game::Game;
use puzzledb_games::model::{ErrorKind, Result, fault, quote};

use crate::jobs::database::{Database, connection};
use crate::jobs::load::order::inline_files;
pub use crate::store::games::boggle::lexicons::LexiconInfo;
use crate::store::games::boggle::lexicons::{self, at_hand};
use crate::store::{Scope, Store};
pub use best::{BestBoard, BestOptions, best_boards, check_best, keep_board, search};
pub use lab::PAPER;

/// The database's lexicon of this name, else the built-in one.
pub fn lexicon(database: Option<&Database>, name: &str) -> Result<Lexicon> {
    at_hand(connection(database))?.take(&lexicon_name(name)?)
}

/// Every lexicon that can be used.
pub fn lexicons(database: Option<&Database>) -> Result<Vec<LexiconInfo>> {
    lexicons::list(connection(database))
}

/// Stores a lexicon, and returns how many results that drops, because they used another of its name.
/// `None` if it was there already.
pub fn save_lexicon(database: &Database, list: &WordList) -> Result<Option<usize>> {
    lexicons::save(&database.db, list)
}

/// Deletes a stored lexicon, and returns how many results went with it.
pub fn remove_lexicon(database: &Database, name: &str) -> Result<usize> {
    lexicons::remove(&database.db, &lexicon_name(name)?)
}

/// The stored board with this id or name, or else the board that `text` is.
pub fn board(database: Option<&Database>, text: &str) -> Result<Board> {
    find_puzzle(connection(database), text, DEFAULT_LEXICON).map(|puzzle| puzzle.board)
}

/// The same board, with `lexicon` or else its own.
pub fn setup(database: Option<&Database>, text: &str, lexicon: Option<&str>) -> Result<Setup> {
    let (db, named) = (connection(database), lexicon.map(lexicon_name).transpose()?);
    let Puzzle { board, lexicon: own, .. } =
        find_puzzle(db, text, named.as_deref().unwrap_or(DEFAULT_LEXICON))?;
    Setup::load(&at_hand(db)?, board, named.unwrap_or(own))
}

/// A new board, under the `flags` that generating takes: `dice` and `lexicon`.
pub fn shake(
    database: Option<&Database>,
    flags: &[(String, String)],
    rng: &mut Rng,
) -> Result<Setup> {
    Setup::shake(&at_hand(connection(database))?, &inline_files(&Boggle, flags)?, rng)
}

/// A stored board's id or name wins, since a name such as `best` is also a board of 2x2. A board that is
/// written out is played with `lexicon`.
fn find_puzzle(db: Option<&Store>, text: &str, lexicon: &str) -> Result<Puzzle> {
    let stored = db
        .filter(|_| !text.contains('/'))
        .map(|db| (db, db.resolve(&Scope::all(Boggle::NAME), text)));
    match (stored, Board::as_written(text)) {
        (Some((db, Ok(id))), _) => Ok(db.puzzle(&Boggle, id)?.typed::<Puzzle>().clone()),
        (Some((_, Err(error))), _) if error.kind() != ErrorKind::Input => Err(error),
        // A name that several boards share is not to be taken for a small board.
        (Some((_, Err(error))), Ok(_)) if text.len() < 9 => {
            Err(fault!("{error}; a 2x2 board is written ab/cd"))
        }
        (_, Ok(board)) => Ok(Puzzle::new(board, lexicon)),
        (Some((_, Err(error))), Err(fault)) => {
            Err(fault!("{error}, and it is not a board: {fault}"))
        }
        (None, Err(fault)) => Err(fault!("{} is not a board: {fault}", quote(text))),
    }
}
