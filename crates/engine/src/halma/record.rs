//! The best that the searches have found so far.

use super::game::Move;
use super::{Game, Position, Solution, bound, greedy};
use crate::{Budget, Stop};

/// The shortest complete game and the greatest lower bound so far, which each search improves.
pub(super) struct Record {
    pub(super) moves: Vec<Move>,
    pub(super) lower_bound: usize,
}

impl Record {
    /// Starts from algorithm C's game and the bound that needs no search.
    pub(super) fn new(position: &Position, budget: &Budget) -> Result<Self, Stop> {
        let moves = greedy::complete(position, budget)?;
        Ok(Self { moves, lower_bound: bound::lower_bound(position) })
    }

    /// Takes note that a game shorter than the record, if there is one, has at least `moves`.
    pub(super) fn raise(&mut self, moves: usize) {
        self.lower_bound = self.lower_bound.max(moves.min(self.moves.len()));
    }

    pub(super) fn is_proved(&self) -> bool {
        self.moves.len() == self.lower_bound
    }

    pub(super) fn into_solution(self, position: &Position, stop: Option<Stop>) -> Solution {
        Solution { game: Game::new(position, &self.moves), lower_bound: self.lower_bound, stop }
    }
}
