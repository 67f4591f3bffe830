//! Guess, propagate, and make a clause of each conflict.

use super::activity::Activity;
use super::analysis::Analysis;
use super::network::Network;
use crate::variant::solver::sets::{Set, greatest};
use crate::variant::solver::store::{Cause, Store};
use crate::{Pace, Stop};

/// The conflicts between restarts, to be multiplied by Luby's sequence.
const RESTART_PERIOD: u64 = 100;

/// The conflicts between the first two forgettings. Each period is longer than the last.
const FORGETTING_PERIOD: u64 = 1000;

pub struct Learning {
    pub network: Network,
    store: Store,
    analysis: Analysis,
    activity: Activity,
    /// Where each level starts on the trail.
    starts: Vec<usize>,
    conflicts: u64,
    restarts: u64,
    next_restart: u64,
    forgettings: u64,
    next_forgetting: u64,
}

impl Learning {
    pub fn new((network, store): (Network, Store)) -> Self {
        let constraints = network.wiring.iter().map(|wiring| {
            let propagators: u32 = wiring.wakes[1..].iter().map(|bits| bits.count_ones()).sum();
            propagators + wiring.links.1 - wiring.links.0
        });
        Self {
            activity: Activity::new(constraints),
            analysis: Analysis::new(network.wiring.len()),
            network,
            store,
            starts: Vec::new(),
            conflicts: 0,
            restarts: 0,
            next_restart: RESTART_PERIOD,
            forgettings: 0,
            next_forgetting: FORGETTING_PERIOD,
        }
    }

    /// What the variables may be in the solutions that have not been found yet.
    pub fn root(&self) -> &[Set] {
        let sets =
            if self.starts.is_empty() { &self.store.sets } else { &self.analysis.nogood.root };
        &sets.0[..self.network.wiring.len()]
    }

    /// Goes on until it finds a solution, proves that there is no other, or has had so many more
    /// conflicts.
    pub fn run(&mut self, conflicts: u64, pace: &Pace) -> Result<Progress<'_>, Stop> {
        let end = self.conflicts + conflicts;
        loop {
            pace.spend(4)?;
            if !self.network.propagate(&mut self.store, pace)? {
                self.conflicts += 1;
                self.analysis.clear();
                let emptied = self.store.trail()[self.store.len() - 1].var;
                self.analysis.nogood.add(emptied, Set::MAX);
                if !self.learn(false) {
                    return Ok(Progress::Exhausted);
                }
            } else if self.conflicts >= end {
                return Ok(Progress::Paused);
            } else if self.conflicts >= self.next_restart.min(self.next_forgetting) {
                self.restart();
            } else if let Some(var) = self.activity.choose(&self.store) {
                if self.starts.is_empty() {
                    self.analysis.set_root(&self.store);
                }
                self.starts.push(self.store.len());
                self.store.blame(Cause::Decision, 0);
                self.store.keep(var, greatest(self.store[var]));
            } else {
                return Ok(Progress::Solved(&self.store.sets.0));
            }
        }
    }

    /// Forbids the guesses that led to the solution just found. False if that leaves nothing.
    pub fn forbid_solution(&mut self) -> bool {
        self.analysis.clear();
        for guess in self.starts.iter().map(|&start| self.store.trail()[start]) {
            self.analysis.nogood.add(guess.var, guess.removed());
        }
        self.learn(true)
    }

    fn backtrack(&mut self, level: usize) {
        if let Some(&start) = self.starts.get(level) {
            self.store.undo_to(start);
            self.starts.truncate(level);
        }
        self.network.read = self.store.len();
    }

    fn restart(&mut self) {
        self.backtrack(0);
        self.restarts += 1;
        self.next_restart = self.conflicts + RESTART_PERIOD * luby(self.restarts);
        if self.conflicts >= self.next_forgetting {
            // What the clauses implied before any guess is never explained, so any of them may go.
            self.network.clauses.forget(self.conflicts as u32);
            self.forgettings += 1;
            self.next_forgetting = self.conflicts + FORGETTING_PERIOD + 50 * self.forgettings;
        }
    }

    /// Turns the nogood into a clause, and goes back to where that says something new. False if it
    /// rests on no guess.
    fn learn(&mut self, is_permanent: bool) -> bool {
        let now = self.conflicts as u32;
        let last = loop {
            let Some(start) = self.starts.pop() else { return false };
            if let Some(last) =
                self.analysis.resolve(start, &mut self.network, &mut self.store, now)
            {
                break last;
            }
        };
        let lesson = self.analysis.conclude(
            last,
            self.restarts > 0,
            &self.starts,
            &self.network,
            &self.store,
        );
        self.backtrack(lesson.level);
        let clause = &self.analysis.clause;
        self.store.blame(Cause::Decision, 0);
        if clause.len() > 1 {
            let watched = [clause[0].set() & self.store[last], lesson.last_lost];
            let glue = if is_permanent { 0 } else { lesson.glue };
            self.store.blame(Cause::Clause, self.network.clauses.add(clause, watched, glue, now));
        }
        self.store.keep(last, clause[0].set());
        self.activity.reward(&self.analysis.nogood);
        true
    }
}

/// Why [`Learning::run`] returned.
pub enum Progress<'a> {
    Solved(&'a [Set]),
    Exhausted,
    Paused,
}

/// Term `index`, from 1, of Luby's sequence 1, 1, 2, 1, 1, 2, 4, ...
fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}
