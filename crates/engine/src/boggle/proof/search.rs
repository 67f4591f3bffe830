//! The search of one class.
//!
//! Once some cells are decided, each set of them that words use has a node that agrees with their
//! tiles, and is **live**. The sum of those nodes' bounds would let each choose its own tile for a cell.
//! So their profiles are added lane by lane, and only then does each cell take its best tile.

use std::hint::black_box;

use super::Finds;
use super::classes::{Class, Layout, MAX_CELLS};
use super::profile::{Block, Fork, Place, Profiles};
use super::tree::Tree;
use crate::boggle::stock::Tray;
use crate::simd::{Backend, Kernel, Vectors};
use crate::{Pace, Stop};

/// So many profiles are added before the bound is looked at again; fewer if they have to be made.
const KNOWN_BATCH: usize = 16;
const UNKNOWN_BATCH: usize = 4;

/// The search's memory, kept between classes.
#[derive(Default)]
pub(super) struct Search {
    profiles: Profiles,
    /// The profiles of the live nodes, in the order that they came to life.
    live: Vec<Place>,
    frames: [Frame; MAX_CELLS],
    /// The branches that a tile enters.
    entered: Vec<Place>,
}

/// The state when the cells before some level are decided.
#[derive(Default)]
struct Frame {
    /// The sum of the live nodes' profiles.
    sum: Vec<Block>,
    /// Their forks in one block, once a tile has needed them.
    forks: Vec<Fork>,
    block: Option<usize>,
}

impl Search {
    /// Hands `finds` every board of the class whose terms are worth what it needs.
    pub fn run(
        &mut self,
        class: &Class,
        layout: &Layout,
        tree: &Tree,
        bound: u32,
        finds: &mut Finds,
    ) -> Result<(), Stop> {
        self.profiles.start(class, tree, bound);
        for (level, frame) in self.frames[..layout.cells].iter_mut().enumerate() {
            frame.sum = vec![Block::default(); self.profiles.blocks(level)];
        }
        self.live = vec![self.profiles.make(Place::ROOT, 0, tree, layout)];
        self.profiles.raise(&mut self.frames[0].sum, bound);
        self.profiles.add(Place::ROOT, &mut self.frames[0].sum);
        let (tray, pace) = (Tray::new(&finds.proof.stock), Pace::new(finds.budget));
        let (tiles, backend) = (Vec::new(), Backend::best());
        Descent { search: self, class, layout, tree, finds, tray, tiles, backend, pace }
            .decide(bound)
    }
}

struct Descent<'a, 'b> {
    search: &'a mut Search,
    class: &'a Class,
    layout: &'a Layout,
    tree: &'a Tree,
    finds: &'a mut Finds<'b>,
    tray: Tray<'b>,
    /// The tile of each level that is decided.
    tiles: Vec<usize>,
    backend: Backend,
    pace: Pace<'b>,
}

impl Descent<'_, '_> {
    /// Tries each tile on the next cell. No board with the tiles so far passes `bound`.
    fn decide(&mut self, bound: u32) -> Result<(), Stop> {
        let Search { profiles, live, frames, .. } = &mut *self.search;
        let (level, older) = (self.tiles.len(), live.len());
        let Frame { sum, block, .. } = &mut frames[level];
        let others = bound - profiles.best(sum, level..level + 1);
        *block = None;
        for (tile, &number) in self.class.domains[level].iter().enumerate() {
            let own = self.search.profiles.lane(&self.search.frames[level].sum, level, tile);
            if others + own < self.finds.need || !self.tray.lay(level, number) {
                continue;
            }
            self.pace.spend(64)?;
            self.tiles.push(number);
            if self.class.has_earlier_turn(&self.tiles) {
                // That turn of each board stands for it.
            } else if self.tiles.len() == self.layout.cells {
                self.finds.try_board(self.class, &self.tiles)?;
            } else if let Some(bound) =
                self.backend.run(Enter { descent: self, level, tile, bound: others + own })
            {
                self.decide(bound)?;
            }
            self.search.live.truncate(older);
            self.tiles.pop();
            self.tray.lift(level);
        }
        Ok(())
    }
}

/// Brings to life the branches that a tile enters, and sums the profiles of the next frame.
struct Enter<'a, 'b, 'c> {
    descent: &'c mut Descent<'a, 'b>,
    level: usize,
    tile: usize,
    /// What the frame before gives for this tile.
    bound: u32,
}

impl Kernel for Enter<'_, '_, '_> {
    /// The new bound, if it is high enough.
    type Output = Option<u32>;

    /// A profile in place of a bound can only lower the total, so this gives up as soon as it can.
    #[inline(always)]
    fn run<V: Vectors>(self) -> Option<u32> {
        let Self { descent: Descent { search, layout, tree, finds, .. }, level, tile, mut bound } =
            self;
        let Search { profiles, live, frames, entered } = &mut **search;
        let [from, to] = frames.get_disjoint_mut([level, level + 1]).ok()?;
        let (block, lane) = profiles.lane_of(level, tile);
        if from.block.replace(block) != Some(block) {
            from.forks.clear();
            from.forks.extend(live.iter().map(|&profile| profiles.fork(profile, block)));
        }
        entered.resize(entered.len().max(from.forks.len()), Place::ROOT);
        let mut count = 0;
        for fork in &from.forks {
            let (branch, is_there) = fork.branch(lane);
            entered[count] = branch;
            count += usize::from(is_there);
        }
        profiles.forget(level + 1);
        to.sum.iter_mut().zip(&from.sum).for_each(|(to, from)| *to = *from);
        profiles.raise(&mut to.sum, profiles.lane(&from.sum, level, tile));

        // The branches that have a profile go first, and only the others stay in `entered`.
        let (older, mut known, mut unknown) = (live.len(), 0, 0);
        live.extend(entered[..count].iter().map(|&branch| profiles.of(branch)));
        let own = &mut live[older..];
        for at in 0..count {
            let profile = own[at];
            (own[known], entered[unknown]) = (profile, entered[at]);
            known += usize::from(profile != Place::ROOT);
            unknown += usize::from(profile == Place::ROOT);
        }
        live.truncate(older + known);
        let levels = level + 1..layout.cells;
        for batch in live[older..].chunks(KNOWN_BATCH) {
            for &profile in batch {
                profiles.add(profile, &mut to.sum);
            }
            bound = profiles.best(&to.sum, levels.clone());
            if bound < finds.need {
                return None;
            }
        }
        for (number, batch) in entered[..unknown].chunks(UNKNOWN_BATCH).enumerate() {
            if number % 2 == 0 {
                // Fetches together what the next profiles will read one after another.
                let next = entered[number * UNKNOWN_BATCH..unknown].iter().take(2 * UNKNOWN_BATCH);
                let leaves = next.map(|&branch| profiles.first_leaf(branch));
                black_box(
                    leaves.fold(0, |all, at| all ^ tree.keys[at] ^ tree.leaves[at].top as u64),
                );
            }
            for &branch in batch {
                let profile = profiles.make(branch, level + 1, tree, layout);
                profiles.add(profile, &mut to.sum);
                live.push(profile);
            }
            bound = profiles.best(&to.sum, levels.clone());
            if bound < finds.need {
                return None;
            }
        }
        Some(bound)
    }
}
