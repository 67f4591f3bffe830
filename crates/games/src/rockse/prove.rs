//! The least weight by Bellman and Ford's method, with none of the solvers' code and no bound.
//!
//! Each cell keeps the ways to arrive there that no other beats, by weighing no more and holding at
//! least the same jumps. The cells are swept in reading order until none of them changes, which
//! takes one sweep under condition (*). To count the lightest paths, ties are kept too, and walked back
//! from the goal.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use puzzledb_engine::rockse::{Cell, Grid, Jump};
use puzzledb_engine::{Budget, Pace, Stop};

use crate::game::{Quantity, Relation, Trial};
use crate::model::counted;

#[derive(Clone, Copy, PartialEq)]
pub enum Lightest {
    /// The weight of the lightest path to the goal.
    Weight,
    /// How many paths have it.
    Paths,
}

/// The least weight of a grid that has no path.
pub(super) const NO_PATH: i128 = i128::MAX;

impl Quantity for Lightest {
    fn describe(&self, relation: Relation, value: i128) -> String {
        match (self, value) {
            (Self::Weight, NO_PATH) => "no path reaches the goal".to_owned(),
            (Self::Weight, _) => format!("the lightest path weighs {relation} {value}"),
            (Self::Paths, _) => {
                format!("the grid has {relation} {}", counted(value, "optimal path"))
            }
        }
    }
}

pub(super) fn prove(grid: &Grid, trial: &mut Trial<Lightest>, budget: &Budget) -> Result<(), Stop> {
    let is_open = |trial: &Trial<_>, about| trial.open().any(|open| *open == about);
    let mut search = Search::new(grid, false, budget)?;
    // A cycle of negative weight never settles, but it soon refutes any claim.
    let has_settled = search.settle(|weight| {
        trial.establish(Lightest::Weight.at_most(weight));
        !is_open(trial, Lightest::Weight)
    })?;
    if !has_settled {
        return Ok(());
    }
    trial.establish(Lightest::Weight.exactly(search.lightest().unwrap_or(NO_PATH)));
    if is_open(trial, Lightest::Paths) {
        // Counting takes far more memory, so the weight does not wait for it.
        drop(search);
        let mut search = Search::new(grid, true, budget)?;
        search.settle(|_| false)?;
        search.count(trial)?;
    }
    Ok(())
}

/// A set of jumps, with a bit for each of [`Search::jumps`].
#[derive(Clone, PartialEq)]
struct Held(Rc<[u64]>);

impl Held {
    fn has(&self, jump: usize) -> bool {
        self.0[jump / 64] >> (jump % 64) & 1 == 1
    }

    fn includes(&self, other: &Self) -> bool {
        self.0.iter().zip(&*other.0).all(|(own, other)| other & !own == 0)
    }

    fn with(&self, jumps: &[usize]) -> Self {
        let mut bits = self.0.to_vec();
        jumps.iter().for_each(|jump| bits[jump / 64] |= 1 << (jump % 64));
        Self(bits.into())
    }
}

/// A way to be on a cell, its penalty paid and its bonus taken.
struct Arrival {
    weight: i128,
    held: Held,
    has_left: bool,
}

impl Arrival {
    fn beats(&self, other: &Self, keeps_ties: bool) -> bool {
        let is_tie = self.weight == other.weight && !other.held.includes(&self.held);
        self.weight <= other.weight && self.held.includes(&other.held) && !(keeps_ties && is_tie)
    }
}

struct Search<'a> {
    pub grid: &'a Grid,
    /// Every jump of the grid, in order.
    jumps: Vec<Jump>,
    is_forward: bool,
    /// Whether it keeps all that counting needs.
    keeps_ties: bool,
    unlocks: BTreeMap<Cell, Vec<usize>>,
    /// For each cell, whether it would lead to the goal if every jump were held.
    is_useful: Vec<bool>,
    arrivals: Vec<Vec<Arrival>>,
    /// The cells with an arrival that has not left.
    changed: BTreeSet<Cell>,
    bytes: usize,
    pub budget: &'a Budget,
    pace: Pace<'a>,
}

impl<'a> Search<'a> {
    fn new(grid: &'a Grid, keeps_ties: bool, budget: &'a Budget) -> Result<Self, Stop> {
        let cells = grid.rows() * grid.columns();
        let bytes = cells * (size_of::<Vec<Arrival>>() + size_of::<Cell>() + 1);
        budget.fits(bytes)?;
        let all = grid.jumps().iter().chain(grid.bonus().values().flatten());
        let jumps = Vec::from_iter(BTreeSet::from_iter(all.copied()));
        let unlocks = grid.bonus().iter().map(|(&cell, own)| (cell, numbers(own, &jumps)));
        let mut search = Self {
            grid,
            unlocks: unlocks.collect(),
            is_forward: jumps.iter().all(|&jump| jump > (0, 0)),
            keeps_ties,
            jumps,
            is_useful: vec![false; cells],
            arrivals: Vec::new(),
            changed: BTreeSet::new(),
            bytes,
            budget,
            pace: Pace::new(budget),
        };
        search.find_useful_cells()?;
        search.arrivals.resize_with(cells, Vec::new);
        Ok(search)
    }

    /// Sweeps until nothing changes, and says so; or until the least weight after some sweep `is_enough`.
    fn settle(&mut self, mut is_enough: impl FnMut(i128) -> bool) -> Result<bool, Stop> {
        self.arrive((0, 0), 0, &self.defaults())?;
        let mut last = (0, 0);
        while let Some(&cell) = self.changed.range(last..).next().or(self.changed.first()) {
            if cell < last && self.lightest().is_some_and(&mut is_enough) {
                return Ok(false);
            }
            self.leave(cell)?;
            last = cell;
        }
        Ok(true)
    }

