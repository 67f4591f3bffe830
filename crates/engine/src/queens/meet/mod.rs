//! Counting by meeting in the middle, for boards with many solutions.
//!
//! A solution is an upper half and a lower half that take complementary files and share no diagonal.
//! There are far fewer halves than nodes in the lower levels of a search, so they are listed, and
//! matched. A half is one word, the diagonals that it holds, and is filed under its set of files.
//!
//! ```text
//!   {a, c}  w w w w w  -- a queen on f -->  w   w w  \
//!   {a, f}  w w w      -- a queen on c -->    w w     >  {a, c, f}  w w w w w w w
//!   {c, f}  w w w w    -- a queen on a -->  w     w  /
//! ```
//!
//! The lists for one more rank come from those before: every word of a list is tested against the
//! same square, a vector at a time, and the survivors are packed together. So the lists are born
//! sorted. Those of the last rank, which are most of the words, are never stored: each is made
//! beside its complement, and their pairs with no bit in common are counted.

mod pairs;
mod plan;

pub use plan::Plan;

use super::window::{Window, ones};
use crate::simd::{Backend, Blocks, Kernel, Vectors, Words};
use pairs::{List, SLACK, disjoint_pairs};
use plan::Rank;

/// More bytes than the lists of any plan take.
pub const MEMORY: usize = 256 << 20;

/// Whether meeting beats sweeping. It goes through every set of files, which pays only if their
/// lists are long: if there are many free ranks, each with many open squares.
pub fn suits(window: &Window) -> bool {
    let ranks = window.ranks.len();
    ranks >= 14 && window.choices(0..ranks) >= 8f64.powi(ranks as i32)
}

/// Counts plans, and keeps its memory from one to the next.
#[derive(Default)]
pub struct Meeting {
    halves: [Lists; 2],
    /// Room for lists being made.
    fresh: [Vec<u32>; 2],
}

impl Meeting {
    /// The number of solutions.
    pub fn count(&mut self, backend: Backend, plan: &Plan) -> u64 {
        let Self { halves, fresh } = self;
        for (lists, ranks) in halves.iter_mut().zip(&plan.halves) {
            lists.start(plan.files());
            for rank in &ranks[..ranks.len() - 1] {
                backend.run(Advance { lists, rank, files: plan.files(), fresh: &mut fresh[0] });
            }
        }
        backend.run(Join { halves, plan, fresh })
    }
}

/// The ways to fill the first few ranks of a half.
#[derive(Default)]
struct Lists {
    /// The number of those ranks.
    filled: usize,
    /// Each list is padded to whole vectors with words of all ones, which no square lets through.
    words: Vec<u32>,
    /// By set of files, where its list starts and how many vectors it has.
    spans: Vec<(u32, u32)>,
    /// The most words that one more rank can put in a list.
    room: usize,
}

impl Lists {
    /// Leaves the one way to fill no rank.
    fn start(&mut self, files: usize) {
        make_room(&mut self.words, 0);
        self.words[..SLACK].fill(u32::MAX);
        self.spans.resize(self.spans.len().max(1 << files), (0, 0));
        (self.filled, self.words[0], self.spans[0], self.room) = (0, 0, (0, 1), 1);
    }
}

/// Writes the ways to take the files of `set` with one more `rank` than the lists in `words` and
/// `spans` have, and returns their number.
#[inline(always)]
fn extend<V: Blocks>(
    words: &[u32],
    spans: &[(u32, u32)],
    rank: &Rank,
    set: u32,
    to: &mut [u32],
) -> usize {
    let (lasting, mut length) = (V::splat(rank.lasting), 0);
    let last = to.len().checked_sub(V::LANES).expect("there is slack");
    for file in ones(set & rank.open) {
        let (start, vectors) = spans[(set ^ 1 << file) as usize];
        let square = rank.squares[file as usize];
        let (before, after) = (V::splat(square.before), V::splat(square.after));
        let (start, end) = (start as usize, start as usize + vectors as usize * V::LANES);
        for vector in words[start..end].chunks_exact(V::LANES) {
            let halves = V::load(vector);
            let safe = halves.and(before).nonzero_lanes() ^ ((1 << V::LANES) - 1);
            assert!(length <= last);
            halves.and(lasting).or(after).pack(safe, &mut to[length..]);
            length += safe.count_ones() as usize;
        }
    }
    length
}

/// Fills one more rank of a half.
struct Advance<'a> {
    lists: &'a mut Lists,
    rank: &'a Rank,
    files: usize,
    fresh: &'a mut Vec<u32>,
}

impl Kernel for Advance<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vectors>(self) {
        let Self { lists: Lists { filled, words, spans, room }, rank, files, fresh } = self;
        let (lanes, spans, old) = (V::Blocks::LANES, &mut spans[..], &words[..]);
        let (mut start, mut longest) = (0, 0);
        *filled += 1;
        for set in subsets(files, *filled) {
            make_room(fresh, start + *room);
            let list = &mut fresh[start..];
            let length = extend::<V::Blocks>(old, spans, rank, set, list);
            list[length..][..lanes].fill(u32::MAX);
            let vectors = length.div_ceil(lanes);
            spans[set as usize] = (start as u32, vectors as u32);
            (start, longest) = (start + vectors * lanes, longest.max(length));
        }
        *room = longest * (*filled + 1);
        std::mem::swap(words, fresh);
    }
}

/// Fills the last rank of both halves, and counts the pairs that match.
struct Join<'a> {
    halves: &'a [Lists; 2],
    plan: &'a Plan,
    fresh: &'a mut [Vec<u32>; 2],
}

impl Kernel for Join<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<V: Vectors>(self) -> u64 {
        let Self { halves, plan, fresh } = self;
        make_room(&mut fresh[0], halves[0].room);
        make_room(&mut fresh[1], halves[1].room);
        let (mut solutions, mut tables) = (0, Default::default());
        for upper in subsets(plan.files(), halves[0].filled + 1) {
            let mut lengths = [0; 2];
            for (half, set) in [upper, upper ^ ((1 << plan.files()) - 1)].into_iter().enumerate() {
                let Lists { filled, words, spans, .. } = &halves[half];
                let rank = &plan.halves[half][*filled];
                lengths[half] = extend::<V::Blocks>(words, spans, rank, set, &mut fresh[half]);
            }
            let [uppers, lowers] = &mut *fresh;
            let uppers = List { words: uppers, length: lengths[0] };
            let lowers = List { words: lowers, length: lengths[1] };
            solutions += disjoint_pairs::<V::Blocks>(uppers, lowers, &mut tables);
        }
        solutions
    }
}

/// Lets `words` hold `length` words, and the slack.
#[inline(always)]
fn make_room(words: &mut Vec<u32>, length: usize) {
    #[cold]
    fn grow(words: &mut Vec<u32>, length: usize) {
        words.resize(length + length / 4, 0);
    }
    if words.len() < length + SLACK {
        grow(words, length + SLACK);
    }
}

/// The sets of `size` among the first `files` files, in increasing order. `size` is at least 1.
fn subsets(files: usize, size: usize) -> impl Iterator<Item = u32> {
    // Gosper's step: carry the lowest run of ones, and put what is left of it at the bottom.
    let next = |&set: &u32| {
        let carried = set + (set & set.wrapping_neg());
        Some(carried | (set ^ carried) >> 2 >> set.trailing_zeros())
    };
    std::iter::successors(Some((1 << size) - 1), next).take_while(move |set| set >> files == 0)
}
