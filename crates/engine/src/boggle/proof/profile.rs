//! What a node can add to a board, cell by cell.
//!
//! A node's **branch** for a later cell and a tile is the node of its terms that skip every cell up to
//! that one, and have that tile on it. Its **profile** has a lane for each such cell and tile, with the
//! bound of the branch. The lanes of the last cell also have the node's own points, less its bound. So
//! adding a profile to a sum that counts that bound puts the profile in its place.
//!
//! Both are worked out when the search first needs them, and few nodes ever have them.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::classes::{Class, Layout, MAX_CELLS};
use super::tree::{Leaf, Tree};

/// A cell has whole runs of this many lanes.
const RUN: usize = 8;
const RUNS: usize = 4;
const LANES: usize = RUNS * RUN;

/// Part of a profile. The last cell comes first, so a profile starts as those of later levels do. No
/// sum of profiles passes the bound of the class, which fits in a lane.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Block([i16; LANES]);

impl Block {
    #[inline(always)]
    fn raise(&mut self, lanes: usize, by: i16) {
        for (lane, own) in (0..).zip(&mut self.0) {
            *own += if lane < lanes as i16 { by } else { 0 };
        }
    }
}

/// An arena's number in the highest four bits, and an index into it.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Place(u32);

impl Place {
    const BITS: u32 = 28;
    /// That of the root's branch, and of its profile. No other branch has this for a profile.
    pub const ROOT: Self = Self(0);

    #[inline(always)]
    fn new(arena: usize, index: usize) -> Self {
        Self((arena << Self::BITS | index) as u32)
    }

    #[inline(always)]
    fn parts(self) -> (usize, usize) {
        ((self.0 >> Self::BITS) as usize, self.0 as usize % (1 << Self::BITS))
    }
}

/// The branches that a node has in one block. They come in the order of their lanes.
#[derive(Clone, Copy, Default)]
pub(super) struct Fork {
    lanes: u32,
    first: Place,
}

impl Fork {
    /// Where the branch of a lane would be, and whether there is one.
    #[inline(always)]
    pub fn branch(self, lane: usize) -> (Place, bool) {
        let earlier = (self.lanes & ((1 << lane) - 1)).count_ones();
        (Place(self.first.0 + earlier), self.lanes >> lane & 1 == 1)
    }
}

#[derive(Default)]
struct Arena {
    blocks: Vec<Block>,
    /// Beside each block.
    forks: Vec<Fork>,
    /// The profile of each branch, or [`Place::ROOT`] until it has one. The search reads far more of
    /// these than of the next, so they are kept apart.
    profiles: Vec<Place>,
    /// Its first leaf and its bound. It ends where the next branch starts.
    branches: Vec<(u32, i16)>,
}

#[derive(Default)]
pub(super) struct Profiles {
    /// Arena k has the nodes that use the first k cells and skip the next. They are of no more use once
    /// the last of those gets another tile, so most profiles pass through memory that is in the cache.
    arenas: [Arena; MAX_CELLS],
    /// How many lanes the cells from each level on have.
    lanes: [usize; MAX_CELLS + 1],
    cells: usize,
    /// The first leaf and the greatest top of each branch of one node.
    tops: Vec<(u32, i16)>,
}

impl Profiles {
    /// Forgets all but the root's branch, which has this bound.
    pub fn start(&mut self, class: &Class, tree: &Tree, bound: u32) {
        self.cells = class.domains.len();
        self.lanes[self.cells] = 0;
        for (level, domain) in class.domains.iter().enumerate().rev() {
            self.lanes[level] = self.lanes[level + 1] + domain.len().next_multiple_of(RUN);
        }
        self.tops.resize(self.lanes[0] + 1, (0, 0));
        self.forget(0);
        self.arenas[0].branches.extend([(0, bound as i16), (tree.count as u32, 0)]);
        self.arenas[0].profiles.resize(2, Place::ROOT);
    }

    /// Empties an arena.
    #[inline(always)]
    pub fn forget(&mut self, arena: usize) {
        let Arena { blocks, forks, profiles, branches } = &mut self.arenas[arena];
        blocks.clear();
        profiles.clear();
        forks.clear();
        branches.clear();
    }

    /// How many blocks a profile of this level has.
    #[inline(always)]
    pub fn blocks(&self, level: usize) -> usize {
        self.lanes[level].div_ceil(LANES)
    }

    #[inline(always)]
    pub fn of(&self, branch: Place) -> Place {
        let (arena, index) = branch.parts();
        self.arenas[arena].profiles[index]
    }

    #[inline(always)]
    pub fn first_leaf(&self, branch: Place) -> usize {
        let (arena, index) = branch.parts();
        self.arenas[arena].branches[index].0 as usize
    }

    #[inline(always)]
    pub fn fork(&self, profile: Place, block: usize) -> Fork {
        let (arena, index) = profile.parts();
        self.arenas[arena].forks[index + block]
    }

    /// The block and the lane of a tile at a level.
    #[inline(always)]
    pub fn lane_of(&self, level: usize, tile: usize) -> (usize, usize) {
        let lane = self.lanes[level + 1] + tile;
        (lane / LANES, lane % LANES)
    }

