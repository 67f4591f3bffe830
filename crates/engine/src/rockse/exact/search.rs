//! One forward pass over the states that could lie on a path no heavier than a threshold.
//!
//! Cells are taken in reading order. Each keeps only states that no other dominates, by holding at
//! least the same jumps at no more weight.

use super::bound::{Bound, Weight};
use crate::rockse::held::{DEFAULTS, Held, JumpSets};
use crate::rockse::{Grid, Path};
use crate::{Budget, Stop};

pub(super) struct Limits {
    /// States whose weight plus bound exceeds this are pruned.
    pub(super) threshold: i64,
    /// Keep only about this many states on a row. The pass then proves nothing.
    pub(super) width: Option<usize>,
    /// Give up after this many states.
    pub(super) states: usize,
}

pub(super) enum Pass {
    /// The lightest path that the limits let through.
    Found(Path),
    /// No path, and the least weight plus bound that the threshold turned away.
    Nothing {
        least_pruned: Option<i64>,
    },
    TooLarge,
}

/// A way to arrive at a cell.
#[derive(Clone, Copy)]
struct Arrival<W> {
    /// The weight before this cell's penalty.
    weight: W,
    held: Held,
    /// The state it came from, in the [`Trail`].
    from: u32,
}

/// Every state left so far: its cell, and the state it came from.
#[derive(Default)]
pub(super) struct Trail(Vec<(u32, u32)>);

impl Trail {
    /// What the start came from.
    pub(super) const START: u32 = u32::MAX;

    pub(super) fn push(&mut self, cell: usize, from: u32) -> u32 {
        self.0.push((cell as u32, from));
        self.0.len() as u32 - 1
    }

    /// The memory in use; all there is, once state numbers are about to run out.
    pub(super) fn bytes(&self) -> usize {
        if self.0.len() > (u32::MAX / 2) as usize { usize::MAX / 2 } else { 8 * self.0.capacity() }
    }

    pub(super) fn path(&self, grid: &Grid, last: u32) -> Path {
        let states = std::iter::successors(self.0.get(last as usize), |s| self.0.get(s.1 as usize));
        let mut cells: Vec<usize> = states.map(|&(cell, _)| cell as usize).collect();
        cells.reverse();
        grid.path(&cells)
    }
}

pub(super) struct Search<'a, W> {
    grid: &'a Grid,
    sets: &'a mut JumpSets,
    bound: &'a Bound<W>,
    budget: &'a Budget,
    /// The arrivals at the cells ahead, by cell index modulo the length, a power of two.
    ahead: Vec<Vec<Arrival<W>>>,
    /// The arrivals that `ahead` has allocated room for.
    room: usize,
    /// For each row, the columns that have arrivals.
    spans: Vec<(usize, usize)>,
    /// The bound's layer for each set of jumps met so far.
    layers: Vec<&'a [W]>,
    trail: Trail,
    least_pruned: W,
    /// The jumps tried and arrivals compared since the last look at the budget.
    work: usize,
}

impl<'a, W: Weight> Search<'a, W> {
    pub(super) fn new(
        grid: &'a Grid,
        sets: &'a mut JumpSets,
        bound: &'a Bound<W>,
        budget: &'a Budget,
    ) -> Self {
        let (ahead, spans, layers, trail) = Default::default();
        let least_pruned = W::INFINITY;
        Self {
            grid,
            sets,
            bound,
            budget,
            ahead,
            room: 0,
            spans,
            layers,
            trail,
            least_pruned,
            work: 0,
        }
    }

    /// How many states the last pass went through.
    pub(super) fn states(&self) -> usize {
        self.trail.0.len()
    }

    pub(super) fn run(&mut self, limits: Limits) -> Result<Pass, Stop> {
        let (rows, columns) = (self.grid.rows(), self.grid.columns());
        let depth = self.sets.jumps.last().map_or(0, |&(di, _)| di as usize);
        let window = ((depth + 1) * columns).next_power_of_two();
        self.check(window)?;
        self.ahead.resize_with(window, Vec::new);
        self.ahead.iter_mut().for_each(Vec::clear);
        self.spans = vec![(columns, 0); rows];
        self.trail.0.clear();
        self.least_pruned = W::INFINITY;
        self.arrive((0, 0), Arrival { weight: W::default(), held: DEFAULTS, from: Trail::START });
        self.learn_layers(DEFAULTS);

        let (mut next_check, mut arrivals) = (0, Vec::new());
        for i in 0..rows {
            let mut threshold = W::narrow(limits.threshold);
            let mut row_limit = usize::MAX;
            if let Some(width) = limits.width {
                threshold = threshold.min(self.beam_threshold(i, width));
                row_limit = self.states() + width * columns;
            }
            let mut j = self.spans[i].0;
            while j < self.spans[i].1 {
                let index = i * columns + j;
                arrivals.clear();
                arrivals.append(&mut self.ahead[index & (window - 1)]);
                if index == rows * columns - 1
                    && let Some(best) = arrivals.iter().min_by_key(|arrival| arrival.weight)
                {
                    let last = self.trail.push(index, best.from);
                    return Ok(Pass::Found(self.trail.path(self.grid, last)));
                }
                if !arrivals.is_empty() && self.states() < row_limit {
                    self.leave((i, j), &mut arrivals, threshold)?;
                }
                if self.states() >= next_check {
                    if self.states() > limits.states {
                        return Ok(Pass::TooLarge);
                    }
                    self.check(window)?;
                    next_check = self.states() + 1024;
                }
                j += 1;
            }
        }
        let least_pruned = (self.least_pruned < W::LIMIT).then(|| self.least_pruned.into());
        Ok(Pass::Nothing { least_pruned })
    }

