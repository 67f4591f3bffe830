//! Questions 5 to 7: try every run of jumps up to a horizon, remembering each state's best.
//!
//! A run has exactly `horizon` jumps, or fewer if it ends on the goal.

use rustc_hash::FxHashMap;

use super::held::{DEFAULTS, Held, JumpSets};
use super::rules::BYTES_PER_STEP;
use super::{Cell, Grid, Solution};
use crate::{Budget, Pace, Stop};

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

/// `trouve_complet_rec`, with its ties: up to `most` of the lightest runs that go on from `path`, each as
/// the cells that it lands on. Those with the smallest jumps come first.
///
/// The grid must meet condition (*), and `path` must be on it and not empty.
pub fn lightest_runs(
    grid: &Grid,
    path: &[Cell],
    horizon: usize,
    most: usize,
    budget: &Budget,
) -> Result<Vec<Vec<Cell>>, Stop> {
    let (mut search, pace) = (Runs::new(grid), Pace::every(PERIOD, budget));
    let indices: Vec<_> = path.iter().filter_map(|&cell| grid.index(cell)).collect();
    let held = indices.iter().fold(DEFAULTS, |held, &index| search.sets.after(held, index));
    let root = search.state(indices[indices.len() - 1], held, horizon);
    search.explore(root, &pace)?;

    let (mut runs, mut run, mut open) = (Vec::new(), Vec::new(), vec![(root, 0)]);
    while let Some((state, depth)) = open.pop().filter(|_| runs.len() < most) {
        pace.spend(1)?;
        let Some((weight, _)) = search.memo[&state] else { continue };
        let (from, rest) =
            (grid.cell(state.cell as usize), weight - grid.penalties[state.cell as usize]);
        run.truncate(depth);
        run.push(from);
        if state.jumps_left == 0 {
            runs.push(run[1..].to_vec());
            continue;
        }
        for jump in search.sets.members(state.held).to_vec().into_iter().rev() {
            let Some(cell) = grid.landing(from, jump) else { continue };
            let held = search.sets.after(state.held, cell);
            let next = search.state(cell, held, state.jumps_left as usize - 1);
            if search.memo[&next].is_some_and(|(weight, _)| weight == rest) {
                open.push((next, depth + 1));
            }
        }
    }
    Ok(runs)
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
