//! Move generation on a board that fits in one word: 8x8 in 64 bits, and 11x11 in 128. All the jumps
//! of a chain that are equally deep are taken at once.

use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use super::{Jumps, Position, Square};

/// A set of squares, in which `(x,y)` is bit `SIDE * x + y`.
pub(super) trait Bits:
    Copy
    + Ord
    + Hash
    + Send
    + From<u8>
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Sub<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
    + 'static
{
    const SIDE: usize = (8 * size_of::<Self>()).isqrt();

    fn trailing_zeros(self) -> u32;
}

impl Bits for u64 {
    #[inline]
    fn trailing_zeros(self) -> u32 {
        self.trailing_zeros()
    }
}

impl Bits for u128 {
    #[inline]
    fn trailing_zeros(self) -> u32 {
        self.trailing_zeros()
    }
}

/// The rules of a small board.
pub(super) struct Word<B> {
    squares: B,
    /// Half the span of the longest jump.
    longest: usize,
    /// `room[k]` has the squares that are at least `k` from the far end of their column.
    room: [B; 11],
}

#[inline]
pub(super) fn bit<B: Bits>(square: Square) -> B {
    B::from(1) << ((B::SIDE * usize::from(square.x) + usize::from(square.y)) % (8 * size_of::<B>()))
}

#[inline]
pub(super) fn bits<B: Bits>(squares: impl Iterator<Item = Square>) -> B {
    squares.fold(B::from(0), |word, square| word | bit(square))
}

#[inline]
pub(super) fn squares<B: Bits>(mut word: B) -> impl Iterator<Item = Square> {
    std::iter::from_fn(move || {
        let index = (word != B::from(0)).then(|| word.trailing_zeros() as u8)?;
        word = word & (word - B::from(1));
        Some(Square::new(index / B::SIDE as u8, index % B::SIDE as u8))
    })
}

impl<B: Bits> Word<B> {
    /// `None` if the board is too large.
    pub(super) fn new(position: &Position) -> Option<Self> {
        let size = Some(position.size()).filter(|&size| size <= B::SIDE)?;
        let room = std::array::from_fn(|k| {
            bits(Square::all(size).filter(|square| usize::from(square.y) + k < size))
        });
        let longest = if position.jumps() == Jumps::Short { 1 } else { (size - 1) / 2 };
        Some(Self { squares: room[0], longest, room })
    }

    /// The squares that the pawn `from` reaches among the pawns `others`.
    #[inline]
    pub(super) fn reach(&self, others: B, from: B) -> B {
        match self.longest {
            0 | 1 => self.reach_within::<1>(others, from),
            2 => self.reach_within::<2>(others, from),
            4 if B::SIDE > 8 => self.reach_within::<4>(others, from),
            5 if B::SIDE > 8 => self.reach_within::<5>(others, from),
            _ => self.reach_within::<3>(others, from),
        }
    }

    #[inline]
    fn reach_within<const LONGEST: usize>(&self, others: B, from: B) -> B {
        let free = self.squares & !others;
        // For each span and axis, the nearer ends of the lines that a jump may take either way.
        let lines: [[B; 2]; LONGEST] = std::array::from_fn(|index| {
            let half = index + 1;
            [(1, self.room[2 * half]), (B::SIDE, self.squares)].map(|(stride, room)| {
                let wanted = |at| if at == half { others } else { free };
                (0..=2 * half).fold(room, |ends, at| ends & wanted(at) >> (at * stride))
            })
        });
        let (mut reached, mut before) = (from, B::from(0));
        while reached != before {
            before = reached;
            for (index, axes) in lines.iter().enumerate() {
                for (&ends, stride) in axes.iter().zip([1, B::SIDE]) {
                    let span = 2 * (index + 1) * stride;
                    reached = reached | (before & ends) << span | before >> span & ends;
                }
            }
        }
        let along = (from & self.room[1]) << 1 | from >> 1 & self.room[1];
        (reached ^ from) | (along | from << B::SIDE | from >> B::SIDE) & free
    }
}
