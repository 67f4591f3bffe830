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

mod lab;
mod marking;

use std::borrow::Borrow;

use puzzledb_engine::rockse::{Grid, notation};
use puzzledb_games::any::AnyPuzzle;
use puzzledb_games::game::Game;
use puzzledb_games::model::Result;
pub use puzzledb_games::rockse::{
    AnswerSheet, Entry, Figure, Found, Longest, OptimumTable, QUESTIONS, backward_jump, cells_of,
    forbidden_step, greedy, longest, parse_cell, parse_mask, parse_pairs, possible_jumps, search,
    weight, write_mask, write_pairs,
};
use puzzledb_games::rockse::{Puzzle, Rockse};

use super::given::stored_or_written;
use crate::jobs::{Database, Selection};
use crate::store::Scope;
use crate::store::games::rockse_edit;
pub use lab::kit::{Lab, LabGrid, PAPER};
pub use marking::marker::{Counterexample, SqlMark, SqlMarker, SqlVerdict};
pub use marking::question::SqlQuestion;

/// The grid that `text` is, under the `flags` that an import takes; or else the stored one with that id or
/// name. `database` is opened only if it is needed.
pub fn grid<D: Borrow<Database>>(
    text: &str,
    flags: &[(String, String)],
    database: impl FnOnce() -> Result<D>,
) -> Result<Grid> {
    stored_or_written(&Rockse, text, flags, database).map(grid_of)
}

fn grid_of(puzzle: AnyPuzzle) -> Grid {
    puzzle.typed::<Puzzle>().grid.clone()
}

/// The first `limit` of the selected grids, for a [`Lab`].
pub fn lab_grids(database: &Database, selection: &Selection, limit: usize) -> Result<Vec<LabGrid>> {
    let db = &database.db;
    let load = |id| {
        Ok(LabGrid::new(id, db.label(Rockse::NAME, id)?.name, grid_of(db.puzzle(&Rockse, id)?)))
    };
    db.first_ids(&selection.scope_of(db, Rockse::NAME)?, limit)?.into_iter().map(load).collect()
}

/// Gives the stored grid with this id or name other cells, jumps and bonus cells. If that changes it, its
/// results go, and its attempts are unmarked.
pub fn replace_grid(database: &Database, puzzle: &str, grid: &Grid) -> Result<()> {
    let db = &database.db;
    rockse_edit::edit_grid(db, db.resolve(&Scope::all(Rockse::NAME), puzzle)?, None, grid)
}

/// The same for an edit that has turned `before` into `after`: only what differs between them is changed, so
/// another edit that was saved meanwhile stays. If both have changed one cell, or the jumps, this one fails.
pub fn edit_grid(database: &Database, puzzle: &str, before: &Grid, after: &Grid) -> Result<()> {
    let db = &database.db;
    rockse_edit::edit_grid(db, db.resolve(&Scope::all(Rockse::NAME), puzzle)?, Some(before), after)
}

/// The three texts that [`Grid::parse`] reads.
pub fn write_grid(grid: &Grid) -> [String; 3] {
    notation::write(grid)
}