    /// Gives a branch, which is a node of `level`, its profile and its own branches.
    #[inline(always)]
    pub fn make(&mut self, branch: Place, level: usize, tree: &Tree, layout: &Layout) -> Place {
        let (parent, index) = branch.parts();
        let siblings = &self.arenas[parent].branches[index..];
        let (run, bound) = (siblings[0].0 as usize..siblings[1].0 as usize, siblings[0].1);
        let (leaves, rest) =
            (&tree.leaves[run.clone()], tree.keys[run.start] & layout.bits_from(level));
        let arena = parent + usize::from(parent + 1 == level);
        let (start, count) = (self.arenas[arena].blocks.len(), self.blocks(level));
        self.arenas[parent].profiles[index] = Place::new(arena, start);
        let Arena { blocks, forks, profiles, branches } = &mut self.arenas[arena];
        blocks.resize(start + count, Block::default());
        forks.resize(start + count, Fork::default());
        let forks = &mut forks[start..];
        let (profile, mut next) = (&mut blocks[start..], Place::new(arena, branches.len()));

        // The first leaf parted from the one before it above this node, so only its key tells its branch.
        let (has_points, own) = (rest == 0, layout.first_level(rest) % MAX_CELLS);
        let first = (own, layout.digit(rest, own));
        let tops = find_branches(leaves, level, &mut self.tops);
        let mut highest = tops.iter().fold(0, |top, it| it.1.max(top)) - bound;
        let points = select_unpredictable(has_points, tops[0].1 - highest, 0);
        highest += points;
        let (mut cell, mut base) = (self.cells, 0);
        for &(at, top) in &tops[usize::from(has_points)..] {
            let (own, digit) = select_unpredictable(at == 0, first, leaves[at as usize].branch());
            base = select_unpredictable(own != std::mem::replace(&mut cell, own), highest, base);
            highest = highest.max(top);
            let lane = self.lanes[cell + 1] + digit - 1;
            profile[lane / LANES].0[lane % LANES] = top - base;
            forks[lane / LANES].lanes |= 1 << (lane % LANES);
            branches.push((run.start as u32 + at, top - base));
        }
        branches.push((run.end as u32, 0));
        profiles.resize(branches.len(), Place::ROOT);
        for fork in forks {
            fork.first = next;
            next.0 += fork.lanes.count_ones();
        }
        self.arenas[arena].blocks[start].raise(self.lanes[self.cells - 1], points - bound);
        Place::new(arena, start)
    }

    /// Adds to a sum what counts whatever tiles the cells take.
    #[inline(always)]
    pub fn raise(&self, sum: &mut [Block], by: u32) {
        sum[0].raise(self.lanes[self.cells - 1], by as i16);
    }

    #[inline(always)]
    pub fn add(&self, profile: Place, sum: &mut [Block]) {
        let (arena, index) = profile.parts();
        for (sum, block) in sum.iter_mut().zip(&self.arenas[arena].blocks[index..]) {
            let (mut total, block) = (sum.0, block.0);
            total.iter_mut().zip(block).for_each(|(total, lane)| *total = total.wrapping_add(lane));
            sum.0 = total;
        }
    }

    /// What a sum of profiles has for a tile at a level.
    #[inline(always)]
    pub fn lane(&self, sum: &[Block], level: usize, tile: usize) -> u32 {
        let (block, lane) = self.lane_of(level, tile);
        sum[block].0[lane] as u32
    }

    /// What it comes to if the cell of each of these levels takes its best tile.
    #[inline(always)]
    pub fn best(&self, sum: &[Block], levels: Range<usize>) -> u32 {
        let mut total = 0;
        for level in levels {
            let mut best = [0; RUN];
            for run in self.lanes[level + 1] / RUN..self.lanes[level] / RUN {
                let run = sum[run / RUNS].0.as_chunks::<RUN>().0[run % RUNS];
                best.iter_mut().zip(run).for_each(|(best, lane)| *best = lane.max(*best));
            }
            total += best.into_iter().fold(0, i16::max) as u32;
        }
        total
    }
}

/// The first leaf and the greatest top of each branch of a node of `level`, after those of its own
/// leaf if it has one.
#[inline(always)]
fn find_branches<'a>(
    leaves: &[Leaf],
    level: usize,
    tops: &'a mut [(u32, i16)],
) -> &'a [(u32, i16)] {
    let (mut count, mut start, mut top, mut at) = (0, 0, leaves[0].top, 1);
    for chunk in leaves[1..].chunks(16) {
        // Near the root, most chunks lie inside one branch.
        if let Ok(whole) = <&[Leaf; 16]>::try_from(chunk)
            && whole.iter().fold(true, |all, leaf| all & !leaf.parts_by(level))
        {
            (top, at) = (whole.iter().fold(top, |top, leaf| top.max(leaf.top)), at + 16);
            continue;
        }
        for leaf in chunk {
            tops[count] = (start, top);
            let is_new = leaf.parts_by(level);
            count += usize::from(is_new);
            start = select_unpredictable(is_new, at, start);
            (top, at) = (leaf.top.max(select_unpredictable(is_new, 0, top)), at + 1);
        }
    }
    tops[count] = (start, top);
    &tops[..=count]
}
