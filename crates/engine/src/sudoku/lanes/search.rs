//! Depth-first search, one tree to a lane.
//!
//! A round is a pass of deductions over all lanes. After it, a lane with a contradiction takes its
//! next node, and a lane that has stopped changing guesses. Only those two steps are scalar.

use super::deduce::{choose, chosen_cell, pass};
use super::dock::Dock;
use super::node::Node;
use crate::simd::{Kernel, Lanes, Vectors};
use crate::sudoku::learn::Learner;
use crate::sudoku::rules::{Order, ones};
use crate::{Budget, Stop};

/// The guesses after which a lane that has found nothing asks the clause learner for help. The
/// hardest known puzzles need a few hundred; a sparse grid with no solution can need billions.
pub const PATIENCE: u32 = 2048;

/// The guesses between two looks at the clock.
pub const CLOCK_PERIOD: u32 = 1024;

/// Whether idle lanes may take over branches of other lanes' trees once no root is left.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sharing {
    Allowed,
    /// Each tree's solutions then come in an order that depends on its root alone.
    Forbidden,
}

/// The outcome below one root.
#[derive(Clone, Copy, Default)]
pub struct Search {
    pub count: u64,
    pub stop: Option<Stop>,
    /// Whether more than one lane worked on it.
    pub shared: bool,
    pub guesses: u32,
}

#[derive(Default)]
struct Lane {
    root: usize,
    /// The branches not yet taken, the deepest last.
    pending: Vec<Node>,
    /// The guesses since the last solution.
    fruitless: u32,
}

/// The trees to explore, and the lanes' places in them.
pub struct Forest<'a> {
    roots: &'a [Node],
    limit: u64,
    sharing: Sharing,
    budget: &'a Budget,
    found: &'a mut dyn FnMut(usize, &Node),
    searches: Vec<Search>,
    /// The budget of each root that has been started.
    clocks: Vec<Budget>,
    lanes: [Lane; 32],
    /// A bit for each lane that holds a node.
    busy: u32,
}

impl Kernel for Forest<'_> {
    type Output = Vec<Search>;

    #[inline(always)]
    fn run<V: Vectors>(mut self) -> Vec<Search> {
        self.explore::<V::Lanes>();
        self.searches
    }
}

impl<'a> Forest<'a> {
    pub fn new(
        roots: &'a [Node],
        limit: u64,
        sharing: Sharing,
        budget: &'a Budget,
        found: &'a mut dyn FnMut(usize, &Node),
    ) -> Self {
        let searches = vec![Search::default(); roots.len()];
        let (clocks, lanes) = (Vec::with_capacity(roots.len()), Default::default());
        Self { roots, limit, sharing, budget, found, searches, clocks, lanes, busy: 0 }
    }

    #[inline(always)]
    fn explore<V: Lanes>(&mut self) {
        let (mut cells, mut dock) = ([V::splat(0); 81], Dock::new());
        let all = u32::MAX >> (32 - V::LANES);
        loop {
            for lane in ones(all & !self.busy) {
                self.refill(&mut dock, lane);
            }
            if self.sharing == Sharing::Allowed && self.busy != all {
                self.share(&mut dock, all);
            }
            if self.busy == 0 {
                return;
            }
            dock.launch(&mut cells);
            let (mut dead, mut stalled) = (0, 0);
            while dead | stalled == 0 {
                let pass = pass(&mut cells);
                dead = self.busy & pass.alive.zero_lanes();
                stalled = self.busy & !dead & pass.changed.zero_lanes();
            }
            dock.take(&cells);
            self.busy &= !dead;
            if stalled != 0 {
                let keys = choose(&cells);
                for lane in ones(stalled) {
                    self.branch(&mut dock, lane, chosen_cell(keys.lanes()[lane]));
                }
            }
        }
    }

    fn is_over(&self, root: usize) -> bool {
        self.searches[root].count >= self.limit || self.searches[root].stop.is_some()
    }

    /// Gives an idle lane its next branch, or else the next root.
    #[inline(always)]
    fn refill<V: Lanes>(&mut self, dock: &mut Dock<V>, lane: usize) {
        if self.is_over(self.lanes[lane].root) {
            self.lanes[lane].pending.clear();
        }
        let state = &mut self.lanes[lane];
        if let Some(node) = state.pending.last() {
            dock.write(lane, node);
            state.pending.truncate(state.pending.len() - 1);
        } else if let Some(node) = self.roots.get(self.clocks.len()) {
            dock.write(lane, node);
            (state.root, state.fruitless) = (self.clocks.len(), 0);
            self.clocks.push(self.budget.restarted());
        } else {
            return;
        }
        self.busy |= 1 << lane;
    }

    /// Hands idle lanes the shallowest branches of busy ones, which tend to be the largest.
    #[inline(always)]
    fn share<V: Lanes>(&mut self, dock: &mut Dock<V>, all: u32) {
        let mut idle = ones(all & !self.busy);
        for donor in ones(self.busy) {
            if self.lanes[donor].pending.is_empty() {
                continue;
            }
            let Some(lane) = idle.next() else { return };
            dock.write(lane, &self.lanes[donor].pending.remove(0));
            let Lane { root, fruitless, .. } = self.lanes[donor];
            (self.lanes[lane].root, self.lanes[lane].fruitless) = (root, fruitless);
            self.searches[root].shared = true;
            self.busy |= 1 << lane;
        }
    }

    /// Tries the least candidate of `cell` in a stalled lane and saves the others for later. With no
    /// cell to guess in, the lane holds a solution.
    #[inline(always)]
    fn branch<V: Lanes>(&mut self, dock: &mut Dock<V>, lane: usize, cell: Option<usize>) {
        let root = self.lanes[lane].root;
        if self.is_over(root) {
            self.busy &= !(1 << lane);
            return;
        }
        let (state, search) = (&mut self.lanes[lane], &mut self.searches[root]);
        let Some(cell) = cell else {
            let mut solution = [0; 81];
            dock.read(lane, &mut solution);
            (self.found)(root, &solution);
            search.count += 1;
            state.fruitless = 0;
            self.busy &= !(1 << lane);
            return;
        };
        let rest = state.pending.push_mut([0; 81]);
        dock.read(lane, rest);
        let candidates = *dock.at(lane, cell);
        let guess = candidates & candidates.wrapping_neg();
        rest[cell] = candidates ^ guess;
        state.fruitless += 1;
        search.guesses = search.guesses.wrapping_add(1);
        if state.fruitless < PATIENCE {
            *dock.at(lane, cell) = guess;
        } else {
            let mut node = *rest;
            node[cell] = guess;
            state.pending.push(node);
            search.stop = state.prune(&self.clocks[root]).err();
            self.busy &= !(1 << lane);
        }
        if search.guesses % CLOCK_PERIOD == 0 {
            search.stop = search.stop.or(self.clocks[root].check().err());
        }
    }
}

impl Lane {
    /// Drops branches that have no solution until the next one has. The solutions and their order
    /// stay the same.
    #[cold]
    fn prune(&mut self, budget: &Budget) -> Result<(), Stop> {
        self.fruitless = 0;
        while let Some(node) = self.pending.last()
            && !is_solvable(node, budget)?
        {
            self.pending.pop();
        }
        Ok(())
    }
}

/// Asks the clause learner whether there is a solution below `node`.
#[cold]
pub fn is_solvable(node: &Node, budget: &Budget) -> Result<bool, Stop> {
    let mut learner = Learner::new(Order::CLASSIC, &node.map(u32::from));
    Ok(learner.next_solution(budget)?.is_some())
}
