//! Every solution, up to a cap.

use std::ops::ControlFlow;

use super::cover::Cover;
use super::free::Free;
use super::window::Window;
use super::{Pieces, Position, Solution, first};
use crate::engine::{Budget, Stop};

/// The most queens in one list of solutions.
const LISTED_QUEENS: usize = 6_000_000;

/// The largest empty board that is listed.
const LARGEST_EMPTY: usize = 14;

/// Why the solutions were not listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ListError {
    /// There are more than this cap.
    #[error("there are more than {0} solutions, the most that are listed at this size")]
    TooMany(usize),
    /// The budget ran out.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

/// The most solutions that are listed for a board of `size`: six million queens in all, which
/// takes in the empty boards up to 14.
pub fn list_cap(size: usize) -> usize {
    (LISTED_QUEENS / size.max(1)).max(1)
}

/// The cap, unless the position is sure to pass it.
pub(super) fn cap_for(position: &Position) -> Result<usize, ListError> {
    let cap = list_cap(position.size());
    let hopeless = position.queens().is_empty() && position.size() > LARGEST_EMPTY;
    if hopeless { Err(ListError::TooMany(cap)) } else { Ok(cap) }
}

/// Whether a list may hold this many solutions. Each is counted as numbers and as text.
pub(super) fn has_room(
    position: &Position,
    solutions: usize,
    budget: &Budget,
) -> Result<(), ListError> {
    let cap = list_cap(position.size());
    if solutions > cap {
        return Err(ListError::TooMany(cap));
    }
    Ok(budget.fits(solutions * (12 * position.size() + 100))?)
}

/// Every solution, in order, if there are at most [`list_cap`].
pub fn all(position: &Position, budget: &Budget) -> Result<Vec<Solution>, ListError> {
    let cap = cap_for(position)?;
    let (Some(known), Some(free)) = (first(position, budget)?, Free::of(position)) else {
        return Ok(Vec::new());
    };
    // Counting is far faster than listing, while its pieces are small.
    if (14..=22).contains(&free.ranks.len()) && Window::of(&free).is_some() {
        let (pieces, mut solutions) = (Pieces::new(position), 0);
        for piece in 0..pieces.total() {
            solutions += pieces.count(piece, budget)?.solutions();
            if solutions > cap as u64 {
                return Err(ListError::TooMany(cap));
            }
        }
    }
    let mut cover = Cover::new(&free, budget)?;
    // Solutions come in clusters, so a search that starts at one soon passes the cap if it can.
    cover.start_from(&known, budget)?;
    let mut solutions = Vec::new();
    let mut room = Ok(());
    cover.search(u64::MAX, budget, |added| {
        let queens = position.queens().iter().chain(added).copied();
        solutions.push(Solution::of(position.size(), queens));
        room = has_room(position, solutions.len(), budget);
        if room.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    room?;
    solutions.sort_unstable();
    Ok(solutions)
}
