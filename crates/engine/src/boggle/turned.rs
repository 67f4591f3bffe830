//! A board seen from another side, which has the same words.

use super::rules::Board;
use crate::turn::Turn;

impl Board {
    #[doc(hidden)]
    pub fn turned(&self, turn: Turn) -> Self {
        let size = (self.rows, self.columns);
        let ((rows, columns), mut tiles) = (turn.size(size), self.tiles.clone());
        for (cell, &tile) in self.cells().zip(&self.tiles) {
            let (row, column) = turn.cell(cell, size).expect("the board has each of its cells");
            tiles[row * columns + column] = tile;
        }
        Self { rows, columns, tiles }
    }

    /// Of its turns that keep its size, the first in alphabetical order.
    #[doc(hidden)]
    pub fn first_turn(&self) -> Self {
        let turns = Turn::all().into_iter().map(|turn| self.turned(turn));
        let first = turns.filter(|turned| turned.rows == self.rows).min_by_key(Self::to_string);
        first.unwrap_or_else(|| self.clone())
    }
}
