//! The lightest path, proved, without a table over bonus cells.
//!
//! A state is a cell and the set of jumps held there. [`bound`] relaxes the rules so that sweeps
//! give a lower bound on what is left from any state, and [`search`] moves through the states whose
//! weight plus bound stays under a threshold. The two take turns: when the search costs more than a
//! better bound would, the bound starts to track the jumps that its own best path cheats with.
//!
//! Grids with jumps that break condition (*) go to [`general`].

mod bound;
mod count;
mod cycles;
mod general;
mod progress;
mod search;

use self::bound::{Bound, Relaxation, Weight};
pub use self::count::PathCount;
use self::progress::Progress;
use self::search::{Limits, Pass, Search};
use super::held::JumpSets;
use super::rules::is_forward;
use super::{Grid, Solution};
use crate::{Budget, Stop};

/// Finds the lightest path and proves it.
///
/// If the budget runs out, the result has the best path found and a proved lower bound. Jumps may
/// break condition (*). If a cycle then gains without end, the grid is unsupported, and the reason names it.
pub fn exact(grid: &Grid, budget: &Budget) -> Solution {
    solve(grid, &mut Progress::default(), budget)
}

/// The same, and how many paths are as light as an optimal one.
pub fn exact_with_count(grid: &Grid, budget: &Budget) -> (Solution, Option<PathCount>) {
    let mut progress = Progress { wants_count: true, ..Progress::default() };
    (solve(grid, &mut progress, budget), progress.path_count)
}

fn solve(grid: &Grid, progress: &mut Progress, budget: &Budget) -> Solution {
    if grid.penalty((0, 0)).is_none() || grid.penalty(grid.goal()).is_none() {
        return Solution::Unsolvable;
    }
    let sets = JumpSets::new(grid);
    if !sets.jumps.iter().all(|&jump| is_forward(jump)) {
        general::solve(grid, sets, progress, budget)
    } else if grid.magnitude < i32::LIMIT.into() {
        solve_forward::<i32>(grid, sets, progress, budget)
    } else {
        solve_forward::<i64>(grid, sets, progress, budget)
    }
}

fn solve_forward<W: Weight>(
    grid: &Grid,
    mut sets: JumpSets,
    progress: &mut Progress,
    budget: &Budget,
) -> Solution {
    let relaxation = match Relaxation::<W>::new(grid, &sets, budget) {
        Ok(relaxation) => relaxation,
        Err(stop) => return stop.into(),
    };
    let Ok(budget) = &budget.less(relaxation.bytes()) else { return Stop::Memory.into() };
    let ending = refine(&relaxation, &mut sets, progress, budget).map(|bound| {
        let rest = |sets: &JumpSets, index: usize, held| {
            Some(bound.layer(sets, held)[index]).filter(|&rest| rest < W::LIMIT).map(W::into)
        };
        progress.count(grid, &mut sets, &rest, budget);
    });
    if ending.is_err() && progress.best.is_none() {
        progress.offer(relaxation.path_by_default_jumps(&sets, budget));
    }
    progress.solution(ending)
}

/// A state costs about as much as sweeping this many cells.
const CELLS_PER_STATE: usize = 24;

/// How many jumps each new bound adds to those it tracks.
const TRACKED_PER_ROUND: usize = 2;

/// The states a row keeps in the quick pass that looks for a good path.
const BEAM_WIDTH: usize = 48;

/// Returns the last bound.
fn refine<W: Weight>(
    relaxation: &Relaxation<W>,
    sets: &mut JumpSets,
    progress: &mut Progress,
    budget: &Budget,
) -> Result<Bound<W>, Stop> {
    let grid = relaxation.grid;
    let mut bound = Bound::default();
    let mut tracked = Vec::new();
    loop {
        bound.compute(relaxation, sets, &tracked, budget)?;
        let Some((relaxed, cheats)) = bound.best_path(relaxation, sets, budget)? else {
            return Ok(bound);
        };
        progress.raise(relaxed.weight);
        if cheats.is_empty() {
            progress.offer(Some(relaxed));
            return Ok(bound);
        }
        // The bound may take half of the memory.
        let affordable = |count: usize| relaxation.layer_bytes() << count <= budget.memory() / 2;
        let before = tracked.len();
        for &jump in cheats.iter().take(TRACKED_PER_ROUND) {
            if tracked.len() < bound::MAX_TRACKED && affordable(tracked.len() + 1) {
                tracked.push(jump);
            }
        }
        let allowance = if tracked.len() == before {
            usize::MAX
        } else {
            (grid.penalties.len() << tracked.len()) / CELLS_PER_STATE
        };
        let mut search = Search::new(grid, sets, &bound, budget);
        if prove(&mut search, progress, relaxed.weight, allowance)? {
            return Ok(bound);
        }
    }
}

/// Raises a threshold from `floor` until a path is found under it or none can be, and says whether
/// that happened within `allowance` states.
fn prove<W: Weight>(
    search: &mut Search<W>,
    progress: &mut Progress,
    floor: i64,
    mut allowance: usize,
) -> Result<bool, Stop> {
    let ceiling = |progress: &Progress| match &progress.best {
        Some(path) => path.weight - 1,
        None => W::LIMIT.into(),
    };
    let beam = Limits { threshold: ceiling(progress), width: Some(BEAM_WIDTH), states: usize::MAX };
    if let Pass::Found(path) = search.run(beam)? {
        progress.offer(Some(path));
    }
    let mut step = (ceiling(progress).min(floor + 256) - floor) / 8 + 1;
    let mut last_states = 0;
    while !progress.is_proved() {
        let threshold = (progress.lower_bound.unwrap_or(floor) + step).min(ceiling(progress));
        match search.run(Limits { threshold, width: None, states: allowance })? {
            Pass::Found(path) => {
                progress.raise(path.weight);
                progress.offer(Some(path));
            }
            Pass::Nothing { least_pruned: Some(least) } => progress.raise(least),
            Pass::Nothing { least_pruned: None } => return Ok(true),
            Pass::TooLarge => return Ok(false),
        }
        // Aim for each pass to cost about three times the one before.
        let states = search.states();
        allowance = allowance.saturating_sub(states);
        if states < 3 * last_states || last_states == 0 {
            step = (step * 2).min(W::LIMIT.into());
        } else if states > 6 * last_states {
            step = step / 2 + 1;
        }
        if !progress.is_proved() && 2 * states > allowance {
            return Ok(false);
        }
        last_states = states;
    }
    Ok(true)
}
