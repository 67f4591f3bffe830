//! What the methods return.

use super::{Board, Position, Square};
use crate::Stop;

/// A move, as the square left and the square reached.
pub(super) type Move = (Square, Square);

/// Legal moves from a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Game {
    /// Each move, as the squares that its pawn visits.
    pub moves: Vec<Vec<Square>>,
    /// The dissatisfaction after the last move.
    pub dissatisfaction: u32,
    /// Whether the game ends on a tidy position.
    pub is_complete: bool,
}

impl Game {
    pub(super) fn new(position: &Position, moves: &[Move]) -> Self {
        let dissatisfaction = moves.iter().fold(position.dissatisfaction(), |sum, (from, to)| {
            sum + to.distance() - from.distance()
        });
        let mut board = Board::new(position);
        Self {
            moves: moves.iter().map(|&(from, to)| board.play(from, to)).collect(),
            dissatisfaction,
            is_complete: dissatisfaction == position.least_dissatisfaction(),
        }
    }
}

/// A complete game, and how far it may be from the shortest.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The shortest game found.
    pub game: Game,
    /// No complete game has fewer moves than this.
    pub lower_bound: usize,
    /// What ended the search early, if anything did.
    pub stop: Option<Stop>,
}

impl Solution {
    /// Whether the game is proved to be the shortest.
    pub fn is_optimal(&self) -> bool {
        self.game.moves.len() == self.lower_bound
    }
}
