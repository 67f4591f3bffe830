//! The argument that names one puzzle.

use puzzledb::engine::sudoku::Grid;
use puzzledb::{Result, sudoku};

use crate::cli::common::context::Context;

#[derive(clap::Args)]
pub(super) struct PuzzleArgs {
    /// A grid, or the id or name of a stored puzzle
    #[arg(allow_hyphen_values = true)]
    puzzle: String,
    /// The grid's symbols: digits (1-9, then A), hex (0-9, then A) or letters (from A)
    #[arg(long, value_name = "NAME")]
    alphabet: Option<String>,
}

impl PuzzleArgs {
    pub(super) fn is_stream(&self) -> bool {
        self.puzzle == "-"
    }

    pub(super) fn flags(&self) -> Vec<(String, String)> {
        Vec::from_iter(self.alphabet.clone().map(|name| ("alphabet".to_owned(), name)))
    }

    pub(super) fn grid(&self, context: &Context) -> Result<Grid> {
        sudoku::grid(&self.puzzle, &self.flags(), || context.read())
    }
}
