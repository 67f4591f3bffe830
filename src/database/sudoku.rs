//! Sudoku's own tools: hints, least forms, and the paper's mathematics.

use super::handle::Database;
use super::selection::Selection;
use crate::engine::sudoku::Grid;
use crate::kinds::sudoku::Sudoku;
pub use crate::kinds::sudoku::forms::Forms;
use crate::kinds::sudoku::forms::{LeastForm, count_forms};
pub use crate::kinds::sudoku::hint::{Hint, hints};
pub use crate::kinds::sudoku::maths::{
    BandClass, Chromatic, Graph, Latin, band_classes, cnf, count_grids, first, latin, solutions,
};
use crate::kinds::sudoku::read::parser::{ImportOptions, Parser};
use crate::model::{Error, Game, Options, Plan, Result, Status};
use crate::ops::derive::derive;
use crate::store::Scope;

/// The grid that `text` is, under the `flags` that an import takes; or else the stored puzzle with
/// that id or name. `database` is opened only if it is needed.
pub fn grid<D: std::borrow::Borrow<Database>>(
    text: &str,
    flags: &[(String, String)],
    database: impl FnOnce() -> Result<D>,
) -> Result<Grid> {
    let stored = || {
        let database = database()?;
        let db = &database.borrow().db;
        Ok(db.puzzle::<Sudoku>(db.resolve(&Scope::all(Sudoku::NAME), text)?)?.grid)
    };
    // Nothing shorter than 16 symbols is a grid, and few names are longer.
    match Parser::new(&ImportOptions::read(flags)?).grid(text) {
        Err(_) if text.len() < 16 => stored(),
        parsed => parsed.or_else(|fault| stored().map_err(|_: Error| fault)),
    }
}

/// Stores the least form of each selected 9x9 puzzle that lacks one, on every core unless `threads`
/// says otherwise. Two puzzles have the same form if one is the other in disguise.
pub fn canonicalize(
    database: &Database,
    selection: &Selection,
    threads: Option<usize>,
) -> Result<Forms> {
    let (db, plan) = (&database.db, Plan { threads, ..Plan::default() });
    let scope = selection.scope_of(db, Sudoku::NAME)?;
    let tally = derive(db, &LeastForm, &scope, &plan)?;
    count_forms(db, &scope, tally.statuses[Status::Solved])
}
