//! What a position leaves to be done: its free ranks and files, and the diagonals it holds.

use super::{Position, Square};

/// The most that a search keeps for each rank of the board, before it lists any open square.
pub(super) const BYTES_PER_RANK: usize = 48;

#[derive(Clone, Debug)]
pub(super) struct Free {
    pub size: u32,
    /// In increasing order, and as many as `files`.
    pub ranks: Vec<u32>,
    pub files: Vec<u32>,
    /// Indexed by [`diagonals`](Self::diagonals).
    pub held: Vec<bool>,
}

impl Free {
    /// `None` if two placed queens attack each other.
    pub fn of(position: &Position) -> Option<Self> {
        let size = position.size() as u32;
        let (ranks, files) = ((0..size).collect(), (0..size).collect());
        Self { size, ranks, files, held: vec![false; 4 * size as usize] }.with(position.queens())
    }

    /// What is left after more queens are placed, or `None` if one of them is attacked.
    pub fn with(&self, queens: &[Square]) -> Option<Self> {
        let mut held = self.held.clone();
        for diagonal in queens.iter().flat_map(|&queen| self.diagonals(queen)) {
            if std::mem::replace(&mut held[diagonal], true) {
                return None;
            }
        }
        let without = |lines: &[u32], line_of: fn(&Square) -> u32| {
            let mut taken = vec![false; self.size as usize];
            queens.iter().for_each(|queen| taken[line_of(queen) as usize] = true);
            let left: Vec<u32> = lines.iter().copied().filter(|&at| !taken[at as usize]).collect();
            (left.len() + queens.len() == lines.len()).then_some(left)
        };
        let ranks = without(&self.ranks, |queen| queen.rank)?;
        let files = without(&self.files, |queen| queen.file)?;
        Some(Self { size: self.size, ranks, files, held })
    }

    /// The numbers of a square's two diagonals, both below `4 * size`.
    #[inline]
    pub fn diagonals(&self, Square { rank, file }: Square) -> [usize; 2] {
        [(rank + file) as usize, (3 * self.size + rank - file) as usize]
    }

    /// Whether a square on a free rank and a free file is open.
    #[inline]
    pub fn is_open(&self, square: Square) -> bool {
        self.diagonals(square).iter().all(|&diagonal| !self.held[diagonal])
    }

    /// The open squares of a free rank.
    pub fn open_on_rank(&self, rank: u32) -> impl Iterator<Item = Square> {
        let squares = self.files.iter().map(move |&file| Square { rank, file });
        squares.filter(|&square| self.is_open(square))
    }
}
