//! The one puzzle that a tool is given: stored, or written out.

use std::borrow::Borrow;

use puzzledb_games::any::AnyPuzzle;
use puzzledb_games::model::{Flags, OPTION, Result, bail};

use crate::jobs::Database;
use crate::store::{Scope, StoredGame};
use puzzledb_games::any::read_one;

/// The puzzle that `text` is, under the `flags` that an import takes; or else the stored one with that id or
/// name. `database` is opened only if it is needed.
pub(super) fn stored_or_written<D: Borrow<Database>>(
    game: &dyn StoredGame,
    text: &str,
    flags: &Flags,
    database: impl FnOnce() -> Result<D>,
) -> Result<AnyPuzzle> {
    let stored = || {
        if let Some((name, _)) = flags.first() {
            bail!(Usage, "{OPTION}{name} is for a puzzle that is written out, not a stored one");
        }
        let database = database()?;
        let db = &database.borrow().db;
        db.puzzle(game, db.resolve(&Scope::all(game.name()), text)?)
    };
    match text.contains(['[', '(', ',', '{', '~', ':', '<', '^']) {
        true => read_one(game, text, flags).or_else(|fault| stored().map_err(|_| fault)),
        false => stored(),
    }
}
