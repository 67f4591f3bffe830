//! Questions 5 to 7: try every run of jumps up to a horizon, remembering each state's best.
//!
//! A run has exactly `horizon` jumps, or fewer if it ends on the goal.

use rustc_hash::FxHashMap;

use super::held::{DEFAULTS, Held, JumpSets};
use super::rules::BYTES_PER_STEP;
use super::{Grid, Solution};
use crate::engine::{Budget, Pace, Stop};

/// Question 5: the most jumps that a path can make under condition (*), one less than the cells.
pub fn longest_path(grid: &Grid) -> usize {
    grid.rows() * grid.columns() - 1
}

/// Questions 6 and 7, `trouve_complet`: the lightest run from the start.
///
/// It is proved optimal when `horizon` is at least [`longest_path`].
pub fn exhaustive(grid: &Grid, horizon: usize, budget: &Budget) -> Solution {
    if let Some(refusal) = grid.refusal() {
        return refusal;
    }
    let mut search = Runs::new(grid);
    let mut path = vec![0];
    let held = search.sets.after(DEFAULTS, 0);
    match search.play_best(&mut path, held, horizon, budget) {
        Err(stop) => stop.into(),
        // Every path to the goal begins with a run.
        Ok(None) => Solution::Unsolvable,
        Ok(Some(_)) if path.last() != Some(&longest_path(grid)) => {
            Solution::Stuck(grid.path(&path))
        }
        Ok(Some(_)) if horizon >= longest_path(grid) => Solution::Optimal(grid.path(&path)),
        Ok(Some(_)) => Solution::Found(grid.path(&path)),
    }
}

/// How many jumps are tried between looks at the budget. Each may add a state to the table.
const PERIOD: usize = 1 << 12;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    cell: u32,
    held: Held,
    jumps_left: u32,
}

/// The weight of a state's lightest run and the state that it moves to; `None` for a dead end.
type Best = Option<(i64, State)>;

pub(super) struct Runs<'a> {
    grid: &'a Grid,
    pub(super) sets: JumpSets,
    memo: FxHashMap<State, Best>,
}

impl<'a> Runs<'a> {
    pub(super) fn new(grid: &'a Grid) -> Self {
        Self { grid, sets: JumpSets::new(grid), memo: FxHashMap::default() }
    }

    /// Extends `path` by its lightest run, and returns the jumps then held; `None` with no run.
    pub(super) fn play_best(
        &mut self,
        path: &mut Vec<usize>,
        held: Held,
        horizon: usize,
        budget: &Budget,
    ) -> Result<Option<Held>, Stop> {
        let mut state = self.state(path[path.len() - 1], held, horizon);
        self.memo.clear();
        budget.check().and(budget.fits(self.bytes() + path.len() * BYTES_PER_STEP))?;
        let pace = Pace::every(PERIOD, budget);
        self.explore(state, &pace)?;
        while state.jumps_left > 0 {
            pace.spend(1)?;
            let Some((_, next)) = self.memo[&state] else { return Ok(None) };
            path.push(next.cell as usize);
            state = next;
        }
        Ok(Some(state.held))
    }

    /// No run has more jumps than there are cells ahead, so larger horizons share one state.
    fn state(&self, cell: usize, held: Held, jumps_left: usize) -> State {
        let jumps_left = jumps_left.min(longest_path(self.grid) - cell) as u32;
        State { cell: cell as u32, held, jumps_left }
    }

    fn bytes(&self) -> usize {
        // Growing the table holds the old one and one of twice its size.
        4 * self.memo.capacity() * size_of::<(State, Best)>() + self.sets.bytes()
    }

    /// The paper's recursion, on a stack of its own because a path can be a million cells long.
    fn explore(&mut self, root: State, pace: &Pace) -> Result<(), Stop> {
        let mut stack = vec![root];
        while let Some(&state) = stack.last() {
            let (depth, from) = (stack.len(), self.grid.cell(state.cell as usize));
            let mut best: Best = (state.jumps_left == 0).then_some((0, state));
            let choices = if best.is_some() { 0 } else { self.sets.members(state.held).len() };
            pace.spend_holding(1 + choices, || self.bytes() + size_of_val(&stack[..]))?;
            for choice in 0..choices {
                let jump = self.sets.members(state.held)[choice];
                let Some(cell) = self.grid.landing(from, jump) else { continue };
                let held = self.sets.after(state.held, cell);
                if held != state.held {
                    pace.spend_holding(self.sets.jumps.len(), || self.bytes())?;
                }
                let next = self.state(cell, held, state.jumps_left as usize - 1);
                match self.memo.get(&next) {
                    None => stack.push(next),
                    // Jumps come in ascending order, so the smallest wins a tie.
                    Some(&Some((weight, _))) if best.is_none_or(|(least, _)| weight < least) => {
                        best = Some((weight, next));
                    }
                    Some(_) => {}
                }
            }
            if stack.len() == depth {
                let penalty = self.grid.penalties[state.cell as usize];
                self.memo.insert(state, best.map(|(weight, next)| (weight + penalty, next)));
                stack.pop();
            }
        }
        Ok(())
    }
}
