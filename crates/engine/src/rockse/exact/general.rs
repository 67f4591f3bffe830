//! Grids whose jumps break condition (*).
//!
//! Giving each cell every jump that some path could hold there makes an ordinary graph. Unless a cycle of
//! it gains, its distances to the goal are a consistent bound, and A* over the real states is exact.
//! Otherwise every real state is listed, to find the optimum or a cycle that a path can really go round.
//! A path may come back to a cell, the goal too, and pays its penalty again.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::cycles::{Cycle, Nodes, States, lightest_ways};
use super::progress::Progress;
use super::search::Trail;
use crate::rockse::held::{DEFAULTS, Held, JumpSets};
use crate::rockse::rules::MAX_WEIGHT;
use crate::rockse::{Grid, Solution};
use crate::{Budget, Pace, Stop};

const INFINITY: i64 = i64::MAX;

const OVERFLOW: &str = "the weight of a path that repeats cells could overflow";

pub(super) fn solve(
    grid: &Grid,
    mut sets: JumpSets,
    progress: &mut Progress,
    budget: &Budget,
) -> Solution {
    match attempt(grid, &mut sets, progress, budget) {
        Ok(Some(reason)) => Solution::Unsupported(reason),
        Ok(None) => progress.solution(Ok(())),
        Err(stop) => progress.solution(Err(stop)),
    }
}

/// Solves into `progress`, or gives the reason why the grid is unsupported.
fn attempt(
    grid: &Grid,
    sets: &mut JumpSets,
    progress: &mut Progress,
    budget: &Budget,
) -> Result<Option<String>, Stop> {
    budget.fits(BYTES_PER_CELL * grid.penalties.len())?;
    let distances = match Graph::new(grid, sets, budget)?.distances()? {
        Ok(distances) => distances,
        Err(suspect) => return by_states(grid, sets, &suspect, progress, budget),
    };
    // A path without bonus jumps is quick to find, and stands if the budget runs out.
    if !sets.bonus.is_empty() {
        a_star(grid, sets, &distances, false, progress, budget)?;
    }
    if a_star(grid, sets, &distances, true, progress, budget)? {
        return Ok(Some(OVERFLOW.to_owned()));
    }
    let rest = |_: &JumpSets, index: usize, _| Some(distances[index]).filter(|&it| it != INFINITY);
    progress.count(grid, sets, &rest, budget);
    Ok(None)
}

/// The same, where a cycle of the relaxed graph gains.
fn by_states(
    grid: &Grid,
    sets: &mut JumpSets,
    suspect: &Cycle,
    progress: &mut Progress,
    budget: &Budget,
) -> Result<Option<String>, Stop> {
    // It is usually real, and that takes far fewer states to show if bonus cells unlock only its own jumps.
    let (mut fewer, needed) = (JumpSets::new(grid), suspect.jumps());
    for (_, unlocked) in &mut fewer.bonus {
        unlocked.retain(|&bit| needed.contains(&fewer.jumps[bit]));
    }
    if let Err(cycle) = lightest_ways(grid, &States::new(grid, &mut fewer, budget)?)? {
        return Ok(Some(cycle.reason(grid)));
    }

    let states = States::new(grid, sets, budget)?;
    let ways = match lightest_ways(grid, &states)? {
        Ok(ways) => ways,
        Err(cycle) => return Ok(Some(cycle.reason(grid))),
    };
    let Some(path) = states.path(&ways) else { return Ok(None) };
    let size: i128 = path.iter().map(|&index| i128::from(grid.penalties[index].abs())).sum();
    if size > (4 * MAX_WEIGHT).into() {
        return Ok(Some(OVERFLOW.to_owned()));
    }
    progress.offer(Some(grid.path(&path)));
    progress.count(grid, sets, &|_, index, held| ways.distance(states.node(index, held)?), budget);
    Ok(None)
}

const BYTES_PER_CELL: usize = 64;

/// The relaxed graph.
struct Graph<'a> {
    grid: &'a Grid,
    sets: &'a JumpSets,
    pace: Pace<'a>,
    /// Every jump that a path could hold at each cell; `None` where no path goes.
    could_hold: Vec<Option<Held>>,
}

impl<'a> Graph<'a> {
    fn new(grid: &'a Grid, sets: &'a mut JumpSets, budget: &'a Budget) -> Result<Self, Stop> {
        let mut could_hold = vec![None; grid.penalties.len()];
        could_hold[0] = Some(sets.after(DEFAULTS, 0));
        let mut queue = VecDeque::from([(0, could_hold[0])]);
        let pace = Pace::new(budget);
        while let Some((index, queued)) = queue.pop_front() {
            let Some(held) = queued.filter(|_| queued == could_hold[index]) else { continue };
            let cells = 8 * could_hold.len();
            let bytes = |sets: &JumpSets, queued: usize| cells + sets.bytes() + 16 * queued;
            pace.spend_holding(1 + sets.members(held).len(), || bytes(sets, queue.capacity()))?;
            for choice in 0..sets.members(held).len() {
                let jump = sets.members(held)[choice];
                let Some(to) = grid.landing(grid.cell(index), jump) else { continue };
                let merged = match could_hold[to] {
                    Some(known) => sets.union(known, held),
                    None => sets.after(held, to),
                };
                if could_hold[to].replace(merged) != Some(merged) {
                    queue.push_back((to, Some(merged)));
                    pace.spend_holding(sets.jumps.len(), || bytes(sets, queue.capacity()))?;
                }
            }
        }
        Ok(Self { grid, sets, pace, could_hold })
    }

    fn cells(&self) -> impl Iterator<Item = usize> {
        (0..self.could_hold.len()).filter(|&index| self.could_hold[index].is_some())
    }

