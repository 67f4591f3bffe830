//! One solution, or the proof that there is none.

use std::ops::ControlFlow;

use super::cover::{Cover, End};
use super::free::{BYTES_PER_RANK, Free};
use super::repair::repair;
use super::{Position, Solution, Square};
use crate::{Budget, Pace, Rng, Stop};

/// With fewer free ranks, local search has too few swaps to choose from.
const ROOM_TO_REPAIR: usize = 40;

/// Completes a position, always in the same way, or gives `None` if that cannot be done.
///
/// An empty board is filled by formula. Otherwise local search and a complete search take turns,
/// each with more patience every time, so that neither's bad luck lasts.
pub fn first(position: &Position, budget: &Budget) -> Result<Option<Solution>, Stop> {
    let size = position.size();
    if position.queens().is_empty() {
        return budget.fits(8 * size).map(|()| staircase(size as u32));
    }
    budget.fits(BYTES_PER_RANK * size)?;
    let Some(free) = Free::of(position) else { return Ok(None) };
    let added = complete(&free, &mut Rng::new(0, 0), budget)?;
    Ok(added.map(|added| Solution::of(size, position.queens().iter().copied().chain(added))))
}

/// Two staircases of knight's moves, on the even files and then the odd ones, with a few files
/// moved when the size is 2 or 3 more than a multiple of 6.
fn staircase(size: u32) -> Option<Solution> {
    let mut even: Vec<u32> = (1..size).step_by(2).collect();
    let mut odd: Vec<u32> = (0..size).step_by(2).collect();
    match size % 6 {
        2 | 3 if size < 4 => return None,
        2 => {
            odd.swap(0, 1);
            odd[2..].rotate_left(1);
        }
        3 => {
            even.rotate_left(1);
            odd.rotate_left(2);
        }
        _ => {}
    }
    Some(Solution([even, odd].concat()))
}

/// Whether some free rank or file has no open square.
fn has_closed_line(free: &Free, budget: &Budget) -> Result<bool, Stop> {
    let pace = Pace::new(budget);
    for (&rank, &file) in free.ranks.iter().zip(&free.files) {
        let along_rank = free.files.iter().position(|&file| free.is_open(Square { rank, file }));
        let along_file = free.ranks.iter().position(|&rank| free.is_open(Square { rank, file }));
        let Some((along_rank, along_file)) = along_rank.zip(along_file) else { return Ok(true) };
        pace.spend(2 + along_rank + along_file)?;
    }
    Ok(false)
}

/// The queens to add, chosen with `rng`.
pub(super) fn complete(
    free: &Free,
    rng: &mut Rng,
    budget: &Budget,
) -> Result<Option<Vec<Square>>, Stop> {
    let width = free.ranks.len();
    if has_closed_line(free, budget)? {
        return Ok(None);
    }
    let mut cover = None;
    let mut nodes = 200 + 2 * width as u64;
    // On a wide board the cover's tables cost more than several more tries at repair.
    let mut repairs_first = if width > 1000 { 4 } else { 0 };
    loop {
        if width >= ROOM_TO_REPAIR
            && let Some(queens) = repair(free, 100_000 + 10 * nodes, rng, budget)?
        {
            return Ok(Some(queens));
        }
        nodes += nodes / 2;
        if repairs_first > 0 {
            repairs_first -= 1;
            continue;
        }
        let cover = match &mut cover {
            Some(cover) => cover,
            None => cover.insert(Cover::new(free, budget)?),
        };
        cover.shuffle(rng, budget)?;
        let mut found = None;
        let end = cover.search(nodes, budget, |queens| {
            found = Some(queens.to_vec());
            ControlFlow::Break(())
        })?;
        if end != End::Tired {
            return Ok(found);
        }
    }
}
