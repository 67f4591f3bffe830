//! The keys of a class in order, which is a tree, with its bounds.
//!
//! A **node** is the run of keys that start with the same digits. A board matches its child for the
//! digit 0, and at most one other. So a node's **bound** is that of the first child plus the greatest
//! among the rest, and a leaf's is the points of its terms.
//!
//! No node is stored. One pass gives each leaf a *top*: its points, plus the bound of every child for
//! 0 that stands beside one of its ancestors. What stands beside a node's ancestors is the same for
//! all its leaves, so its bound is its greatest top, less that.

use std::hint::select_unpredictable;

use super::classes::{Layout, MAX_CELLS};
use super::terms::{Tag, Terms};
use crate::simd::{Backend, Kernel, Vectors};
use crate::{Budget, Pace, Stop};

/// Keys are dealt into groups by their highest bits, which leaves room for a tag below the others.
const GROUP_SHIFT: u32 = u64::BITS - u16::BITS;

#[derive(Clone, Copy, Default)]
pub(super) struct Leaf {
    pub top: i16,
    /// From the highest bits: how many levels there are up to the last tile that it shares with the leaf
    /// before, the level of its next tile, and that tile's digit.
    parting: u16,
}

impl Leaf {
    /// Whether it is the first of a branch of its ancestor at `level`, or of some higher one.
    #[inline(always)]
    pub fn parts_by(self, level: usize) -> bool {
        self.parting < (level as u16 + 1) << 9
    }

    /// The level and the digit of that branch.
    #[inline(always)]
    pub fn branch(self) -> (usize, usize) {
        (usize::from(self.parting >> 5) % MAX_CELLS, usize::from(self.parting) % 32)
    }
}

#[derive(Default)]
pub(super) struct Tree {
    /// The first `count` of each are the tree. The rest is left from other classes.
    pub keys: Vec<u64>,
    pub leaves: Vec<Leaf>,
    pub count: usize,
    /// Where each group ends.
    ends: Vec<u32>,
}

impl Tree {
    /// Gives the bound of the class, unless that is too great for a top.
    pub fn grow(
        &mut self,
        terms: &Terms,
        layout: &Layout,
        budget: &Budget,
    ) -> Result<Option<u32>, Stop> {
        let group = |key: u64| (key >> GROUP_SHIFT) as usize;
        self.ends.clear();
        self.ends.resize(1 << u16::BITS, 0);
        terms.keys.iter().for_each(|&key| self.ends[group(key)] += 1);
        self.ends.iter_mut().fold(0, |start, end| start + std::mem::replace(end, start));
        if self.keys.len() < terms.keys.len() {
            self.keys.resize(terms.keys.len(), 0);
            self.leaves.resize(terms.keys.len(), Leaf::default());
        }
        for (&key, tag) in terms.keys.iter().zip(&terms.tags) {
            let end = &mut self.ends[group(key)];
            self.keys[*end as usize] = key << u16::BITS | u64::from(tag.0);
            *end += 1;
        }
        let bound = Backend::best().run(Pass { tree: self, layout, budget })?;
        Ok((bound < i16::MAX as u16).then_some(bound.into()))
    }
}

/// Sorts each group, and makes its leaves while it is in the cache.
struct Pass<'a> {
    tree: &'a mut Tree,
    layout: &'a Layout,
    budget: &'a Budget,
}

impl Kernel for Pass<'_> {
    type Output = Result<u16, Stop>;

    #[inline(always)]
    fn run<V: Vectors>(self) -> Self::Output {
        let Self { tree: Tree { keys, leaves, count, ends }, layout, budget } = self;
        let (keys, leaves, pace) = (&mut keys[..], &mut leaves[..], Pace::new(budget));
        // For each level, the greatest top under the child for 0 of the latest node there.
        let mut bases = [0i16; MAX_CELLS];
        let (mut start, mut done, mut last, mut bound) = (0, 0, Latest::default(), 0);
        for (group, end) in (0..).zip(ends.iter().map(|&end| end as usize)) {
            if start == end {
                continue;
            }
            pace.spend(end - start)?;
            keys[start..end].sort_unstable();
            let joined = join(&mut keys[start..end]);
            for at in start..start + joined {
                let (key, points) = (group << GROUP_SHIFT | keys[at] >> u16::BITS, keys[at] as i16);
                let fork = layout.first_level(key ^ last.key) % MAX_CELLS;
                // Read from `bases` before it takes in the last leaf, which this then need not wait for.
                let base = last.base_at(fork, bases[fork], layout.masks[fork]);
                for (level, (own, &mask)) in bases.iter_mut().zip(&layout.masks).enumerate() {
                    *own = last.base_at(level, *own, mask);
                }
                let top = base.wrapping_add(points);
                let shared = u16::from(layout.depth(key & !layout.bits_from(fork)));
                let parting = shared << 9 | (fork as u16) << 5 | layout.digit(key, fork) as u16;
                (keys[done], leaves[done]) = (key, Leaf { top, parting });
                last = Latest { key, fork: fork as i16, base, top };
                (done, bound) = (done + 1, bound.max(top as u16));
            }
            start = end;
        }
        *count = done;
        Ok(bound)
    }
}

/// A leaf, as the next one needs it.
#[derive(Clone, Copy, Default)]
struct Latest {
    key: u64,
    /// The first level at which its key differs from the one before.
    fork: i16,
    /// Its top without its points, and with them.
    base: i16,
    top: i16,
}

impl Latest {
    /// What it makes of the base of a level, whose digit has this mask.
    #[inline(always)]
    fn base_at(self, level: usize, base: i16, mask: u64) -> i16 {
        let kept = select_unpredictable(level as i16 > self.fork, self.base, base);
        kept.max(select_unpredictable(self.key & mask == 0, self.top, 0))
    }
}

/// Joins the sorted terms of each key, with their points in place of a tag, and says how many are left.
/// No branch depends on them: a key is written again for each term that it gains.
#[inline(always)]
fn join(terms: &mut [u64]) -> usize {
    let (mut count, mut before, mut sum) = (0, !terms[0], 0i16);
    for at in 0..terms.len() {
        let (term, tag) = (terms[at], Tag(terms[at] as u16));
        let is_new = (term ^ before) >> u16::BITS != 0;
        let points = u16::from((term != before) | tag.is_shared()) * tag.points();
        sum = select_unpredictable(is_new, 0, sum).saturating_add_unsigned(points);
        count += usize::from(is_new);
        (terms[count - 1], before) = (term ^ u64::from(tag.0 ^ sum as u16), term);
    }
    count
}
