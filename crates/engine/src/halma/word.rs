//! Move generation on a board of 8x8 at most, whose square `(x,y)` is bit `8x + y` of one word. All
//! the jumps of a chain that are equally deep are taken at once.

use super::{Jumps, Position, Square};

/// The rules of a small board.
pub(super) struct Word {
    squares: u64,
    /// Half the span of the longest jump.
    longest: usize,
    /// `room[k]` has the squares that are at least `k` from the far end of their column.
    room: [u64; 8],
}

#[inline]
pub(super) fn bit(square: Square) -> u64 {
    1 << ((8 * u32::from(square.x) + u32::from(square.y)) % 64)
}

#[inline]
pub(super) fn squares(mut word: u64) -> impl Iterator<Item = Square> {
    std::iter::from_fn(move || {
        let index = (word != 0).then(|| word.trailing_zeros() as u8)?;
        word &= word - 1;
        Some(Square::new(index / 8, index % 8))
    })
}

impl Word {
    /// `None` if the board is too large.
    pub(super) fn new(position: &Position) -> Option<Self> {
        let size = Some(position.size()).filter(|&size| size <= 8)?;
        let room = std::array::from_fn(|k| {
            Square::all(size).filter(|square| usize::from(square.y) + k < size).map(bit).sum()
        });
        let longest = if position.jumps() == Jumps::Short { 1 } else { (size - 1) / 2 };
        Some(Self { squares: room[0], longest, room })
    }

    /// The squares that the pawn `from` reaches among the pawns `others`.
    #[inline]
    pub(super) fn reach(&self, others: u64, from: u64) -> u64 {
        match self.longest {
            0 | 1 => self.reach_within::<1>(others, from),
            2 => self.reach_within::<2>(others, from),
            _ => self.reach_within::<3>(others, from),
        }
    }

    #[inline]
    fn reach_within<const LONGEST: usize>(&self, others: u64, from: u64) -> u64 {
        let free = self.squares & !others;
        // For each span and axis, the nearer ends of the lines that a jump may take either way.
        let lines: [[u64; 2]; LONGEST] = std::array::from_fn(|index| {
            let half = index + 1;
            [(1, self.room[2 * half]), (8, self.squares)].map(|(stride, room)| {
                let wanted = |at| if at == half { others } else { free };
                (0..=2 * half).fold(room, |ends, at| ends & wanted(at) >> (at * stride))
            })
        });
        let (mut reached, mut before) = (from, 0);
        while reached != before {
            before = reached;
            for (index, axes) in lines.iter().enumerate() {
                for (ends, span) in axes.iter().zip([2 * (index + 1), 16 * (index + 1)]) {
                    reached |= (before & ends) << span | before >> span & ends;
                }
            }
        }
        let steps = (from & self.room[1]) << 1 | from >> 1 & self.room[1] | from << 8 | from >> 8;
        (reached ^ from) | steps & free
    }
}
