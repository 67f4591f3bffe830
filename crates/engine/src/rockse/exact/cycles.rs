//! Grids that have both cycles and negative penalties, by Bellman and Ford's method.
//!
//! A cycle *gains* if its weight is negative. No path is lightest when one can reach such a cycle, go round it
//! with the jumps that it holds, and then reach the goal.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::rockse::held::{DEFAULTS, Held, JumpSets};
use crate::rockse::{Cell, Grid, Jump};
use crate::{Budget, Pace, Stop};

/// The distance of a node that does not lead to the goal.
const INFINITY: i128 = i128::MAX;

/// A graph whose nodes stand on cells, and weigh what those do.
pub(super) trait Nodes {
    fn count(&self) -> usize;

    /// The index of a node's cell.
    fn index(&self, node: usize) -> usize;

    /// The nodes with a jump to this one. It also minds the budget.
    fn sources(&self, node: usize) -> Result<impl Iterator<Item = usize>, Stop>;
}

/// The lightest way from each node to the goal.
pub(super) struct Ways {
    distances: Vec<i128>,
    next: Vec<Option<u32>>,
}

impl Ways {
    /// `None` if there is no way, or its weight overflows.
    pub(super) fn distance(&self, node: usize) -> Option<i64> {
        self.distances[node].try_into().ok()
    }

    fn onward(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| self.next[node].map(|next| next as usize))
    }

    /// Any cycle among the links is one that gains.
    fn cycle(&self) -> Option<Vec<usize>> {
        let mut met_from = vec![None; self.next.len()];
        (0..self.next.len()).find_map(|start| {
            let again = self.onward(start).find(|&node| {
                let is_new = met_from[node].is_none();
                met_from[node].get_or_insert(start as u32);
                !is_new
            })?;
            let round = self.onward(again).skip(1).take_while(|&node| node != again);
            (met_from[again] == Some(start as u32))
                .then(|| [again].into_iter().chain(round).chain([again]).collect())
        })
    }
}

/// The cells of a cycle that gains. The last is the first again.
pub(super) struct Cycle(Vec<Cell>);

impl Cycle {
    pub(super) fn jumps(&self) -> BTreeSet<Jump> {
        self.0.array_windows().map(|[from, to]| (to.0 - from.0, to.1 - from.1)).collect()
    }

    /// Why the grid has no optimum.
    pub(super) fn reason(&self, grid: &Grid) -> String {
        const MOST_NAMED: usize = 100;
        let weight: i64 = self.0[1..].iter().filter_map(|&cell| grid.penalty(cell)).sum();
        let named = self.0.iter().take(MOST_NAMED).map(|(i, j)| format!("({i},{j})"));
        let more = (self.0.len() > MOST_NAMED).then(|| "...".to_owned());
        let cells = Vec::from_iter(named.chain(more)).join(" ");
        format!("no path is lightest: the cycle {cells} weighs {weight} each time round")
    }
}

/// Sweeps the nodes that have changed, against reading order and with it by turns, so that a path costs a sweep
/// for each time that it turns back.
pub(super) fn lightest_ways(grid: &Grid, nodes: &impl Nodes) -> Result<Result<Ways, Cycle>, Stop> {
    let (count, goal) = (nodes.count(), grid.penalties.len() - 1);
    let mut ways = Ways { distances: vec![INFINITY; count], next: vec![None; count] };
    let mut changed = BTreeSet::new();
    for node in (0..count).filter(|&node| nodes.index(node) == goal) {
        ways.distances[node] = grid.penalties[goal].into();
        changed.insert((goal, node));
    }
    let (mut place, mut is_descending, mut steps) = ((goal, count), true, 0);
    while !changed.is_empty() {
        let next = match is_descending {
            true => changed.range(..=place).next_back(),
            false => changed.range(place..).next(),
        };
        let Some(&next @ (_, node)) = next else {
            is_descending = !is_descending;
            continue;
        };
        changed.remove(&next);
        place = next;
        for source in nodes.sources(node)? {
            let index = nodes.index(source);
            let distance = ways.distances[node] + i128::from(grid.penalties[index]);
            if distance < ways.distances[source] {
                (ways.distances[source], ways.next[source]) = (distance, Some(node as u32));
                changed.insert((index, source));
            }
        }
        steps += 1;
        if steps % count == 0
            && let Some(cycle) = ways.cycle()
        {
            return Ok(Err(Cycle(
                cycle.iter().map(|&node| grid.cell(nodes.index(node))).collect(),
            )));
        }
    }
    Ok(Ok(ways))
}

/// Every state that a path can reach: a cell, and the jumps held there. The start is the first.
pub(super) struct States<'a> {
    states: Vec<(usize, Held)>,
    numbers: FxHashMap<(usize, Held), u32>,
    sources: Vec<Vec<u32>>,
    pace: Pace<'a>,
}

impl<'a> States<'a> {
    pub(super) fn new(grid: &Grid, sets: &mut JumpSets, budget: &'a Budget) -> Result<Self, Stop> {
        const BYTES_PER_STATE: usize = 192;
        let (start, pace) = ((0, sets.after(DEFAULTS, 0)), Pace::new(budget));
        let (mut states, mut numbers) = (vec![start], FxHashMap::from_iter([(start, 0)]));
        let (mut sources, mut links, mut from) = (vec![Vec::new()], 0, 0);
        while let Some(&(index, held)) = states.get(from) {
            for choice in 0..sets.members(held).len() {
                pace.spend_holding(8, || {
                    BYTES_PER_STATE * states.len() + 8 * links + sets.bytes()
                })?;
                let jump = sets.members(held)[choice];
                let Some(to) = grid.landing(grid.cell(index), jump) else { continue };
                let state = (to, sets.after(held, to));
                let number = *numbers.entry(state).or_insert_with(|| {
                    states.push(state);
                    sources.push(Vec::new());
                    states.len() as u32 - 1
                });
                sources[number as usize].push(from as u32);
                links += 1;
            }
            from += 1;
        }
        Ok(Self { states, numbers, sources, pace })
    }

    pub(super) fn node(&self, index: usize, held: Held) -> Option<usize> {
        self.numbers.get(&(index, held)).map(|&number| number as usize)
    }

    /// The cells of the lightest path from the start, if there is one.
    pub(super) fn path(&self, ways: &Ways) -> Option<Vec<usize>> {
        (ways.distances[0] != INFINITY).then(|| ways.onward(0).map(|it| self.index(it)).collect())
    }
}

impl Nodes for States<'_> {
    fn count(&self) -> usize {
        self.states.len()
    }

    fn index(&self, node: usize) -> usize {
        self.states[node].0
    }

    fn sources(&self, node: usize) -> Result<impl Iterator<Item = usize>, Stop> {
        self.pace.spend(8 + self.sources[node].len())?;
        Ok(self.sources[node].iter().map(|&source| source as usize))
    }
}
