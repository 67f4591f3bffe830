//! Rockse's own tools: each question of the paper, marking its SQL, and a kit for a class.
//!
//! ```
//! use puzzledb::engine::{Budget, rockse::Grid};
//! use puzzledb::rockse;
//!
//! let grid = Grid::parse("[[2,-4],[1,7]]", "[(0,1),(1,0)]", "")?;
//! let found = rockse::search(&grid, (0, 0), None, &Budget::default())?;
//! assert_eq!(found.to_string(), "(5, [(0,1),(1,0)])");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::borrow::Borrow;

use super::given::stored_or_written;
use super::handle::Database;
use super::selection::Selection;
use crate::engine::rockse::{Grid, notation};
pub use crate::kinds::rockse::lab::{Lab, LabGrid};
pub use crate::kinds::rockse::marking::{
    Counterexample, SqlMark, SqlMarker, SqlQuestion, SqlVerdict,
};
pub use crate::kinds::rockse::methods::backward_jump;
pub use crate::kinds::rockse::paper::{
    Longest, forbidden_step, greedy, longest, parse_cell, parse_mask, parse_pairs, possible_jumps,
    search, weight, write_mask, write_pairs,
};
pub use crate::kinds::rockse::reply::{Found, cells_of};
pub use crate::kinds::rockse::sheet::{Figure, QUESTIONS, Sheet};
pub use crate::kinds::rockse::table::{Entry, OptimumTable};
use crate::kinds::rockse::{Rockse, tables};
use crate::model::{Game, Result};
use crate::store::Scope;

/// The grid that `text` is, under the `flags` that an import takes; or else the stored one with that id or
/// name. `database` is opened only if it is needed.
pub fn grid<D: Borrow<Database>>(
    text: &str,
    flags: &[(String, String)],
    database: impl FnOnce() -> Result<D>,
) -> Result<Grid> {
    stored_or_written::<Rockse, D>(text, flags, database).map(|puzzle| puzzle.grid)
}

/// The first `limit` of the selected grids, for a [`Lab`].
pub fn lab_grids(database: &Database, selection: &Selection, limit: usize) -> Result<Vec<LabGrid>> {
    let db = &database.db;
    let load =
        |id| Ok(LabGrid::new(id, db.label(Rockse::NAME, id)?.name, db.puzzle::<Rockse>(id)?.grid));
    db.first_ids(&selection.scope_of(db, Rockse::NAME)?, limit)?.into_iter().map(load).collect()
}

/// Gives the stored grid with this id or name other cells, jumps and bonus cells. If that changes it, its
/// results go, and its attempts are unmarked.
pub fn replace_grid(database: &Database, puzzle: &str, grid: &Grid) -> Result<()> {
    let db = &database.db;
    tables::replace_grid(db, db.resolve(&Scope::all(Rockse::NAME), puzzle)?, grid)
}

/// The three texts that [`Grid::parse`] reads.
pub fn write_grid(grid: &Grid) -> [String; 3] {
    notation::write(grid)
}
