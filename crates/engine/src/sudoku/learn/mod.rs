//! Conflict-driven clause learning, for grids of any order.
//!
//! It is a SAT solver that knows Sudoku's constraints: it has variables only for the candidates that
//! are still open, and keeps no clause for "at most one". The rest is the standard recipe: learn at
//! the first unique implication point, minimise, branch on activity, restart and forget.

mod heap;
mod trail;

use super::board::Layout;
use super::rules::{Grid, Order, digits};
use crate::{Budget, Rng, Stop};
use heap::Activity;
use trail::{Literal, Reason, Trail, positive, variable};

/// The conflicts between restarts, to be multiplied by Luby's sequence.
const RESTART_PERIOD: u64 = 200;

/// The conflicts between the first two forgettings. Each period is longer than the last.
const FORGETTING_PERIOD: u64 = 2000;

/// What a variable's activity is multiplied by at each conflict.
const DECAY: f64 = 0.97;

/// What analysis knows of a variable.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    None,
    /// In the clause being learnt, or implied by its literals.
    Covered,
    /// Not implied by them.
    Uncovered,
}

/// Yields the solutions of one puzzle, each once.
pub struct Learner {
    /// The cells that had one option.
    givens: Grid,
    /// The cell and digit of each variable.
    meanings: Vec<(usize, u8)>,
    trail: Trail,
    activity: Activity,
    marks: Vec<Mark>,
    marked: Vec<usize>,
    conflicts: u64,
    restarts: u64,
    next_restart: u64,
    forgettings: u64,
    next_forgetting: u64,
    is_exhausted: bool,
}

impl Learner {
    /// A solver for the grid whose cells may hold these sets of digits.
    pub fn new(order: Order, options: &[u32]) -> Self {
        let (layout, side) = (Layout::of(order), order.side());
        let groups_of = |cell: usize, digit: u8| {
            let [row, column, b] = layout.houses_of[cell]
                .map(|house| order.cells() + house * side + usize::from(digit) - 1);
            [cell, row, column, b]
        };
        let all = || {
            let cells = options.iter().enumerate();
            cells.flat_map(|(cell, &set)| digits(set).map(move |digit| (cell, digit)))
        };

        let mut givens = Grid::empty(order);
        let mut is_met = vec![false; 4 * order.cells()];
        let mut is_exhausted = false;
        for (cell, digit) in all().filter(|&(cell, _)| options[cell].is_power_of_two()) {
            givens.cells_mut()[cell] = digit;
            for group in groups_of(cell, digit) {
                is_exhausted |= std::mem::replace(&mut is_met[group], true);
            }
        }
        let is_open =
            |&(cell, digit): &_| groups_of(cell, digit).iter().all(|&group| !is_met[group]);
        let meanings: Vec<(usize, u8)> = all().filter(is_open).collect();
        let memberships: Vec<_> =
            meanings.iter().map(|&(cell, digit)| groups_of(cell, digit)).collect();
        let mut groups = vec![Vec::new(); is_met.len()];
        for (variable, own_groups) in memberships.iter().enumerate() {
            own_groups.iter().for_each(|&group| groups[group].push(positive(variable)));
        }

        let mut trail = Trail::new(&groups, &memberships);
        for (group, _) in groups.iter().zip(is_met).filter(|(_, is_met)| !is_met) {
            match group[..] {
                [] => is_exhausted = true,
                [only] if trail.value(only) == 0 => trail.assign(only, Reason::Decision),
                [_] => {}
                _ => _ = trail.add(group, 0, 0),
            }
        }
        // Until there are conflicts to go by, variables in small groups come first.
        let tightness = |own: &[usize; 4]| {
            own.iter().map(|&group| 0.25 / (groups[group].len() * groups[group].len()) as f64).sum()
        };
        Self {
            givens,
            trail,
            activity: Activity::new(memberships.iter().map(tightness).collect()),
            marks: vec![Mark::None; meanings.len()],
            marked: Vec::new(),
            meanings,
            conflicts: 0,
            restarts: 0,
            next_restart: RESTART_PERIOD,
            forgettings: 0,
            next_forgetting: FORGETTING_PERIOD,
            is_exhausted,
        }
    }

    /// Makes the first decisions random. Call it before looking for a solution.
    pub fn scramble(&mut self, rng: &mut Rng) {
        // Cells stay in order, since filling a grid at random places leaves no way to finish it.
        let cells = self.givens.cells().len() as f64;
        let score = |&(cell, _): &(usize, u8)| (cell as f64 + rng.unit()) / cells;
        self.activity = Activity::new(self.meanings.iter().map(score).collect());
    }

    /// A solution that has not been returned before, or `None` when there is no other.
    pub fn next_solution(&mut self, budget: &Budget) -> Result<Option<Grid>, Stop> {
        self.next_within(u64::MAX, budget)
    }

    /// Whether there is proved to be no further solution.
    pub fn is_exhausted(&self) -> bool {
        self.is_exhausted
    }

