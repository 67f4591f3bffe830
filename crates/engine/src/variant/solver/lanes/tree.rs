//! The tree that the lanes share.
//!
//! A lane whose deductions have run dry forks: it goes on with one candidate, and leaves the others
//! on a stack with a copy of its sets. A lane that fails takes the next from the top of the stack.
//!
//! The first forks matter the most, and are chosen when the least is known. So every candidate is
//! tried once at the root, and the search starts again now and then while most of it lies ahead.

use super::choose::NO_FORK;
use super::costs::{Candidate, Costs};
use super::plan::Plan;
use super::round::{LANES, Outcome, Round, Row};
use crate::simd::Backend;
use crate::variant::solver::propagators::Propagator;
use crate::variant::solver::sets::{Set, is_open, members};
use crate::variant::solver::store::Store;
use crate::{Pace, Stop};

/// The passes in a round, and in the one round that tries a candidate at the root.
const PASSES: usize = 2;
const PROBING_PASSES: usize = 3;

/// It starts again only if less than this share of the tree seems to be done.
const EARLY: f32 = 0.2;

/// A guess, and where it was made.
#[derive(Clone, Copy)]
struct Guess {
    candidate: Candidate,
    /// The values that there were before it.
    values: u16,
    /// Its share of the tree, if the branches of every fork were alike.
    share: f32,
}

/// The candidates of a fork that no lane has taken yet, and the guess that was taken last.
struct Fork {
    candidates: [Candidate; 16],
    left: usize,
    guess: Guess,
}

#[derive(Clone, Copy)]
enum Lane {
    Idle,
    Root,
    Below(Guess),
}

pub struct Tree {
    backend: Backend,
    plan: Plan,
    /// The sets at the root, and whether its candidates have been tried.
    root: Vec<u16>,
    is_probed: bool,
    sets: Vec<Row>,
    lanes: [Lane; LANES],
    forks: Vec<Fork>,
    /// The sets at each fork, end to end.
    saved: Vec<u16>,
    costs: Costs,
    /// Where propagators work on one lane.
    store: Store,
    /// The share of the tree that is done, and the solutions met since the first start.
    done: f32,
    solutions: u64,
    round: u64,
    next_restart: u64,
}

impl Tree {
    pub fn new(backend: Backend, plan: Plan, root: &[Set], first_restart: u64) -> Self {
        let mut tree = Self {
            backend,
            root: root[..plan.vars].iter().map(|&set| set as u16).collect(),
            is_probed: false,
            sets: vec![Row::default(); plan.vars],
            lanes: [Lane::Idle; LANES],
            forks: Vec::new(),
            saved: Vec::new(),
            costs: Costs::new(plan.side),
            store: Store::new(&root[..plan.vars]),
            plan,
            done: 0.,
            solutions: 0,
            round: 0,
            next_restart: first_restart,
        };
        // The first variable stands for any that has no place in a lane, such as a selector.
        tree.root[0] *= u16::from(!root.contains(&0));
        tree.start();
        tree
    }

    fn start(&mut self) {
        self.sets.iter_mut().zip(&self.root).for_each(|(row, &set)| *row = Row([set; LANES]));
        self.lanes = [Lane::Idle; LANES];
        self.lanes[0] = Lane::Root;
        self.forks.clear();
        self.saved.clear();
        self.done = 0.;
        self.costs.take_long_view();
    }

    /// Works for so many rounds, and hands solutions to `visit`. Returns false once that does, or the
    /// tree is exhausted. `special` has the propagators that the plan lacks.
    ///
    /// Only the first solution is ever met twice.
    pub fn run(
        &mut self,
        rounds: u64,
        special: &[Box<dyn Propagator>],
        pace: &Pace,
        visit: &mut dyn FnMut(&[Set]) -> bool,
    ) -> Result<bool, Stop> {
        let mut cells = Vec::new();
        for _ in 0..rounds {
            pace.spend(self.work())?;
            let costs = Some(&self.costs.recent[..]);
            let round = Round { plan: &self.plan, sets: &mut self.sets, passes: PASSES, costs };
            let mut outcome = self.backend.run(round);
            for lane in 0..LANES {
                let is_dry = outcome.values.0[lane] > 0 && outcome.lost.0[lane] == 0;
                if !special.is_empty() && is_dry && !matches!(self.lanes[lane], Lane::Idle) {
                    pace.spend(special.len())?;
                    self.consult(special, lane, &mut outcome);
                }
                if self.advance(lane, &outcome, pace)? {
                    self.solutions += 1;
                    cells.clear();
                    cells.extend(
                        self.sets[..self.plan.area()].iter().map(|row| Set::from(row.0[lane])),
                    );
                    if !visit(&cells) {
                        return Ok(false);
                    }
                }
            }
            let mut is_busy = false;
            for lane in 0..LANES {
                is_busy |= !matches!(self.lanes[lane], Lane::Idle) || self.refill(lane);
            }
            if !is_busy {
                return Ok(false);
            }
            self.round += 1;
            if self.round == self.next_restart {
                self.next_restart *= 4;
                if self.done < EARLY && self.solutions <= 1 {
                    self.start();
                }
            }
        }
        Ok(true)
    }

    /// Roughly what a round costs, in runs of a propagator.
    fn work(&self) -> usize {
        self.plan.vars
            + self.plan.links.len()
            + 4 * (self.plan.cages.len() + self.plan.bounds.len())
    }

