//! What is left of a position, as a word for each free rank.

use std::ops::Range;

use super::free::Free;

/// A position whose free files fit in one word, and whose free ranks are as close together.
#[derive(Clone, Debug)]
pub struct Window {
    /// Each free rank, counted from 0 to 31, with its open squares.
    pub ranks: Vec<(u32, u32)>,
}

impl Window {
    pub const WIDTH: usize = 32;

    pub fn of(free: &Free) -> Option<Self> {
        let fits = |lines: &[u32]| lines.iter().all(|line| line - lines[0] < Self::WIDTH as u32);
        let open = |rank| free.open_on_rank(rank).map(|at| 1 << (at.file - free.files[0])).sum();
        (fits(&free.ranks) && fits(&free.files)).then(|| Self {
            ranks: free.ranks.iter().map(|&rank| (rank - free.ranks[0], open(rank))).collect(),
        })
    }

    /// The files that have an open square.
    pub fn files(&self) -> u32 {
        self.ranks.iter().fold(0, |files, (_, open)| files | open)
    }

    /// The same with ranks for files, if as many files as ranks have an open square.
    pub fn transposed(&self) -> Option<Self> {
        let open_on =
            |file: u32| self.ranks.iter().map(|&(rank, open)| (open >> file & 1) << rank).sum();
        let ranks: Vec<_> = ones(self.files()).map(|file| (file, open_on(file))).collect();
        (ranks.len() == self.ranks.len()).then_some(Self { ranks })
    }

    /// The ways to choose an open square on each of `ranks`, whatever they attack.
    pub fn choices(&self, ranks: Range<usize>) -> f64 {
        self.ranks[ranks].iter().map(|(_, open)| f64::from(open.count_ones())).product()
    }

    /// The window without an open square, and what a queen there leaves. They share its solutions
    /// between them. The square is the place of its rank in `ranks`, and its file.
    pub fn split(&self, (index, file): (usize, u32)) -> [Self; 2] {
        let (filled, queen) = (self.ranks[index].0, 1u32 << file);
        let (mut without, mut with) = (self.ranks.clone(), self.ranks.clone());
        without[index].1 ^= queen;
        with.remove(index);
        for (rank, open) in &mut with {
            let distance = rank.abs_diff(filled);
            *open &= !(queen | queen << distance | queen >> distance);
        }
        [Self { ranks: without }, Self { ranks: with }]
    }
}

/// The positions of the ones in `bits`, least first.
pub fn ones(mut bits: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let position = (bits != 0).then(|| bits.trailing_zeros());
        bits &= bits.wrapping_sub(1);
        position
    })
}
