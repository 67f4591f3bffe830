//! The least weight by Bellman and Ford's method, with none of the solvers' code and no bound.
//!
//! Each cell keeps the ways to arrive there that no other beats, by weighing no more and holding at
//! least the same jumps. The cells are swept in reading order until none of them changes, which
//! takes one sweep under condition (*).

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use puzzledb_engine::rockse::{Cell, Grid, Jump};
use puzzledb_engine::{Budget, Pace, Stop};

use crate::game::{Quantity, Relation, Trial};

/// The weight of the lightest path to the goal.
#[derive(Clone, Copy, PartialEq)]
pub struct LeastWeight;

/// The least weight of a grid that has no path.
pub(super) const NO_PATH: i128 = i128::MAX;

impl Quantity for LeastWeight {
    fn describe(&self, relation: Relation, value: i128) -> String {
        match value {
            NO_PATH => "no path reaches the goal".to_owned(),
            _ => format!("the lightest path weighs {relation} {value}"),
        }
    }
}

pub(super) fn prove(
    grid: &Grid,
    trial: &mut Trial<LeastWeight>,
    budget: &Budget,
) -> Result<(), Stop> {
    let mut search = Search::new(grid, budget)?;
    search.arrive((0, 0), 0, &search.defaults())?;
    let mut last = (0, 0);
    while let Some(&cell) = search.changed.range(last..).next().or(search.changed.first()) {
        // A cycle of negative weight never settles, but it soon refutes any claim.
        if cell < last
            && let Some(weight) = search.lightest()
        {
            trial.establish(LeastWeight.at_most(weight));
            if trial.is_decided() {
                return Ok(());
            }
        }
        search.leave(cell)?;
        last = cell;
    }
    trial.establish(LeastWeight.exactly(search.lightest().unwrap_or(NO_PATH)));
    Ok(())
}

/// A set of jumps, with a bit for each of [`Search::jumps`].
#[derive(Clone)]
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
    fn beats(&self, other: &Self) -> bool {
        self.weight <= other.weight && self.held.includes(&other.held)
    }
}

struct Search<'a> {
    pub grid: &'a Grid,
    /// Every jump of the grid, in order.
    jumps: Vec<Jump>,
    is_forward: bool,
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
    fn new(grid: &'a Grid, budget: &'a Budget) -> Result<Self, Stop> {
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
        let held = match self.unlocks.get(&cell) {
            Some(jumps) if !jumps.iter().all(|&jump| held.has(jump)) => {
                self.bytes += 32 + size_of_val(&*held.0);
                held.with(jumps)
            }
            _ => held.clone(),
        };
        let new = Arrival { weight: weight_before + i128::from(penalty), held, has_left: false };
        let place = self.place(cell);
        let known = &mut self.arrivals[place];
        self.pace.spend((known.len() + 1) * new.held.0.len())?;
        if !known.iter().any(|old| old.beats(&new)) {
            let room = known.capacity();
            known.retain(|old| !new.beats(old));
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
        if self.is_forward && cell != self.grid.goal() {
            // No path comes back.
            self.bytes -= arrivals.capacity() * size_of::<Arrival>();
        } else {
            self.arrivals[place] = arrivals;
        }
        Ok(())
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
