//! Every solution, up to a cap.

use std::ops::ControlFlow;

use super::cap::{ListError, cap_for, has_room};
use super::cover::Cover;
use super::free::Free;
use super::window::Window;
use super::{Pieces, Position, Solution, Square, first};
use crate::{Budget, Stop};

/// Every solution, in order, if there are at most [`list_cap`](super::list_cap).
pub fn all(position: &Position, budget: &Budget) -> Result<Vec<Solution>, ListError> {
    let cap = cap_for(position)?;
    let (Some(known), Some(free)) = (first(position, budget)?, Free::of(position)) else {
        return Ok(Vec::new());
    };
    // Counting is far faster than listing, while its pieces are small.
    if (14..=22).contains(&free.ranks.len()) && Window::of(&free).is_some() {
        let (pieces, mut solutions) = (Pieces::around_cross(position), 0);
        for piece in 0..pieces.total() {
            solutions += pieces.count(piece, budget)?.solutions();
            if solutions > cap as u64 {
                return Err(ListError::TooMany(cap));
            }
        }
    }
    let (mut solutions, mut room) = (Vec::new(), Ok(()));
    each(position, &known, budget, |solution| {
        solutions.push(solution);
        room = has_room(position, solutions.len(), budget);
        room.is_ok()
    })?;
    room?;
    solutions.sort_unstable();
    Ok(solutions)
}

/// Hands `visit` every solution until it says false, from one that is `known` on. Solutions come in clusters, so
/// the next are soon found even on a large board.
#[doc(hidden)]
pub fn each(
    position: &Position,
    known: &Solution,
    budget: &Budget,
    mut visit: impl FnMut(Solution) -> bool,
) -> Result<(), Stop> {
    let Some(free) = Free::of(position) else { return Ok(()) };
    let mut cover = Cover::new(&free, budget)?;
    cover.start_from(known, budget)?;
    let visit = |added: &[Square]| {
        let queens = position.queens().iter().chain(added).copied();
        if visit(Solution::of(position.size(), queens)) {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    };
    cover.search(u64::MAX, budget, visit).map(drop)
}
