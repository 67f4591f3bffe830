//! Squares, positions and what makes one tidy.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::literal::quote;

/// A square, counted from the corner that the pawns make for. Squares sort by `x`, then `y`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square {
    /// The column, from 0.
    pub x: u8,
    /// The row, from 0.
    pub y: u8,
}

impl Square {
    /// How many values [`Self::index`] has.
    pub(super) const COUNT: usize = Position::MAX_SIZE * Position::MAX_SIZE;

    /// The square `(x,y)`.
    pub const fn new(x: u8, y: u8) -> Self {
        Self { x, y }
    }

    /// `x + y`.
    #[inline]
    pub fn distance(self) -> u32 {
        u32::from(self.x) + u32::from(self.y)
    }

    /// The square with these coordinates, if a board of `size` has it.
    pub(crate) fn on(size: usize, (x, y): (i64, i64)) -> Option<Self> {
        let inside = |coordinate| (0..size as i64).contains(&coordinate);
        (inside(x) && inside(y)).then_some(Self::new(x as u8, y as u8))
    }

    /// Every square of a board, in order.
    #[doc(hidden)]
    pub fn all(size: usize) -> impl Iterator<Item = Self> + Clone {
        (0..size as u8).flat_map(move |x| (0..size as u8).map(move |y| Self::new(x, y)))
    }

    /// The place of the square in a table, whatever the size of its board.
    #[inline]
    pub(super) fn index(self) -> usize {
        (usize::from(self.x) * Position::MAX_SIZE + usize::from(self.y)) % Self::COUNT
    }

    /// The reflection in the diagonal through the corner, which keeps distances and moves.
    #[inline]
    pub(super) fn mirror(self) -> Self {
        Self::new(self.y, self.x)
    }
}

impl Display for Square {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "({},{})", self.x, self.y)
    }
}

/// The paper's two ways to rank squares, which break ties between moves.
#[derive(Clone, Copy, Debug)]
pub enum Order {
    /// By distance, then `x`.
    Distance,
    /// By `x`, then `y`.
    Lexicographic,
}

impl Order {
    /// What sorts squares in this order.
    pub fn key(self, square: Square) -> (u32, Square) {
        match self {
            Self::Distance => (square.distance(), square),
            Self::Lexicographic => (0, square),
        }
    }
}

/// How far a jump may go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Jumps {
    /// Over a pawn on the next square.
    Short,
    /// Over a pawn at any distance, and as far again.
    Long,
}

impl Display for Jumps {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(if *self == Self::Short { "short" } else { "long" })
    }
}

impl FromStr for Jumps {
    type Err = PositionError;

    /// Reads `short` or `long`, or the paper's `petits` or `grands`, in any case.
    fn from_str(text: &str) -> Result<Self, PositionError> {
        match text.trim().to_lowercase().as_str() {
            "short" | "petit" | "petits" | "petits sauts" => Ok(Self::Short),
            "long" | "grand" | "grands" | "grands sauts" => Ok(Self::Long),
            _ => Err(PositionError::Jumps(text.to_owned())),
        }
    }
}

/// Why there is no such position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    /// The size is 0 or too large.
    #[error("found the size {0}, expected one from 1 to {max}", max = Position::MAX_SIZE)]
    Size(usize),
    /// The word names no jump rule.
    #[error("found {}, expected `short` or `long`", quote(.0))]
    Jumps(String),
    /// There are no pawns, or more than squares.
    #[error("found {count} pawns, expected 1 to {} on a {size}x{size} board", size * size)]
    #[non_exhaustive]
    Count {
        /// The number of pawns.
        count: usize,
        /// The size of the board.
        size: usize,
    },
    /// A pawn is off the board.
    #[error("the pawn ({x},{y}) is off the board; expected coordinates from 0 to {}", size - 1)]
    #[non_exhaustive]
    OffBoard {
        /// Its column.
        x: i64,
        /// Its row.
        y: i64,
        /// The size of the board.
        size: usize,
    },
    /// Two pawns share a square.
    #[error("found two pawns on {0}, expected one at most")]
    Shared(Square),
    /// The paper's sequence repeats before it has named enough squares.
    #[error("the sequence from u0 = {u0} only ever yields {found} of the {count} squares needed")]
    #[non_exhaustive]
    Cycle {
        /// Its first term.
        u0: u64,
        /// The distinct squares that it names.
        found: usize,
        /// The number of pawns.
        count: usize,
    },
}