    /// Runs the propagators that have no kernel on one lane, as if they were part of the last pass.
    fn consult(&mut self, special: &[Box<dyn Propagator>], lane: usize, outcome: &mut Outcome) {
        self.store.reset(self.sets.iter().map(|row| row.0[lane].into()));
        for propagator in special {
            let start = self.store.len();
            propagator.narrow(&mut self.store);
            for change in &self.store.trail()[start..] {
                self.sets[usize::from(change.var)].0[lane] = change.after() as u16;
                outcome.lost.0[lane] += 1;
                if change.after() == 0 {
                    outcome.values.0[lane] = 0;
                    return;
                }
            }
        }
    }

    /// Acts on what a round made of a lane, and says whether that is a solution.
    fn advance(&mut self, lane: usize, outcome: &Outcome, pace: &Pace) -> Result<bool, Stop> {
        let (values, fork) = (outcome.values.0[lane], outcome.forks.0[lane]);
        let share = match self.lanes[lane] {
            Lane::Idle => return Ok(false),
            _ if values > 0 && outcome.lost.0[lane] > 0 => return Ok(false),
            Lane::Root if values > 0 && !self.is_probed => {
                return self.probe(values, pace).map(|()| false);
            }
            Lane::Root => 1.,
            Lane::Below(guess) => {
                self.costs.note(guess.candidate, guess.values, values);
                guess.share
            }
        };
        if values > 0 && fork != NO_FORK {
            self.fork(lane, fork.into(), values, share);
            return Ok(false);
        }
        self.done += share;
        self.lanes[lane] = Lane::Idle;
        Ok(values > 0)
    }

    /// Tries each candidate of the root, which is in the first lane and has so many `values`. That
    /// gives each its first cost, and rules out those that fail.
    fn probe(&mut self, values: u16, pace: &Pace) -> Result<(), Stop> {
        let root: Vec<u16> = self.sets.iter().map(|row| row.0[0]).collect();
        self.root.clone_from(&root);
        let mut candidates = Vec::new();
        for (cell, &set) in (0..=u8::MAX).zip(&root[..self.plan.area()]) {
            let places = members(set.into()).filter(|_| is_open(set.into()));
            candidates.extend(places.map(|place| Candidate { cell, place: place as u8 }));
        }
        for batch in candidates.chunks(LANES) {
            pace.spend(self.work())?;
            self.sets.iter_mut().zip(&root).for_each(|(row, &set)| *row = Row([set; LANES]));
            for (lane, candidate) in batch.iter().enumerate() {
                self.sets[usize::from(candidate.cell)].0[lane] = 1 << candidate.place;
            }
            let (plan, sets) = (&self.plan, &mut self.sets[..]);
            let outcome =
                self.backend.run(Round { plan, sets, passes: PROBING_PASSES, costs: None });
            for (&candidate, after) in batch.iter().zip(outcome.values.0) {
                self.costs.note(candidate, values, after);
                self.root[usize::from(candidate.cell)] &=
                    !(u16::from(after == 0) << candidate.place);
            }
        }
        self.is_probed = true;
        self.start();
        Ok(())
    }

    fn fork(&mut self, lane: usize, number: usize, values: u16, share: f32) {
        let (mut candidates, mut count) = ([Candidate::default(); 16], 0);
        if let Some(number) = number.checked_sub(self.plan.area()) {
            let (house, place) = (number / 16, number as u8 % 16);
            for &cell in &self.plan.houses[house * self.plan.side..][..self.plan.side] {
                candidates[count] = Candidate { cell: cell as u8, place };
                count += usize::from(self.sets[usize::from(cell)].0[lane] >> place & 1);
            }
        } else {
            for place in members(self.sets[number].0[lane].into()) {
                candidates[count] = Candidate { cell: number as u8, place: place as u8 };
                count += 1;
            }
        }
        // The costliest go first, being the likeliest to hold a solution.
        for at in 1..count {
            let mut at = at;
            while at > 0 && self.costs.of(candidates[at - 1]) > self.costs.of(candidates[at]) {
                candidates.swap(at - 1, at);
                at -= 1;
            }
        }
        let left = count - 1;
        let guess = Guess { candidate: candidates[left], values, share: share / count as f32 };
        if left > 0 {
            self.saved.extend(self.sets.iter().map(|row| row.0[lane % LANES]));
            self.forks.push(Fork { candidates, left, guess });
        }
        self.guess(lane, guess);
    }

    /// Gives an idle lane the next candidate on the stack, if there is one.
    fn refill(&mut self, lane: usize) -> bool {
        let Some(fork) = self.forks.last_mut() else { return false };
        fork.left -= 1;
        let guess = Guess { candidate: fork.candidates[fork.left], ..fork.guess };
        let start = self.saved.len() - self.sets.len();
        for (row, &set) in self.sets.iter_mut().zip(&self.saved[start..]) {
            row.0[lane % LANES] = set;
        }
        if fork.left == 0 {
            self.forks.pop();
            self.saved.truncate(start);
        }
        self.guess(lane, guess);
        true
    }

    fn guess(&mut self, lane: usize, guess: Guess) {
        self.sets[usize::from(guess.candidate.cell)].0[lane] = 1 << guess.candidate.place;
        self.lanes[lane] = Lane::Below(guess);
    }
}
