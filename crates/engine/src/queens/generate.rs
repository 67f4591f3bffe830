//! Completion puzzles.

use std::ops::ControlFlow;

use super::cover::{Cover, End};
use super::first::complete;
use super::free::Free;
use super::{Position, PositionError, Square};
use crate::{Budget, Rng, Stop};

/// The work after which a request is given up, in nodes and squares. It is not a time, so that a
/// seed has the same outcome on every machine.
const PATIENCE: u64 = 20_000_000;

/// What is known of a generated position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Promise {
    /// Its queens do not attack each other. It may have no solution.
    Peaceful,
    /// It has a solution.
    Solvable,
    /// It has exactly one solution.
    Unique,
}

/// Why no position was made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The size is not that of a board.
    #[error(transparent)]
    Position(#[from] PositionError),
    /// More queens than ranks.
    #[error("found {0} queens to place, expected at most {1}, the size of the board")]
    TooMany(usize, usize),
    /// Sizes 2 and 3.
    #[error("a board of size {0} has no solution")]
    NoSolution(usize),
    /// A long search found no position with one solution.
    #[error("found no position with only {0} placed and one solution; place more queens")]
    NotUnique(usize),
    /// Queens dropped at random always left no open square.
    #[error("found no room for {0} queens dropped at random; place fewer")]
    NoRoom(usize),
    /// The budget ran out.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

/// A random position with `placed` queens on a board of `size`.
///
/// ```
/// # mod puzzledb { pub use puzzledb_engine as engine; }
/// use puzzledb::engine::queens::{Promise, count, generate};
/// use puzzledb::engine::{Budget, Rng};
///
/// let budget = Budget::default();
/// let position = generate(10, 3, Promise::Unique, &mut Rng::new(1, 0), &budget)?;
/// assert_eq!(count(&position, &budget)?.solutions(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn generate(
    size: usize,
    placed: usize,
    promise: Promise,
    rng: &mut Rng,
    budget: &Budget,
) -> Result<Position, GenerateError> {
    let empty = Free::of(&Position::empty(size)?).expect("an empty board has no attack");
    if placed > size {
        return Err(GenerateError::TooMany(placed, size));
    }
    let mut work = 0;
    while work < PATIENCE {
        budget.check()?;
        work += 100 + size as u64;
        let queens = if promise == Promise::Peaceful {
            scatter(&empty, placed, rng, &mut work)
        } else {
            let mut queens =
                complete(&empty, rng, budget)?.ok_or(GenerateError::NoSolution(size))?;
            rng.shuffle(&mut queens);
            if promise == Promise::Unique {
                thin_out(&empty, &mut queens, placed, &mut work, budget)?;
            } else {
                queens.truncate(placed);
            }
            queens
        };
        if queens.len() == placed {
            return Ok(Position::new(size, queens)?);
        }
    }
    Err(match promise {
        Promise::Peaceful => GenerateError::NoRoom(placed),
        _ => GenerateError::NotUnique(placed),
    })
}

/// Drops up to `placed` queens, each on an open square drawn at random.
fn scatter(empty: &Free, placed: usize, rng: &mut Rng, work: &mut u64) -> Vec<Square> {
    let (mut free, mut queens, mut misses) = (empty.clone(), Vec::new(), 0);
    while queens.len() < placed && misses < 500 {
        *work += 1;
        let (row, column) = (rng.below(free.ranks.len()), rng.below(free.files.len()));
        let square = Square { rank: free.ranks[row], file: free.files[column] };
        misses += 1;
        if free.is_open(square) {
            free.ranks.swap_remove(row);
            free.files.swap_remove(column);
            free.diagonals(square).into_iter().for_each(|diagonal| free.held[diagonal] = true);
            queens.push(square);
            misses = 0;
        }
    }
    queens
}

/// Takes queens off a solution, down to `placed`, as long as the rest allow no other.
fn thin_out(
    empty: &Free,
    queens: &mut Vec<Square>,
    placed: usize,
    work: &mut u64,
    budget: &Budget,
) -> Result<(), Stop> {
    for index in (0..queens.len()).rev() {
        if queens.len() == placed || *work >= PATIENCE {
            break;
        }
        let lifted = queens.swap_remove(index);
        let free = empty.with(queens).expect("part of a solution has no attack");
        let mut cover = Cover::new(&free, budget)?;
        let mut solutions = 0;
        let end = cover.search(PATIENCE - *work, budget, |_| {
            solutions += 1;
            if solutions > 1 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        *work +=
            cover.nodes + 20 + u64::from(empty.size) / 16 + free.ranks.len().pow(2) as u64 / 16;
        if end != End::Exhausted {
            queens.push(lifted);
        }
    }
    Ok(())
}