    /// The place in the tables of a cell that is on the grid.
    fn place(&self, (i, j): Cell) -> usize {
        i as usize * self.grid.columns() + j as usize
    }

    fn defaults(&self) -> Held {
        let none = Held(vec![0; self.jumps.len().div_ceil(64)].into());
        none.with(&numbers(self.grid.jumps(), &self.jumps))
    }

    /// Floods backwards from the goal, so that a negative cycle in a dead end is never entered.
    fn find_useful_cells(&mut self) -> Result<(), Stop> {
        let (goal, mut waiting) = (self.place(self.grid.goal()), vec![self.grid.goal()]);
        self.is_useful[goal] = true;
        while let Some((i, j)) = waiting.pop() {
            self.pace.spend(self.jumps.len())?;
            let sources = self.jumps.iter().map(|(di, dj)| (i - di, j - dj));
            for from in sources.filter(|&from| self.grid.penalty(from).is_some()) {
                let place = self.place(from);
                if !std::mem::replace(&mut self.is_useful[place], true) {
                    waiting.push(from);
                }
            }
        }
        Ok(())
    }

    fn arrive(&mut self, cell: Cell, weight_before: i128, held: &Held) -> Result<(), Stop> {
        let penalty = self.grid.penalty(cell).filter(|_| self.is_useful[self.place(cell)]);
        let Some(penalty) = penalty else { return Ok(()) };
        let weight = weight_before + i128::from(penalty);
        let new = Arrival { weight, held: self.unlocked(cell, held), has_left: false };
        if new.held != *held {
            self.bytes += 32 + size_of_val(&*held.0);
        }
        let place = self.place(cell);
        let known = &mut self.arrivals[place];
        self.pace.spend((known.len() + 1) * new.held.0.len())?;
        if !known.iter().any(|old| old.beats(&new, self.keeps_ties)) {
            let room = known.capacity();
            known.retain(|old| !new.beats(old, self.keeps_ties));
            known.push(new);
            self.bytes += (known.capacity() - room) * size_of::<Arrival>();
            self.changed.insert(cell);
        }
        self.budget.fits(self.bytes)
    }

    /// Plays every jump of each new arrival at a cell.
    fn leave(&mut self, cell @ (i, j): Cell) -> Result<(), Stop> {
        self.changed.remove(&cell);
        let place = self.place(cell);
        // No jump lands where it began, so the cell's list is not needed meanwhile.
        let mut arrivals = std::mem::take(&mut self.arrivals[place]);
        for arrival in arrivals.iter_mut().filter(|arrival| !arrival.has_left) {
            self.pace.spend(self.jumps.len())?;
            for jump in (0..self.jumps.len()).filter(|&jump| arrival.held.has(jump)) {
                let (di, dj) = self.jumps[jump];
                self.arrive((i + di, j + dj), arrival.weight, &arrival.held)?;
            }
            arrival.has_left = true;
        }
        if self.is_forward && !self.keeps_ties && cell != self.grid.goal() {
            // No path comes back.
            self.bytes -= arrivals.capacity() * size_of::<Arrival>();
        } else {
            self.arrivals[place] = arrivals;
        }
        Ok(())
    }

    /// Walks back from the goal a jump at a time, along every lightest path at once.
    fn count(&self, trial: &mut Trial<Lightest>) -> Result<(), Stop> {
        let on = |cell| {
            (0..).zip(&self.arrivals[self.place(cell)]).map(move |(at, it)| ((cell, at), it))
        };
        let least = self.lightest();
        let ends = on(self.grid.goal()).filter(|(_, end)| Some(end.weight) == least);
        let (mut ways, mut paths) = (BTreeMap::from_iter(ends.map(|(end, _)| (end, 1i128))), 0i128);
        let start = self.unlocked((0, 0), &self.defaults());
        while !ways.is_empty() && !trial.is_decided() {
            for ((cell @ (i, j), at), count) in std::mem::take(&mut ways) {
                let arrival: &Arrival = &self.arrivals[self.place(cell)][at];
                let before =
                    arrival.weight - i128::from(self.grid.penalty(cell).unwrap_or_default());
                if (cell, before) == ((0, 0), 0) && arrival.held == start {
                    paths = paths.saturating_add(count);
                }
                for (jump, (di, dj)) in self.jumps.iter().enumerate() {
                    let from = Some((i - di, j - dj)).filter(|&it| self.grid.penalty(it).is_some());
                    for (state, source) in from.into_iter().flat_map(on) {
                        self.pace.spend(1)?;
                        if source.weight == before
                            && source.held.has(jump)
                            && self.unlocked(cell, &source.held) == arrival.held
                        {
                            let ways: &mut i128 = ways.entry(state).or_default();
                            *ways = ways.saturating_add(count);
                        }
                    }
                }
            }
            let relation = if ways.is_empty() { Quantity::exactly } else { Quantity::at_least };
            trial.establish(relation(Lightest::Paths, paths));
        }
        Ok(())
    }

    /// What is held on a cell, by a path that came with `held`.
    fn unlocked(&self, cell: Cell, held: &Held) -> Held {
        match self.unlocks.get(&cell) {
            Some(jumps) if !jumps.iter().all(|&jump| held.has(jump)) => held.with(jumps),
            _ => held.clone(),
        }
    }

    /// The least weight at the goal so far.
    fn lightest(&self) -> Option<i128> {
        self.arrivals[self.place(self.grid.goal())].iter().map(|arrival| arrival.weight).min()
    }
}

/// The place of each of `some` among `all`, which are in order.
fn numbers(some: &[Jump], all: &[Jump]) -> Vec<usize> {
    some.iter().filter_map(|jump| all.binary_search(jump).ok()).collect()
}
