//! Boggle's own tools: lexicons, refereeing, hints, rounds, the best board, and the paper's steps.
//!
//! A function that takes no database knows only the built-in lexicons.

use super::handle::{Database, connection};
use crate::engine::Rng;
use crate::engine::boggle::{Board, Lexicon};
use crate::formats::read::{ReadOptions, Source};
pub use crate::kinds::boggle::best::{Best, Search};
pub use crate::kinds::boggle::hint::{HINT_LEVELS, remaining};
pub use crate::kinds::boggle::lexicons::{LexiconInfo, WordList};
use crate::kinds::boggle::puzzle::Puzzle;
pub use crate::kinds::boggle::round::{Ending, Round};
pub use crate::kinds::boggle::score::{Player, Score, ScoredWord};
pub use crate::kinds::boggle::setup::Setup;
use crate::kinds::boggle::setup::find_puzzle;
pub use crate::kinds::boggle::steps::{
    Lookup, PathOptions, Probe, blank_board, lookup, parse_cell, write_path,
};
use crate::kinds::boggle::tables::id_of;
pub use crate::kinds::boggle::words::{DEFAULT_LEXICON, lexicon_name, summary, written_words};
use crate::kinds::boggle::{Boggle, lexicons};
use crate::model::{Game, Plan, Result};
use crate::ops::destination::{Existing, Target};
use crate::ops::solve::solve;
use crate::store::Scope;

/// The database's lexicon of this name, else the built-in one.
pub fn lexicon(database: Option<&Database>, name: &str) -> Result<Lexicon> {
    lexicons::load(connection(database), &lexicon_name(name)?)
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
    Setup::load(db, board, named.unwrap_or(own))
}

/// A new board, under the `flags` that generating takes: `dice` and `lexicon`.
pub fn shake(
    database: Option<&Database>,
    flags: &[(String, String)],
    rng: &mut Rng,
) -> Result<Setup> {
    Setup::shake(connection(database), flags, rng)
}

/// Runs a search under a database's monitor. It fails at once if the database could not take the board.
pub fn search(database: &Database, search: &Search, lexicon: &Lexicon) -> Result<Best> {
    database.db.refuse_shard("add puzzles to")?;
    search.run(lexicon, database.monitor())
}

/// Adds a board to a set unless it is there already, solves it, and returns its id.
pub fn keep_board(database: &Database, board: &Board, lexicon: &str, set: &str) -> Result<i64> {
    let (db, lexicon) = (&database.db, lexicon_name(lexicon)?);
    let source = Source::text("the board", format!("board,lexicon\n{board},{lexicon}\n"));
    let target =
        Target { set: Some(set.to_owned()), existing: Existing::Append, ..Target::default() };
    database
        .import_sources(Boggle::NAME, &[source], &ReadOptions::default(), &target, |_| Ok(()))?;
    let id = id_of(db, &Scope::of(&db.set(set, None)?), board, &lexicon)?;
    solve::<Boggle>(db, &Scope::one(Boggle::NAME, id), &Plan::default()).map(|_| id)
}
