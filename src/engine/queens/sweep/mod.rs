//! The counting kernel: the three-bitmask search, run on many partial boards at once.
//!
//! Each free rank has a pile of partial boards that wait to put a queen on it, one in each lane:
//!
//! ```text
//! files    | f0 f1 f2 f3 ..   the files that are taken
//! left     | l0 l1 l2 l3 ..   the squares of this rank attacked along one diagonal
//! right    | r0 r1 r2 r3 ..   and along the other
//! untried  | u0 u1 u2 u3 ..   its open squares that are still to try, never none
//! ```
//!
//! A pass takes a batch off the top of a pile and puts a queen on each board's lowest untried
//! square. The boards with squares left are packed back, and the new boards that can go on are
//! packed on the next pile. Every lane does useful work and no branch depends on a board. The
//! deepest pile that holds a batch goes first, which keeps all the piles in the cache.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod x86;

use super::free::Free;
use crate::engine::{Budget, Stop};

const BATCH: usize = 256;

/// The most lanes in a vector.
const SLACK: usize = 16;

/// A pile with less than a batch takes one more, and a vector is stored whole past its end.
const ROOM: usize = 2 * BATCH + SLACK;

/// The instructions that the kernel runs on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Backend(Instructions);

/// Private, so that a value is proof that this processor has them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Instructions {
    Portable,
    #[cfg(target_arch = "x86_64")]
    X86(x86::Extension),
}

impl Backend {
    /// Those that this processor can run, the best last.
    pub fn available() -> impl Iterator<Item = Self> {
        let all = std::iter::once(Instructions::Portable);
        #[cfg(target_arch = "x86_64")]
        let all = all.chain(x86::Extension::detected().map(Instructions::X86));
        all.map(Self)
    }

    pub(super) fn best() -> Self {
        Self::available().last().unwrap_or(Self(Instructions::Portable))
    }

    /// Its usual name.
    pub fn name(self) -> &'static str {
        match self.0 {
            Instructions::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Instructions::X86(extension) => extension.name(),
        }
    }

    fn pass(self, from: &mut Pile, to: &mut Pile, step: Step) {
        match self.0 {
            Instructions::Portable => portable_pass(from, to, step),
            #[cfg(target_arch = "x86_64")]
            Instructions::X86(extension) => extension.pass(from, to, step),
        }
    }
}

/// A position whose free files fit in one word, and whose free ranks are as close together.
pub(super) struct Window {
    /// Each free rank, counted from the first, with its open squares.
    ranks: Vec<(u32, u32)>,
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

    fn step(&self, depth: usize) -> Step {
        let (here, next) = (self.ranks[depth], self.ranks[depth + 1]);
        let after = self.ranks.get(depth + 2).copied().unwrap_or(next);
        Step { gaps: [next.0 - here.0, after.0 - next.0], open: [next.1, after.1] }
    }
}

/// The way to the next free rank and to the one after it, which a board must also be able to fill.
#[derive(Clone, Copy)]
struct Step {
    gaps: [u32; 2],
    open: [u32; 2],
}

#[derive(Clone)]
#[repr(C, align(64))]
struct Pile {
    /// Files, left, right and untried.
    rows: [[u32; ROOM]; 4],
    height: usize,
}

/// Counts windows, and keeps its piles from one to the next.
pub(super) struct Sweeper {
    backend: Backend,
    piles: Vec<Pile>,
}

impl Sweeper {
    pub fn new(backend: Backend) -> Self {
        Self { backend, piles: Vec::new() }
    }

    /// The number of solutions.
    pub fn count(&mut self, window: &Window, budget: &Budget) -> Result<u64, Stop> {
        let last = match window.ranks[..] {
            [] => return Ok(1),
            [(_, open)] => return Ok(open.count_ones().into()),
            [(_, 0), ..] => return Ok(0),
            _ => window.ranks.len() - 1,
        };
        let piles = &mut self.piles;
        piles.resize_with(piles.len().max(last + 1), || Pile { rows: [[0; ROOM]; 4], height: 0 });
        piles.iter_mut().for_each(|pile| pile.height = 0);
        for (row, start) in piles[0].rows.iter_mut().zip([0, 0, 0, window.ranks[0].1]) {
            row[0] = start;
        }
        piles[0].height = 1;

        // The piles above `top` are empty for good, so `top` does not wait for a full batch.
        let (mut top, mut depth, mut solutions, mut passes) = (0, 0, 0, 0u32);
        while top < last {
            let (above, below) = piles.split_at_mut(depth + 1);
            let (from, to) = (&mut above[depth], &mut below[0]);
            if depth > top && from.height < BATCH {
                depth -= 1;
            } else if from.height == 0 {
                (top, depth) = (top + 1, depth + 1);
            } else {
                self.backend.pass(from, to, window.step(depth));
                if depth + 1 == last {
                    // One file is left for the last rank, so a board that can go on is a solution.
                    solutions += std::mem::take(&mut to.height) as u64;
                } else if to.height >= BATCH {
                    depth += 1;
                }
                passes = passes.wrapping_add(1);
                if passes.is_multiple_of(1 << 12) {
                    budget.check()?;
                }
            }
        }
        Ok(solutions)
    }
}

/// The arithmetic of a pass in a loop that the compiler vectorises, then the packing board by
/// board, still without a branch.
fn portable_pass(from: &mut Pile, to: &mut Pile, Step { gaps, open }: Step) {
    let start = from.height.saturating_sub(BATCH);
    let count = (from.height - start).min(BATCH);
    let [files, left, right, untried] = from.rows.each_mut().map(|row| &mut row[start..][..count]);
    let [to_files, to_left, to_right, to_untried] =
        to.rows.each_mut().map(|row| &mut row[to.height..][..count]);
    for at in 0..count {
        let queen = untried[at] & untried[at].wrapping_neg();
        untried[at] ^= queen;
        let (files, left, right) =
            (files[at] | queen, (left[at] | queen) << gaps[0], (right[at] | queen) >> gaps[0]);
        let next = open[0] & !(files | left | right);
        let after = open[1] & !(files | left << gaps[1] | right >> gaps[1]);
        (to_files[at], to_left[at], to_right[at]) = (files, left, right);
        to_untried[at] = if after == 0 { 0 } else { next };
    }
    from.height = start + pack([files, left, right, untried]);
    to.height += pack([to_files, to_left, to_right, to_untried]);
}

/// Moves the boards that have an untried square to the front, and gives how many there are.
#[inline]
fn pack(rows: [&mut [u32]; 4]) -> usize {
    let (mut places, mut kept) = ([0u8; BATCH], 0);
    for (at, &untried) in rows[3].iter().enumerate() {
        places[kept % BATCH] = at as u8;
        kept += usize::from(untried != 0);
    }
    let [a, b, c, d] = rows;
    for (to, &at) in places[..kept].iter().enumerate() {
        let at = usize::from(at);
        (a[to], b[to], c[to], d[to]) = (a[at], b[at], c[at], d[at]);
    }
    kept
}
