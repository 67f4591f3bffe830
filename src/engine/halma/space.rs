//! Positions as keys of a search: one word on a small board, a sorted list on any other.

use std::hash::Hash;

use super::game::Move;
use super::{Board, Jumps, Position, Square};

/// A way to write positions down and to move in them.
pub(super) trait Space {
    type Key: Clone + Ord + Hash;

    fn key(pawns: &[Square]) -> Self::Key;
    fn pawns(key: &Self::Key) -> impl Iterator<Item = Square>;
    fn play(key: &Self::Key, played: Move) -> Self::Key;
    /// The lesser of a position and its mirror image.
    fn canonical(key: Self::Key) -> Self::Key;
    /// The memory that a key of `count` pawns points to.
    fn heap_bytes(count: usize) -> usize;
    fn each_move(&mut self, key: &Self::Key, visit: impl FnMut(Move));
}

/// Sorted pawns after a move, still sorted.
pub(super) fn moved(pawns: &[Square], (from, to): Move) -> Box<[Square]> {
    let mut pawns: Box<[Square]> = pawns.into();
    let [old, new] = [from, to].map(|square| pawns.partition_point(|&pawn| pawn < square));
    pawns[old] = to;
    if old < new {
        pawns[old..new].rotate_left(1)
    } else {
        pawns[new..=old].rotate_right(1)
    }
    pawns
}

impl Space for Board {
    type Key = Box<[Square]>;

    fn key(pawns: &[Square]) -> Self::Key {
        let mut key = Self::Key::from(pawns);
        key.sort_unstable();
        key
    }

    fn pawns(key: &Self::Key) -> impl Iterator<Item = Square> {
        key.iter().copied()
    }

    fn play(key: &Self::Key, played: Move) -> Self::Key {
        moved(key, played)
    }

    fn canonical(key: Self::Key) -> Self::Key {
        let mut mirror: Self::Key = key.iter().map(|pawn| pawn.mirror()).collect();
        mirror.sort_unstable();
        key.min(mirror)
    }

    fn heap_bytes(count: usize) -> usize {
        count * size_of::<Square>() + 32
    }

    fn each_move(&mut self, key: &Self::Key, mut visit: impl FnMut(Move)) {
        self.toggle_all(key);
        for &from in key {
            self.reach(from).iter().for_each(|&to| visit((from, to)));
        }
        self.toggle_all(key);
    }
}

/// A board of 8x8 at most, whose square `(x,y)` is bit `8x + y` of a word. All the jumps of a
/// chain that are equally deep are taken at once.
pub(super) struct Word {
    squares: u64,
    /// Half the span of the longest jump.
    longest: usize,
    /// `room[k]` has the squares that are at least `k` from the far end of their column.
    room: [u64; 8],
}

fn bit(square: Square) -> u64 {
    1 << (8 * square.x + square.y)
}

fn squares(mut word: u64) -> impl Iterator<Item = Square> {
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
    fn reach<const LONGEST: usize>(&self, others: u64, from: u64) -> u64 {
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

impl Space for Word {
    type Key = u64;

    fn key(pawns: &[Square]) -> u64 {
        pawns.iter().copied().map(bit).sum()
    }

    fn pawns(key: &u64) -> impl Iterator<Item = Square> {
        squares(*key)
    }

    #[inline]
    fn play(key: &u64, (from, to): Move) -> u64 {
        key ^ bit(from) ^ bit(to)
    }

    #[inline]
    fn canonical(key: u64) -> u64 {
        // A transposition swaps the off-diagonal halves of blocks of 2, 4 and 8 squares a side.
        let swaps = [(7, 0x00AA_00AA_00AA_00AA), (14, 0x0000_CCCC_0000_CCCC), (28, 0xF0F0_F0F0)];
        key.min(swaps.into_iter().fold(key, |word, (shift, mask)| {
            let differing = (word ^ word >> shift) & mask;
            word ^ differing ^ differing << shift
        }))
    }

    fn heap_bytes(_count: usize) -> usize {
        0
    }

    #[inline]
    fn each_move(&mut self, key: &u64, mut visit: impl FnMut(Move)) {
        for from in squares(*key) {
            let (others, pawn) = (key ^ bit(from), bit(from));
            let reached = match self.longest {
                0 | 1 => self.reach::<1>(others, pawn),
                2 => self.reach::<2>(others, pawn),
                _ => self.reach::<3>(others, pawn),
            };
            squares(reached).for_each(|to| visit((from, to)));
        }
    }
}
