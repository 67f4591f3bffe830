//! Counting by sweeping: the three-bitmask search, run on many partial boards at once.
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

use super::window::Window;
use crate::simd::{Backend, Kernel, Vectors, Words};
use crate::{Budget, Stop};

const BATCH: usize = 256;

/// The most lanes in a vector.
const SLACK: usize = 16;

/// A pile with less than a batch takes one more, and a vector is stored whole past its end.
const ROOM: usize = 2 * BATCH + SLACK;

/// The way to the next free rank and to the one after it, which a board must also be able to fill.
#[derive(Clone, Copy)]
struct Step {
    gaps: [u32; 2],
    open: [u32; 2],
}

impl Step {
    fn from(window: &Window, depth: usize) -> Self {
        let (here, next) = (window.ranks[depth], window.ranks[depth + 1]);
        let after = window.ranks.get(depth + 2).copied().unwrap_or(next);
        Self { gaps: [next.0 - here.0, after.0 - next.0], open: [next.1, after.1] }
    }
}

#[derive(Clone)]
#[repr(C, align(64))]
struct Pile {
    /// Files, left, right and untried.
    rows: [[u32; ROOM]; 4],
    height: usize,
}

impl Pile {
    /// The boards from `at` on.
    #[inline(always)]
    fn load<V: Words>(&self, at: usize) -> [V; 4] {
        assert!(at <= ROOM - SLACK);
        let [a, b, c, d] = &self.rows;
        [V::load(&a[at..]), V::load(&b[at..]), V::load(&c[at..]), V::load(&d[at..])]
    }

    /// Writes the `chosen` boards from `at` on, and returns how many they are.
    #[inline(always)]
    fn pack<V: Words>(&mut self, at: usize, boards: [V; 4], chosen: u32) -> usize {
        assert!(at <= ROOM - SLACK);
        for (row, vector) in self.rows.iter_mut().zip(boards) {
            vector.pack(chosen, &mut row[at..]);
        }
        chosen.count_ones() as usize
    }
}

/// Counts windows, and keeps its piles from one to the next.
#[derive(Default)]
pub(super) struct Sweeper {
    piles: Vec<Pile>,
}

impl Sweeper {
    /// The number of solutions.
    pub fn count(
        &mut self,
        backend: Backend,
        window: &Window,
        budget: &Budget,
    ) -> Result<u64, Stop> {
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
                backend.run(Pass { from, to, step: Step::from(window, depth) });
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

struct Pass<'a> {
    from: &'a mut Pile,
    to: &'a mut Pile,
    step: Step,
}

impl Kernel for Pass<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vectors>(self) {
        pass::<V::Words>(self.from, self.to, self.step);
    }
}

#[inline(always)]
fn pass<V: Words>(from: &mut Pile, to: &mut Pile, Step { gaps, open }: Step) {
    let (start, end) = (from.height.saturating_sub(BATCH), from.height);
    if end < BATCH {
        // Lanes past the end have no square to try and no file left, so they come to nothing.
        from.rows[0][end..end + SLACK].fill(!0);
        from.rows[3][end..end + SLACK].fill(0);
    }
    let (mut at, mut kept, mut added) = (start, start, to.height);
    while at < end {
        let [files, left, right, untried] = from.load::<V>(at);
        at += V::LANES;

        let others = untried.but_lowest();
        kept += from.pack(kept, [files, left, right, others], others.nonzero_lanes());

        let queen = untried.without(others);
        let files = files.or(queen);
        let left = left.or(queen).shift_left(gaps[0]);
        let right = right.or(queen).shift_right(gaps[0]);
        let next = V::splat(open[0]).without(files.or(left).or(right));
        let attacked = files.or(left.shift_left(gaps[1])).or(right.shift_right(gaps[1]));
        let can_go_on = next.min(V::splat(open[1]).without(attacked)).nonzero_lanes();
        added += to.pack(added, [files, left, right, next], can_go_on);
    }
    (from.height, to.height) = (kept, added);
}
