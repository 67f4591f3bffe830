//! Every solution, up to a cap.

use std::ops::ControlFlow;

use super::cap::{ListError, cap_for, has_room};
use super::cover::Cover;
use super::free::Free;
use super::window::Window;
use super::{Pieces, Position, Solution, first};
use crate::Budget;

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
