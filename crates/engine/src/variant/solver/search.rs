//! The two searches, taking turns.
//!
//! The one that learns costs little to start, and finishes everyday puzzles in its first turn. The
//! lanes get through hard ones far sooner, so they have most of the time after that. But they can be
//! lost for ever under one bad guess, which learning is not, so it keeps a share. Turns are counted
//! in work, never by the clock, and so a puzzle always gives the same solutions in the same order.

use super::lanes::{Plan, Tree};
use super::learning::{Learning, Progress, compile};
use super::model::Model;
use super::restate::Sums;
use super::sets::Set;
use crate::simd::Backend;
use crate::{Budget, Pace, Stop};

/// The conflicts before any sums are derived. Most easy puzzles are done sooner than that would take.
const GLANCE: u64 = 8;

/// How the work is shared out. Tests vary it, to hold each search to account alone.
#[derive(Clone, Copy)]
pub struct Turns {
    /// The conflicts in the turn of learning before the lanes start, and in each later one.
    pub first_conflicts: u64,
    pub conflicts: u64,
    /// The rounds in a turn of the lanes.
    pub rounds: u64,
    /// The round at which the lanes may first start again.
    pub first_restart: u64,
    /// Past this many solutions the lanes count alone, since they need no memory of them.
    pub few_solutions: usize,
    pub backend: Backend,
}

impl Default for Turns {
    fn default() -> Self {
        Self {
            first_conflicts: 40,
            conflicts: 40,
            rounds: 2000,
            first_restart: 64,
            few_solutions: 16,
            backend: Backend::best(),
        }
    }
}

/// Hands the sets of the cells in each solution to `visit`, until that returns false or there are no
/// more.
pub fn search(
    mut model: Model,
    turns: Turns,
    budget: &Budget,
    visit: &mut dyn FnMut(&[Set]) -> bool,
) -> Result<(), Stop> {
    budget.check()?;
    let (area, pace) = (model.size().area(), Pace::every(1 << 11, budget));
    let mut found = Found { kept: Vec::new(), few: turns.few_solutions, area, visit };
    let (mut sums, special) = (Sums::new(&mut model), model.propagators.len());
    let mut learning = Learning::new(compile(&mut model));
    if !learn(&mut learning, turns.first_conflicts.min(GLANCE), &pace, &mut found)? {
        return Ok(());
    }
    if sums.derive(&mut model) {
        model.narrow(learning.root());
        let propagators = &mut learning.network.propagators;
        model.propagators = propagators.split_off(propagators.len() - special);
        learning = Learning::new(compile(&mut model));
    }
    if !learn(&mut learning, turns.first_conflicts, &pace, &mut found)? {
        return Ok(());
    }
    model.narrow(learning.root());
    sums.derive_more(&mut model);
    let plan = Plan::new(&model, &sums.long);
    let mut tree = Tree::new(turns.backend, plan, &model.sets, turns.first_restart);
    loop {
        // The clauses are all that grows: the lanes hold a few megabytes at the most.
        budget.fits(learning.network.clauses.bytes())?;
        let propagators = &learning.network.propagators;
        let special = &propagators[propagators.len() - special..];
        if !tree.run(turns.rounds, special, &pace, &mut |sets| found.report(sets))?
            || !learn(&mut learning, turns.conflicts, &pace, &mut found)?
        {
            return Ok(());
        }
    }
}

/// Gives the search that learns a turn of so many conflicts after each solution, and says whether
/// there is more to do.
fn learn(
    learning: &mut Learning,
    conflicts: u64,
    pace: &Pace,
    found: &mut Found,
) -> Result<bool, Stop> {
    while found.kept.len() < found.few {
        match learning.run(conflicts, pace)? {
            Progress::Exhausted => return Ok(false),
            Progress::Paused => break,
            Progress::Solved(sets) => {
                if !found.report(sets) || !learning.forbid_solution() {
                    return Ok(false);
                }
            }
        }
    }
    Ok(true)
}

/// The first solutions, which may be met again: by the other search, or after a restart.
struct Found<'a> {
    kept: Vec<Vec<Set>>,
    few: usize,
    /// The number of cells.
    area: usize,
    visit: &'a mut dyn FnMut(&[Set]) -> bool,
}

impl Found<'_> {
    /// Passes on a solution if it is new, and says whether to go on.
    fn report(&mut self, sets: &[Set]) -> bool {
        let sets = &sets[..self.area];
        if self.kept.iter().any(|known| known == sets) {
            return true;
        }
        if self.kept.len() < 2 * self.few {
            self.kept.push(sets.to_vec());
        }
        (self.visit)(sets)
    }
}
