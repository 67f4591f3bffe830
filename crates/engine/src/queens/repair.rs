//! Local search: deal the free files to the free ranks, then swap files until no queen is attacked.
//!
//! It takes about linear time when many ranks are free, and cannot prove that there is no solution.

use super::Square;
use super::free::Free;
use crate::{Budget, Pace, Rng, Stop};

/// How many files the deal tries on a rank before it settles for an attacked square.
const DEALS: usize = 64;

struct Board<'a> {
    free: &'a Free,
    queens: Vec<Square>,
    /// The queens on each diagonal, placed ones included.
    loads: Vec<u32>,
}

impl Board<'_> {
    /// Puts a queen down, and gives how many of its diagonals were in use.
    fn add(&mut self, queen: Square) -> u32 {
        let add = |diagonal: usize| {
            self.loads[diagonal] += 1;
            u32::from(self.loads[diagonal] > 1)
        };
        self.free.diagonals(queen).map(add).iter().sum()
    }

    /// Takes a queen up, and gives how many of its diagonals are still in use.
    fn remove(&mut self, queen: Square) -> u32 {
        let remove = |diagonal: usize| {
            self.loads[diagonal] -= 1;
            u32::from(self.loads[diagonal] > 0)
        };
        self.free.diagonals(queen).map(remove).iter().sum()
    }

    fn load(&self, square: Square) -> u32 {
        self.free.diagonals(square).iter().map(|&diagonal| self.loads[diagonal]).sum()
    }

    fn swapped(&self, a: usize, b: usize) -> [Square; 2] {
        let (a, b) = (self.queens[a], self.queens[b]);
        [Square { file: b.file, ..a }, Square { file: a.file, ..b }]
    }

    fn deal(&mut self, rng: &mut Rng, pace: &Pace) -> Result<(), Stop> {
        for next in 0..self.queens.len() {
            pace.spend(8)?;
            let mut other = next;
            for _ in 0..DEALS {
                other = next + rng.below(self.queens.len() - next);
                if self.load(self.swapped(next, other)[0]) == 0 {
                    break;
                }
            }
            [self.queens[next], self.queens[other]] = self.swapped(next, other);
            self.add(self.queens[next]);
        }
        Ok(())
    }

    /// Swaps the files of two queens unless that makes more attacks, and says whether it did.
    fn try_swap(&mut self, a: usize, b: usize) -> bool {
        let (old, new) = ([self.queens[a], self.queens[b]], self.swapped(a, b));
        let ended = self.remove(old[0]) + self.remove(old[1]);
        if self.add(new[0]) + self.add(new[1]) <= ended {
            [self.queens[a], self.queens[b]] = new;
            return true;
        }
        for (old, new) in old.into_iter().zip(new) {
            self.remove(new);
            self.add(old);
        }
        false
    }
}

/// The queens that complete the position, if `tries` swaps are enough.
pub(super) fn repair(
    free: &Free,
    mut tries: u64,
    rng: &mut Rng,
    budget: &Budget,
) -> Result<Option<Vec<Square>>, Stop> {
    let pairs = free.ranks.iter().zip(&free.files);
    let mut board = Board {
        free,
        queens: pairs.map(|(&rank, &file)| Square { rank, file }).collect(),
        loads: free.held.iter().map(|&held| u32::from(held)).collect(),
    };
    let pace = Pace::new(budget);
    board.deal(rng, &pace)?;
    let count = board.queens.len();
    let mut suspects = Vec::new();
    loop {
        if suspects.is_empty() {
            for queen in 0..count {
                pace.spend(1)?;
                suspects.extend((board.load(board.queens[queen]) > 2).then_some(queen));
            }
        }
        if suspects.is_empty() {
            return Ok(Some(board.queens));
        }
        let pick = rng.below(suspects.len());
        let (queen, other) = (suspects[pick], rng.below(count));
        if board.load(board.queens[queen]) == 2 {
            suspects.swap_remove(pick);
        } else if queen != other && board.try_swap(queen, other) && !suspects.contains(&other) {
            suspects.push(other);
        }
        if tries == 0 {
            return Ok(None);
        }
        tries -= 1;
        pace.spend(4 + suspects.len() / 64)?;
    }
}
