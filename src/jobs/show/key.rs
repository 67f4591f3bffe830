//! The result that a printed key shows.

use puzzledb_engine::Budget;
use puzzledb_games::any::{AnyOutcome, AnyPuzzle, AnySolver};
use puzzledb_games::model::{Result, Status};

use super::draw::chosen_result;
use crate::store::{Store, StoredGame};

/// What is stored of a puzzle's answer. The default is nothing.
#[derive(Default)]
pub(crate) struct Known {
    stored: Option<AnyOutcome>,
    /// Whether it is proved, or the best that the default method finds.
    pub(crate) is_enough: bool,
}

impl Known {
    pub(crate) fn of(db: &Store, game: &dyn StoredGame, id: i64) -> Result<Self> {
        let stored = chosen_result(db, game, id, None)?.map(|stored| stored.outcome);
        let is_enough = match stored.as_ref().map(|it| it.status) {
            Some(Status::BestFound) => {
                chosen_result(db, game, id, Some((game.about().methods)()[0]))?.is_some()
            }
            status => status.is_some_and(|it| it <= Status::Unsolvable),
        };
        Ok(Self { stored, is_enough })
    }

    /// The stored result if that is enough, and else the better of it and a new one.
    pub(crate) fn best(
        &self,
        game: &dyn StoredGame,
        solver: &AnySolver,
        puzzle: &AnyPuzzle,
        budget: &Budget,
    ) -> AnyOutcome {
        match self.stored.clone() {
            Some(stored) if self.is_enough => stored,
            stored => {
                let new = solver.solve(puzzle, budget);
                stored
                    .filter(|stored| game.compare(Some(puzzle), stored, &new).is_lt())
                    .unwrap_or(new)
            }
        }
    }
}
