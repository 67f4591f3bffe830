//! Counting solutions, in numbered pieces that can run anywhere and in any order.

use std::iter::Sum;
use std::ops::{Add, ControlFlow};

use super::cover::Cover;
use super::free::Free;
use super::sweep::{Backend, Sweeper, Window};
use super::{Position, Square, symmetry};
use crate::engine::{Budget, Stop};

/// A count with no more free ranks than this takes milliseconds, and is one piece.
const QUICK: usize = 13;

const MOST_PIECES: usize = 4096;

/// What a count, or a piece of one, found. Tallies add up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    solutions: u64,
    /// On an empty board, the pairs of a solution and a symmetry that leaves it unchanged.
    fixed: u64,
}

impl Tally {
    /// The number of solutions.
    pub fn solutions(self) -> u64 {
        self.solutions
    }

    /// For the whole count of an empty board that has solutions, how many there are up to symmetry.
    pub fn fundamental(self) -> Option<u64> {
        // Burnside's lemma.
        (self.fixed > 0).then_some(self.fixed / 8)
    }

    /// The tally as numbers, to be stored.
    pub fn to_array(self) -> [u64; 2] {
        [self.solutions, self.fixed]
    }

    /// Takes back what [`to_array`](Self::to_array) gave.
    pub fn from_array([solutions, fixed]: [u64; 2]) -> Self {
        Self { solutions, fixed }
    }
}

impl Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            solutions: self.solutions.saturating_add(other.solutions),
            fixed: self.fixed.saturating_add(other.fixed),
        }
    }
}

impl Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), Add::add)
    }
}

/// Counts the solutions of a position on this thread. [`Pieces`] shares the work out.
pub fn count(position: &Position, budget: &Budget) -> Result<Tally, Stop> {
    let pieces = Pieces::new(position);
    (0..pieces.total()).map(|piece| pieces.count(piece, budget)).sum()
}

/// A count split into pieces. The split depends on the position alone.
///
/// ```
/// use puzzledb::engine::Budget;
/// use puzzledb::engine::queens::{Pieces, Position, Tally};
///
/// let (pieces, budget) = (Pieces::new(&Position::empty(14)?), Budget::default());
/// let share = |from| -> Result<Tally, _> {
///     (from..pieces.total()).step_by(2).map(|piece| pieces.count(piece, &budget)).sum()
/// };
/// let (even, odd) = std::thread::scope(|scope| {
///     let other = scope.spawn(|| share(1));
///     (share(0), other.join().unwrap())
/// });
/// assert_eq!((even? + odd?).solutions(), 365_596);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Pieces {
    /// `None` if the placed queens attack each other.
    free: Option<Free>,
    /// Queens to add, and how many times their completions count. Piece k has every `total`th.
    starts: Vec<(Vec<Square>, u64)>,
    by_symmetry: bool,
    total: usize,
    backend: Backend,
}

impl Pieces {
    /// Splits the count of `position`.
    pub fn new(position: &Position) -> Self {
        let free = Free::of(position);
        let is_long = free.as_ref().is_some_and(|free| free.ranks.len() > QUICK);
        let by_symmetry = position.queens().is_empty() && position.size() <= Window::WIDTH;
        let starts = match &free {
            None => Vec::new(),
            Some(free) if by_symmetry => symmetry::crosses(free.size),
            Some(free) => openings(free),
        };
        let total = if is_long { starts.len().clamp(1, MOST_PIECES) } else { 1 };
        Self { free, starts, by_symmetry, total, backend: Backend::best() }
    }

    /// Counts with `backend` instead of the best one.
    #[doc(hidden)]
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// The number of pieces, from 1 to 4,096.
    pub fn total(&self) -> usize {
        self.total
    }

    /// Counts piece number `piece`. One past the last holds nothing.
    pub fn count(&self, piece: usize, budget: &Budget) -> Result<Tally, Stop> {
        let mut tally = Tally::default();
        let Some(free) = self.free.as_ref().filter(|_| piece < self.total) else {
            return Ok(tally);
        };
        let mut sweeper = Sweeper::new(self.backend);
        for (queens, weight) in self.starts.iter().skip(piece).step_by(self.total) {
            budget.check()?;
            let Some(rest) = free.with(queens) else { continue };
            let solutions = match Window::of(&rest) {
                Some(window) => sweeper.count(&window, budget)?,
                None => count_wide(&rest, budget)?,
            };
            tally.solutions += weight * solutions;
            if self.by_symmetry {
                tally.fixed += weight * (solutions + symmetry::fixed_pairs(queens, &rest, budget)?);
            }
        }
        Ok(tally)
    }
}

/// The ways to fill a few of the free ranks, those with the fewest open squares first.
fn openings(free: &Free) -> Vec<(Vec<Square>, u64)> {
    let mut ways = vec![Vec::new()];
    if (QUICK + 1..=MOST_PIECES).contains(&free.ranks.len()) {
        let mut ranks = free.ranks.clone();
        ranks.sort_by_cached_key(|&rank| free.open_on_rank(rank).count());
        for &rank in &ranks[..ranks.len() - QUICK] {
            let squares: Vec<_> = free.open_on_rank(rank).collect();
            if ways.len() * squares.len() > MOST_PIECES {
                break;
            }
            let longer = |queens: &Vec<Square>| {
                let open =
                    |new: &&Square| !queens.iter().any(|&old| super::backtrack::attack(old, **new));
                squares
                    .iter()
                    .filter(open)
                    .map(|&new| [queens, &[new][..]].concat())
                    .collect::<Vec<_>>()
            };
            ways = ways.iter().flat_map(longer).collect();
        }
    }
    ways.into_iter().map(|queens| (queens, 1)).collect()
}

fn count_wide(free: &Free, budget: &Budget) -> Result<u64, Stop> {
    let mut solutions = 0;
    Cover::new(free, budget)?.search(u64::MAX, budget, |_| {
        solutions += 1;
        ControlFlow::Continue(())
    })?;
    Ok(solutions)
}
