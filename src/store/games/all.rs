//! The list of games.

use puzzledb_games::boggle::Boggle;
use puzzledb_games::halma::Halma;
use puzzledb_games::queens::Queens;
use puzzledb_games::rockse::Rockse;
use puzzledb_games::sudoku::Sudoku;
use puzzledb_games::variant::Variant;

use super::stored::StoredGame;

/// In the order that lists show them.
pub(crate) static GAMES: &[&dyn StoredGame] =
    &[&Rockse, &Sudoku, &Boggle, &Queens, &Halma, &Variant];
