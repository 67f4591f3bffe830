//! The one puzzle that a tool is given: stored, or written out.

use std::borrow::Borrow;

use super::handle::Database;
use crate::kinds::Kind;
use crate::model::{Error, Flags, OPTION, Result};
use crate::ops::single::read_one;
use crate::store::Scope;

/// The puzzle that `text` is, under the `flags` that an import takes; or else the stored one with that id or
/// name. `database` is opened only if it is needed.
pub(super) fn stored_or_written<K: Kind, D: Borrow<Database>>(
    text: &str,
    flags: &Flags,
    database: impl FnOnce() -> Result<D>,
) -> Result<K::Puzzle> {
    let stored = || {
        if let Some((name, _)) = flags.first() {
            return Err(Error::usage(format!(
                "{OPTION}{name} is for a puzzle that is written out, not a stored one"
            )));
        }
        let database = database()?;
        let db = &database.borrow().db;
        db.puzzle::<K>(db.resolve(&Scope::all(K::NAME), text)?)
    };
    match text.contains(['[', '(', ',']) {
        true => read_one::<K>(text, flags).or_else(|fault| stored().map_err(|_| fault)),
        false => stored(),
    }
}