    /// The goal, unless no path gets there.
    fn goal(&self) -> Option<usize> {
        Some(self.could_hold.len() - 1).filter(|&goal| self.could_hold[goal].is_some())
    }

    /// The least weight from each cell to the goal, or a cycle that gains.
    fn distances(mut self) -> Result<Result<Vec<i64>, Cycle>, Stop> {
        self.keep_cells_that_reach_the_goal()?;
        if self.cells().all(|index| self.grid.penalties[index] >= 0) {
            return self.distances_by_dijkstra().map(Ok);
        }
        if let Some(distances) = self.distances_without_cycles()? {
            return Ok(Ok(distances));
        }
        Ok(lightest_ways(self.grid, &self)?.map(|ways| {
            (0..self.count()).map(|index| ways.distance(index).unwrap_or(INFINITY)).collect()
        }))
    }

    fn keep_cells_that_reach_the_goal(&mut self) -> Result<(), Stop> {
        let mut kept = vec![None; self.could_hold.len()];
        let mut stack = Vec::from_iter(self.goal());
        stack.iter().for_each(|&goal| kept[goal] = self.could_hold[goal]);
        while let Some(index) = stack.pop() {
            for from in self.sources(index)? {
                if kept[from].is_none() {
                    kept[from] = self.could_hold[from];
                    stack.push(from);
                }
            }
        }
        self.could_hold = kept;
        Ok(())
    }

    /// The least weight from each cell to the goal, when no penalty is negative.
    fn distances_by_dijkstra(&self) -> Result<Vec<i64>, Stop> {
        let penalties = &self.grid.penalties;
        let mut distances = vec![INFINITY; penalties.len()];
        let mut heap = BinaryHeap::new();
        if let Some(goal) = self.goal() {
            distances[goal] = penalties[goal];
            heap.push(Reverse((penalties[goal], goal)));
        }
        // Weights are on cells, so the first way found to a cell is its lightest.
        while let Some(Reverse((distance, index))) = heap.pop() {
            for from in self.sources(index)? {
                if distances[from] == INFINITY {
                    distances[from] = distance + penalties[from];
                    heap.push(Reverse((distances[from], from)));
                }
            }
        }
        Ok(distances)
    }

    /// The same with any penalties, in reverse topological order; `None` if there is a cycle.
    fn distances_without_cycles(&self) -> Result<Option<Vec<i64>>, Stop> {
        let penalties = &self.grid.penalties;
        let mut waiting = vec![0u32; penalties.len()];
        for index in self.cells() {
            self.sources(index)?.for_each(|from| waiting[from] += 1);
        }
        let mut distances = vec![INFINITY; penalties.len()];
        let mut ready = Vec::from_iter(self.goal().filter(|&goal| waiting[goal] == 0));
        ready.iter().for_each(|&goal| distances[goal] = penalties[goal]);
        while let Some(index) = ready.pop() {
            for from in self.sources(index)? {
                distances[from] = distances[from].min(distances[index] + penalties[from]);
                waiting[from] -= 1;
                if waiting[from] == 0 {
                    ready.push(from);
                }
            }
        }
        Ok(waiting.iter().all(|&count| count == 0).then_some(distances))
    }
}

impl Nodes for Graph<'_> {
    fn count(&self) -> usize {
        self.could_hold.len()
    }

    fn index(&self, node: usize) -> usize {
        node
    }

    fn sources(&self, index: usize) -> Result<impl Iterator<Item = usize>, Stop> {
        self.pace.spend(self.sets.jumps.len())?;
        let (i, j) = self.grid.cell(index);
        Ok(self.sets.jumps.iter().enumerate().filter_map(move |(bit, &(di, dj))| {
            let from = self.grid.index((i - di, j - dj))?;
            self.sets.has(self.could_hold[from]?, bit).then_some(from)
        }))
    }
}

/// Offers the lightest path to `progress`, with or without what bonus cells unlock. Returns whether
/// it gave up because every remaining path is too heavy to add up.
fn a_star(
    grid: &Grid,
    sets: &mut JumpSets,
    distances: &[i64],
    with_bonus: bool,
    progress: &mut Progress,
    budget: &Budget,
) -> Result<bool, Stop> {
    // States leave a cell in order of weight, so an earlier one with more jumps dominates.
    let mut left: Vec<Vec<Held>> = vec![Vec::new(); distances.len()];
    let mut trail = Trail::default();
    let mut heap = BinaryHeap::new();
    if distances[0] != INFINITY {
        heap.push((Reverse(distances[0]), Trail::START, 0, DEFAULTS));
    }
    let pace = Pace::new(budget);
    while let Some((Reverse(estimate), from, index, mut held)) = heap.pop() {
        if estimate > 4 * MAX_WEIGHT {
            return Ok(true);
        }
        if with_bonus {
            progress.raise(estimate);
            held = sets.after(held, index);
        }
        pace.spend_holding(8 + sets.jumps.len() + left[index].len(), || {
            let states = 24 * heap.capacity() + trail.bytes() / 2 * 3;
            BYTES_PER_CELL * distances.len() + states + sets.bytes()
        })?;
        if left[index].iter().any(|&earlier| sets.includes(earlier, held)) {
            continue;
        }
        left[index].push(held);
        let state = trail.push(index, from);
        if index == distances.len() - 1 {
            progress.offer(Some(trail.path(grid, state)));
            break;
        }
        let weight = estimate - distances[index] + grid.penalties[index];
        for to in sets.members(held).iter().filter_map(|&jump| grid.landing(grid.cell(index), jump))
        {
            if distances[to] != INFINITY && !left[to].contains(&held) {
                heap.push((Reverse(weight + distances[to]), state, to, held));
            }
        }
    }
    Ok(false)
}
