//! The moves of a position, with the squares that they visit.

use super::{Board, Position, Square, plain};

/// Every legal move, as the squares that its pawn visits by the fewest jumps.
///
/// ```
/// # mod puzzledb { pub use puzzledb_engine as engine; }
/// use puzzledb::engine::halma::{Jumps, legal_moves, start};
///
/// assert_eq!(legal_moves(&start(1, 15, 20, Jumps::Short)?).len(), 78);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn legal_moves(position: &Position) -> Vec<Vec<Square>> {
    let (pawns, mut board) = (position.pawns().iter().copied().collect(), Board::new(position));
    let path = |(from, to)| {
        let path = board.play(from, to);
        board.toggle_all(&[from, to]);
        path
    };
    plain::moves(position, &pawns).into_iter().map(path).collect()
}
