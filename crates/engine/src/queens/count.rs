//! Counting solutions, in numbered pieces that can run anywhere and in any order.

use std::iter::Sum;
use std::ops::{Add, ControlFlow};

use super::backtrack::attack;
use super::counter::Spares;
use super::cover::Cover;
use super::free::{BYTES_PER_RANK, Free};
use super::symmetry::{self, Middle};
use super::window::Window;
use super::{Position, Square};
use crate::simd::Backend;
use crate::{Budget, Stop};

/// A count with no more free ranks than this is always quick.
const QUICK: usize = 13;

const MOST_PIECES: usize = 4096;

/// The empty board that is counted from its two middle ranks. That gives up half the symmetries, but
/// leaves 16 free ranks, whose long lists meet over twice as fast as those of 14. The lists of a larger
/// board outgrow the cache, and a smaller one takes under a second either way.
const COUNTED_FROM_RANKS: usize = 18;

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
    #[doc(hidden)]
    pub fn to_array(self) -> [u64; 2] {
        [self.solutions, self.fixed]
    }

    /// Takes back what [`to_array`](Self::to_array) gave.
    #[doc(hidden)]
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
    budget.fits(BYTES_PER_RANK * position.size())?;
    let pieces = Pieces::new(position);
    (0..pieces.total()).map(|piece| pieces.count(piece, budget)).sum()
}

/// A count split into pieces. The split depends on the position alone.
///
/// ```
/// # mod puzzledb { pub use puzzledb_engine as engine; }
/// use puzzledb::engine::Budget;
/// use puzzledb::engine::queens::{Pieces, Position, Tally};
///
/// let (pieces, budget) = (Pieces::new(&Position::empty(16)?), Budget::default());
/// let share = |from| -> Result<Tally, _> {
///     (from..pieces.total()).step_by(2).map(|piece| pieces.count(piece, &budget)).sum()
/// };
/// let (even, odd) = std::thread::scope(|scope| {
///     let other = scope.spawn(|| share(1));
///     (share(0), other.join().unwrap())
/// });
/// assert_eq!((even? + odd?).solutions(), 14_772_512);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Pieces {
    /// `None` if the placed queens attack each other.
    free: Option<Free>,
    /// Queens to add, and how many times their completions count. Piece k has every `total`th.
    starts: Vec<(Vec<Square>, u64)>,
    /// What the starts fill, if they stand for their images too.
    middle: Option<Middle>,
    total: usize,
    backend: Backend,
    spares: Spares,
}

impl Pieces {
    /// Splits the count of `position` in the way that counts fastest, which may change from one release to the next.
    pub fn new(position: &Position) -> Self {
        let is_from_ranks = position.size() == COUNTED_FROM_RANKS;
        Self::around(if is_from_ranks { Middle::Ranks } else { Middle::Cross }, position)
    }

    /// The same in one way at every size, which also suits listing the solutions.
    pub(super) fn around_cross(position: &Position) -> Self {
        Self::around(Middle::Cross, position)
    }

    fn around(middle: Middle, position: &Position) -> Self {
        let free = Free::of(position);
        let is_long = free.as_ref().is_some_and(is_long);
        Self::cut(middle, position, free, is_long)
    }

    /// The name of the way that it is split. Under one name, a piece's number always means the same work.
    #[doc(hidden)]
    pub fn plan(&self) -> String {
        let way = if self.middle == Some(Middle::Ranks) { 2 } else { 1 };
        format!("count-{way}/{}", self.total)
    }

    /// Whether [`new`](Self::new) would cut the count, which this tells much sooner.
    #[doc(hidden)]
    pub fn are_many(position: &Position) -> bool {
        (QUICK + 1..=MOST_PIECES).contains(&position.size().saturating_sub(position.queens().len()))
            && Free::of(position).is_some_and(|free| is_long(&free))
    }

    pub(super) fn cut(
        middle: Middle,
        position: &Position,
        free: Option<Free>,
        is_long: bool,
    ) -> Self {
        let by_symmetry = position.queens().is_empty() && position.size() <= Window::WIDTH;
        let starts = match &free {
            None => Vec::new(),
            Some(free) if by_symmetry => symmetry::fillings(middle, free.size),
            Some(free) if is_long => openings(free),
            Some(_) => vec![(Vec::new(), 1)],
        };
        let total = if is_long { starts.len().clamp(1, MOST_PIECES) } else { 1 };
        Self {
            free,
            starts,
            middle: by_symmetry.then_some(middle),
            total,
            backend: Backend::best(),
            spares: Spares::default(),
        }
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
        let mut counter = self.spares.take();
        for (queens, weight) in self.starts.iter().skip(piece).step_by(self.total) {
            budget.check()?;
            let Some(rest) = free.with(queens) else { continue };
            let solutions = match Window::of(&rest) {
                Some(window) => counter.count(self.backend, &window, budget)?,
                None => count_wide(&rest, budget)?,
            };
            tally.solutions += weight * solutions;
            if self.middle.is_some() {
                tally.fixed += weight * (solutions + symmetry::fixed_pairs(queens, &rest, budget)?);
            }
        }
        self.spares.give_back(counter);
        Ok(tally)
    }
}

/// Whether a count is worth cutting, which the empty boards are from 16 up. The queens of a
/// solution leave each other about a seventh of the open squares of a rank.
fn is_long(free: &Free) -> bool {
    let choices = |&rank: &u32| free.open_on_rank(rank).count() as f64 / 7.0;
    (QUICK + 1..=MOST_PIECES).contains(&free.ranks.len())
        && free.ranks.iter().map(choices).product::<f64>() > 1e5
}

/// The ways to fill a few of the free ranks, those with the fewest open squares first.
fn openings(free: &Free) -> Vec<(Vec<Square>, u64)> {
    let mut ways = vec![Vec::new()];
    let mut ranks = free.ranks.clone();
    ranks.sort_by_cached_key(|&rank| free.open_on_rank(rank).count());
    for &rank in &ranks[..ranks.len().saturating_sub(QUICK)] {
        let squares: Vec<_> = free.open_on_rank(rank).collect();
        if ways.len() * squares.len() > MOST_PIECES {
            break;
        }
        let mut longer = Vec::new();
        for queens in &ways {
            let open = |new: &&Square| queens.iter().all(|&old| !attack(old, **new));
            longer.extend(squares.iter().filter(open).map(|&new| [queens, &[new][..]].concat()));
        }
        ways = longer;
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
