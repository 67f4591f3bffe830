//! Positions as keys of a search: one word on a small board, a sorted list on any other.

use std::hash::Hash;

use super::game::Move;
use super::word::{Word, bit, squares};
use super::{Board, Square};

/// A way to write positions down and to move in them.
pub(super) trait Space {
    type Key: Clone + Ord + Hash + Send + 'static;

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
            let reached = self.reach(key ^ bit(from), bit(from));
            squares(reached).for_each(|to| visit((from, to)));
        }
    }
}