    fn check(&self, window: usize) -> Result<(), Stop> {
        let lists = window * size_of::<Vec<()>>() + self.grid.rows() * size_of::<(usize, usize)>();
        let ahead = lists + self.room * size_of::<Arrival<W>>();
        self.budget.fits(self.bound.bytes() + self.sets.bytes() + self.trail.bytes() + ahead)?;
        self.budget.check()
    }

    /// Looks at the budget within a cell, for grids on which one state is much work.
    #[inline]
    fn spend(&mut self, work: usize) -> Result<(), Stop> {
        self.work += work;
        if self.work < 1 << 18 {
            return Ok(());
        }
        self.work = 0;
        self.check(self.ahead.len())
    }

    fn learn_layers(&mut self, up_to: Held) {
        while self.layers.len() <= up_to as usize {
            self.layers.push(self.bound.layer(self.sets, self.layers.len() as Held));
        }
    }

    /// The threshold that lets the `width` most promising arrivals on a row through, with room
    /// for the best of them to lose a little on the way to the next.
    fn beam_threshold(&self, row: usize, width: usize) -> W {
        let (first, end) = self.spans[row];
        let mut estimates = Vec::new();
        for index in (first..end).map(|j| row * self.grid.columns() + j) {
            let arrivals = self.ahead[index & (self.ahead.len() - 1)].iter();
            estimates.extend(arrivals.map(|a| a.weight + self.layers[a.held as usize][index]));
        }
        if estimates.len() > width { *estimates.select_nth_unstable(width).1 } else { W::LIMIT }
    }

    /// Plays every jump of every arrival at a cell.
    fn leave(
        &mut self,
        (i, j): (usize, usize),
        arrivals: &mut [Arrival<W>],
        threshold: W,
    ) -> Result<(), Stop> {
        let index = i * self.grid.columns() + j;
        let penalty = W::narrow(self.grid.penalties[index]);
        if !self.sets.unlocked_at(index).is_empty() {
            for arrival in arrivals.iter_mut() {
                arrival.held = self.sets.after(arrival.held, index);
                self.learn_layers(arrival.held);
                self.spend(self.sets.jumps.len())?;
            }
        }
        for &Arrival { weight, held, from } in arrivals.iter() {
            let layer = self.layers[held as usize];
            if weight + layer[index] > threshold {
                self.least_pruned = self.least_pruned.min(weight + layer[index]);
                continue;
            }
            let next =
                Arrival { weight: weight + penalty, held, from: self.trail.push(index, from) };
            for choice in 0..self.sets.members(held).len() {
                let (di, dj) = self.sets.members(held)[choice];
                let to = (i as i64 + di, j as i64 + dj);
                let Some(landing) = self.grid.index(to) else { continue };
                let estimate = next.weight + layer[landing];
                if estimate > threshold {
                    self.least_pruned = self.least_pruned.min(estimate);
                } else {
                    self.arrive((to.0 as usize, to.1 as usize), next);
                }
            }
            self.spend(self.sets.members(held).len())?;
        }
        Ok(())
    }

    /// Records an arrival unless one dominates it, and drops those that it dominates.
    #[inline]
    fn arrive(&mut self, (i, j): (usize, usize), new: Arrival<W>) {
        let slot = (i * self.grid.columns() + j) & (self.ahead.len() - 1);
        let (arrivals, sets) = (&mut self.ahead[slot], &*self.sets);
        self.work += arrivals.len();
        let dominates =
            |a: &Arrival<W>, b: &Arrival<W>| a.weight <= b.weight && sets.includes(a.held, b.held);
        if arrivals.iter().any(|old| dominates(old, &new)) {
            return;
        }
        arrivals.retain(|old| !dominates(&new, old));
        self.room -= arrivals.capacity();
        arrivals.push(new);
        self.room += arrivals.capacity();
        let span = &mut self.spans[i];
        *span = (span.0.min(j), span.1.max(j + 1));
    }
}
