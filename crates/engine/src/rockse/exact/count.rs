//! How many paths are lightest.
//!
//! A* goes through every state whose weight plus bound is within the optimum, and remembers each state that
//! leads to it at its least weight. The lightest paths are the ways back from the goal along those links.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use crate::rockse::Grid;
use crate::rockse::held::{DEFAULTS, Held, JumpSets};
use crate::{Budget, Pace, Stop};

/// The count is given up past this many states, so that it never costs much.
const MOST_STATES: usize = 1 << 18;

/// A count stops here.
const MOST_PATHS: u64 = 1_000_000_000_000_000_000;

/// The number of a grid's lightest paths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PathCount {
    /// There are at least this many.
    pub number: u64,
    /// Whether there are no more. It is false if they are endless, or too many or too costly to count.
    pub is_exact: bool,
}

impl PathCount {
    fn at_least(number: u64) -> Self {
        Self { number, is_exact: false }
    }
}

/// A consistent lower bound on the weight from a state to the goal, its own cell included. `None` if it
/// cannot lead there.
pub(super) type Rest<'a> = &'a dyn Fn(&JumpSets, usize, Held) -> Option<i64>;

struct State {
    index: usize,
    held: Held,
    /// The least that is known, before this cell's penalty.
    weight: i128,
    /// The states from which it is reached at that weight.
    sources: Vec<usize>,
}

/// Counts the paths that weigh `least`, which none is lighter than.
pub(super) fn count(
    grid: &Grid,
    sets: &mut JumpSets,
    least: i64,
    rest: Rest,
    budget: &Budget,
) -> PathCount {
    let Ok(states) = explore(grid, sets, least.into(), rest, budget) else {
        return PathCount::at_least(1);
    };
    let goal = grid.penalties.len() - 1;
    let is_end = |state: &State| {
        state.index == goal && state.weight + i128::from(grid.penalties[goal]) == least.into()
    };
    let mut ways = Vec::from_iter(states.iter().map(|state| u64::from(is_end(state))));
    let ends = || Vec::from_iter((0..states.len()).filter(|&at| is_end(&states[at])));

    // For each state, how many of those on a lightest path it leads to.
    let (mut waiting, mut stack) = (vec![0u32; states.len()], ends());
    while let Some(state) = stack.pop() {
        for &source in &states[state].sources {
            waiting[source] += 1;
            stack.extend((waiting[source] == 1 && !is_end(&states[source])).then_some(source));
        }
    }
    stack = ends();
    stack.retain(|&end| waiting[end] == 0);
    while let Some(state) = stack.pop() {
        for &source in &states[state].sources {
            ways[source] = MOST_PATHS.min(ways[source] + ways[state]);
            waiting[source] -= 1;
            stack.extend((waiting[source] == 0).then_some(source));
        }
    }
    match waiting.iter().all(|&count| count == 0) {
        true => PathCount { number: ways[0], is_exact: ways[0] < MOST_PATHS },
        // A cycle that weighs nothing lies on a lightest path.
        false => PathCount::at_least(2),
    }
}

/// The states that could lie on a lightest path, the start first.
fn explore(
    grid: &Grid,
    sets: &mut JumpSets,
    least: i128,
    rest: Rest,
    budget: &Budget,
) -> Result<Vec<State>, Stop> {
    let start = State { index: 0, held: sets.after(DEFAULTS, 0), weight: 0, sources: Vec::new() };
    let (mut states, mut at_cell) = (vec![start], FxHashMap::from_iter([(0, vec![0])]));
    let (mut heap, pace) = (BinaryHeap::from([(Reverse(least), 0, 0)]), Pace::new(budget));
    while let Some((_, from, queued_weight)) = heap.pop() {
        let State { index, held, weight, .. } = states[from];
        if weight < queued_weight {
            continue;
        }
        let weight = weight + i128::from(grid.penalties[index]);
        for choice in 0..sets.members(held).len() {
            pace.spend_holding(8, || 256 * states.len() + sets.bytes())?;
            let jump = sets.members(held)[choice];
            let Some(index) = grid.landing(grid.cell(index), jump) else { continue };
            let held = sets.after(held, index);
            let estimate = rest(sets, index, held).map(|rest| weight + i128::from(rest));
            let Some(estimate) = estimate.filter(|&estimate| estimate <= least) else { continue };
            let known: &mut Vec<usize> = at_cell.entry(index).or_default();
            pace.spend(known.len())?;
            // A tie is another way, so only a lighter state rules this one out.
            let beats = |old: &State| old.weight < weight && sets.includes(old.held, held);
            if known.iter().any(|&old| beats(&states[old])) {
                continue;
            }
            let new = State { index, held, weight, sources: Vec::new() };
            let to = match known.iter().copied().find(|&old| states[old].held == held) {
                Some(old) if states[old].weight == weight => {
                    states[old].sources.push(from);
                    continue;
                }
                Some(old) => {
                    states[old] = new;
                    old
                }
                None if states.len() == MOST_STATES => return Err(Stop::Memory),
                None => {
                    known.push(states.len());
                    states.push(new);
                    states.len() - 1
                }
            };
            states[to].sources.push(from);
            heap.push((Reverse(estimate), to, weight));
        }
    }
    Ok(states)
}