    /// Like `next_solution`, but also returns `None` once there have been `conflicts` in all.
    pub fn next_within(&mut self, conflicts: u64, budget: &Budget) -> Result<Option<Grid>, Stop> {
        while !self.is_exhausted && self.conflicts < conflicts {
            if let Err((literal, reason)) = self.trail.propagate() {
                self.learn(literal, reason);
                if self.conflicts.is_multiple_of(256) {
                    budget.check()?;
                    budget.fits(self.trail.bytes())?;
                }
            } else if self.conflicts >= self.next_restart {
                self.restart();
            } else if !self.decide() {
                budget.check()?;
                budget.fits(self.trail.bytes())?;
                return Ok(Some(self.take_solution()));
            }
        }
        Ok(None)
    }

    /// Makes the most active open variable true, if one is open. Placing a digit settles far more
    /// than ruling one out.
    fn decide(&mut self) -> bool {
        while let Some(variable) = self.activity.pop() {
            if self.trail.value(positive(variable)) == 0 {
                self.trail.decisions.push(self.trail.literals.len());
                self.trail.assign(positive(variable), Reason::Decision);
                return true;
            }
        }
        false
    }

    fn backtrack(&mut self, level: usize) {
        self.trail.backtrack(level, |literal| self.activity.insert(variable(literal)));
    }

    fn restart(&mut self) {
        self.backtrack(0);
        self.restarts += 1;
        self.next_restart = self.conflicts + RESTART_PERIOD * luby(self.restarts);
        if self.conflicts >= self.next_forgetting {
            self.trail.forget(self.conflicts as u32);
            self.forgettings += 1;
            self.next_forgetting = self.conflicts + FORGETTING_PERIOD + 100 * self.forgettings;
        }
    }

    /// Reads the solution off a full trail, and forbids the decisions that led to it.
    fn take_solution(&mut self) -> Grid {
        let mut solution = self.givens.clone();
        for &literal in self.trail.literals.iter().filter(|&&literal| literal & 1 == 0) {
            let (cell, digit) = self.meanings[variable(literal)];
            solution.cells_mut()[cell] = digit;
        }
        let decisions = self.trail.decisions.iter().rev();
        let clause: Vec<Literal> = decisions.map(|&at| self.trail.literals[at] ^ 1).collect();
        self.assert(&clause, 0);
        solution
    }

    /// Adds a false clause whose literals start with the latest two, and backs up until it implies
    /// the first.
    fn assert(&mut self, clause: &[Literal], glue: u32) {
        match *clause {
            [] => self.is_exhausted = true,
            [only] => {
                self.backtrack(0);
                self.trail.assign(only, Reason::Decision);
            }
            [first, second, ..] => {
                self.backtrack(self.trail.levels[variable(second)] as usize);
                let reason = self.trail.add(clause, glue, self.conflicts as u32);
                self.trail.assign(first, reason);
            }
        }
    }

    /// Learns from the conflict in which `reason` implies the false `literal`.
    fn learn(&mut self, literal: Literal, mut reason: Reason) {
        self.conflicts += 1;
        let level = self.trail.decisions.len() as u32;
        if level == 0 {
            self.is_exhausted = true;
            return;
        }
        // Resolve backwards along the trail until one literal of this level is left.
        let mut clause = vec![0];
        let (mut extra, mut unresolved, mut at) = (Some(literal), 0, self.trail.literals.len());
        loop {
            self.trail.mark_used(reason, self.conflicts as u32);
            for &cause in self.trail.causes(&reason).iter().chain(&extra.take()) {
                let own = variable(cause);
                if self.marks[own] == Mark::None && self.trail.levels[own] > 0 {
                    self.marks[own] = Mark::Covered;
                    self.marked.push(own);
                    self.activity.bump(own);
                    if self.trail.levels[own] == level {
                        unresolved += 1;
                    } else {
                        clause.push(cause);
                    }
                }
            }
            at -= 1;
            while self.marks[variable(self.trail.literals[at])] == Mark::None {
                at -= 1;
            }
            unresolved -= 1;
            if unresolved == 0 {
                break;
            }
            reason = self.trail.reasons[variable(self.trail.literals[at])];
        }
        clause[0] = self.trail.literals[at] ^ 1;

        let first = clause[0];
        clause.retain(|&literal| literal == first || !self.is_implied(variable(literal), 0));
        self.marked.drain(..).for_each(|own| self.marks[own] = Mark::None);
        let level_of = |literal: &Literal| self.trail.levels[variable(*literal)];
        clause.sort_by_key(|literal| std::cmp::Reverse(level_of(literal)));
        let glue = clause.chunk_by(|a, b| level_of(a) == level_of(b)).count();
        self.assert(&clause, glue as u32);
        self.activity.decay(DECAY);
    }

    /// Whether the value of `own` follows from other literals of the clause being learnt.
    fn is_implied(&mut self, own: usize, depth: usize) -> bool {
        let reason = self.trail.reasons[own];
        if reason == Reason::Decision || depth > 32 {
            return false;
        }
        (0..self.trail.causes(&reason).len()).all(|index| {
            let cause = variable(self.trail.causes(&reason)[index]);
            if self.marks[cause] == Mark::None && self.trail.levels[cause] > 0 {
                let is_implied = self.is_implied(cause, depth + 1);
                self.marks[cause] = if is_implied { Mark::Covered } else { Mark::Uncovered };
                self.marked.push(cause);
            }
            self.marks[cause] != Mark::Uncovered
        })
    }
}

/// Term `index`, from 1, of Luby's sequence 1, 1, 2, 1, 1, 2, 4, ...
fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}
