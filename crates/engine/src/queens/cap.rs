//! How long a list of solutions may be.

use super::Position;
use crate::{Budget, Stop};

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
