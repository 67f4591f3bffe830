//! Why a grid has no rating.

use crate::Stop;
use crate::sudoku::Order;

/// Why a grid has no rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RateError {
    /// It is not 9x9.
    #[error("only 9x9 puzzles are rated, and this one is {side}x{side}", side = .0.side())]
    Size(Order),
    /// It has no solution.
    #[error("the puzzle has no solution")]
    NoSolution,
    /// It has more than one solution.
    #[error("the puzzle has more than one solution")]
    SeveralSolutions,
    /// It is already solved, so there is no step to rate.
    #[error("the grid is already complete")]
    Complete,
    /// The budget ran out.
    #[error(transparent)]
    Stopped(#[from] Stop),
}
