//! Positions as keys of a search: one word on a small board, a sorted list on any other.

use std::hash::Hash;

use super::game::Move;
use super::word::{Bits, Word, bit, bits, squares};
use super::{Board, Square};

/// A way to write positions down and to move in them.
pub(super) trait Space {
    type Key: Clone + Ord + Hash + Send + 'static;

    fn key(pawns: impl Iterator<Item = Square>) -> Self::Key;
    fn pawns(key: &Self::Key) -> impl Iterator<Item = Square>;
    fn play(key: &Self::Key, played: Move) -> Self::Key;
    /// The memory that a key of `count` pawns points to.
    fn heap_bytes(count: usize) -> usize;
    fn each_move(&mut self, key: &Self::Key, visit: impl FnMut(Move));

    fn mirror(key: &Self::Key) -> Self::Key {
        Self::key(Self::pawns(key).map(Square::mirror))
    }

    /// The lesser of a position and its mirror image.
    fn canonical(key: Self::Key) -> Self::Key {
        Self::mirror(&key).min(key)
    }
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

    fn key(pawns: impl Iterator<Item = Square>) -> Self::Key {
        let mut key = Self::Key::from_iter(pawns);
        key.sort_unstable();
        key
    }

    fn pawns(key: &Self::Key) -> impl Iterator<Item = Square> {
        key.iter().copied()
    }

    fn play(key: &Self::Key, played: Move) -> Self::Key {
        moved(key, played)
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

impl<B: Bits> Space for Word<B> {
    type Key = B;

    #[inline]
    fn key(pawns: impl Iterator<Item = Square>) -> B {
        bits(pawns)
    }

    #[inline]
    fn pawns(key: &B) -> impl Iterator<Item = Square> {
        squares(*key)
    }

    #[inline]
    fn play(key: &B, (from, to): Move) -> B {
        *key ^ bit(from) ^ bit(to)
    }

    fn heap_bytes(_count: usize) -> usize {
        0
    }

    #[inline]
    fn each_move(&mut self, key: &B, mut visit: impl FnMut(Move)) {
        for from in squares(*key) {
            let reached = self.reach(*key ^ bit(from), bit(from));
            squares(reached).for_each(|to| visit((from, to)));
        }
    }
}