/// A board, its jump rule and its pawns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    size: usize,
    jumps: Jumps,
    pawns: Vec<Square>,
}

impl Position {
    /// The side of the largest board.
    pub const MAX_SIZE: usize = 64;

    /// A board of `size` by `size`, with a pawn on each `(x, y)`.
    pub fn new(
        size: usize,
        jumps: Jumps,
        pawns: impl IntoIterator<Item = (i64, i64)>,
    ) -> Result<Self, PositionError> {
        Self::has_room(size, 1)?;
        let mut taken = [false; Square::COUNT];
        let place = |(x, y)| {
            let square = Square::on(size, (x, y)).ok_or(PositionError::OffBoard { x, y, size })?;
            match std::mem::replace(&mut taken[square.index()], true) {
                true => Err(PositionError::Shared(square)),
                false => Ok(square),
            }
        };
        let pawns = pawns.into_iter().map(place).collect::<Result<Vec<_>, _>>()?;
        Self::has_room(size, pawns.len())?;
        Ok(Self { size, jumps, pawns })
    }

    /// Whether a position may have this size and this many pawns.
    #[doc(hidden)]
    pub fn has_room(size: usize, count: usize) -> Result<(), PositionError> {
        if !(1..=Self::MAX_SIZE).contains(&size) {
            return Err(PositionError::Size(size));
        }
        let fits = (1..=size * size).contains(&count);
        fits.then_some(()).ok_or(PositionError::Count { count, size })
    }

    /// The side of the board.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The jump rule.
    pub fn jumps(&self) -> Jumps {
        self.jumps
    }

    /// The pawns, in the order they were placed.
    pub fn pawns(&self) -> &[Square] {
        &self.pawns
    }

    /// The sum of the pawns' distances.
    pub fn dissatisfaction(&self) -> u32 {
        dissatisfaction(&self.pawns)
    }

    /// The dissatisfaction of a tidy position with as many pawns on this board.
    pub fn least_dissatisfaction(&self) -> u32 {
        self.tidy_distances().sum()
    }

    /// The distance of the furthest pawn of a tidy position, which fills every nearer square.
    #[doc(hidden)]
    pub fn rim(&self) -> u32 {
        self.tidy_distances().last().unwrap_or(0)
    }

    fn tidy_distances(&self) -> impl Iterator<Item = u32> {
        let diagonals = 2 * self.size - 1;
        let squares = move |at: usize| std::iter::repeat_n(at as u32, (at + 1).min(diagonals - at));
        (0..diagonals).flat_map(squares).take(self.pawns.len())
    }

    /// The same board with the pawns elsewhere.
    pub(super) fn with_pawns(&self, pawns: &[Square]) -> Self {
        Self { pawns: pawns.to_vec(), ..*self }
    }
}

pub(super) fn dissatisfaction(pawns: &[Square]) -> u32 {
    pawns.iter().map(|pawn| pawn.distance()).sum()
}

/// The dissatisfaction of a tidy position of `count` pawns on a board with no far edges.
pub fn tidy(count: u32) -> u64 {
    // The first k diagonals are full. Diagonal i has i + 1 squares, and the rest lie on diagonal k.
    let count = u64::from(count);
    let k = ((8 * count + 1).isqrt() - 1) / 2;
    (k * k * k - k) / 3 + k * (count - k * (k + 1) / 2)
}
