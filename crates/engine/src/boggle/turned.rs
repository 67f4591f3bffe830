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
}
