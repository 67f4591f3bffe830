//! Lower bounds on the weight from a state to the goal.
//!
//! A few *tracked* jumps follow the rules: there is a layer of the table for each subset of them.
//! Any other jump is allowed wherever some path could hold it.

use std::ops::Add;

use crate::rockse::held::{DEFAULTS, Held, JumpSets};
use crate::rockse::rules::{BYTES_PER_STEP, HOLE};
use crate::rockse::{Grid, Path};
use crate::{Budget, Pace, Stop};

/// The most jumps that a bound tracks.
pub(super) const MAX_TRACKED: usize = 12;

/// The integers of a table. Narrow ones double the cells that a vector instruction covers.
pub(super) trait Weight: Copy + Ord + Default + Add<Output = Self> + Into<i64> {
    /// Stands for a hole or a dead end. Two of them add up without overflow.
    const INFINITY: Self;
    /// Real weights are below this in size, and infinity plus a real weight is above it.
    const LIMIT: Self;
    fn narrow(weight: i64) -> Self;
}

impl Weight for i32 {
    const INFINITY: Self = Self::MAX / 2;
    const LIMIT: Self = Self::MAX / 4;
    fn narrow(weight: i64) -> Self {
        weight as Self
    }
}

impl Weight for i64 {
    const INFINITY: Self = Self::MAX / 2;
    const LIMIT: Self = Self::MAX / 4;
    fn narrow(weight: i64) -> Self {
        weight
    }
}

/// With no more jumps along a row than this, even the longest row is swept in good time.
const FEW_SIDEWAYS: usize = 4;

/// Stands for "nowhere on this row" among columns.
const NOWHERE: u32 = u32::MAX;

/// A grid, and where on it each jump could be held.
pub(super) struct Relaxation<'a, W> {
    pub(super) grid: &'a Grid,
    penalties: Vec<W>,
    /// By row and then jump, a column left of which no path holds the jump.
    leftmost: Vec<u32>,
    jumps: usize,
}

impl<'a, W: Weight> Relaxation<'a, W> {
    pub(super) fn new(grid: &'a Grid, sets: &JumpSets, budget: &Budget) -> Result<Self, Stop> {
        let (rows, jumps) = (grid.rows(), sets.jumps.len());
        budget.fits(2 * grid.penalties.len() * size_of::<W>() + 4 * rows * jumps)?;
        let mut leftmost = vec![NOWHERE; rows * jumps];
        for (index, unlocked) in &sets.bonus {
            let (i, j) = grid.cell(*index);
            for &bit in unlocked {
                let column = &mut leftmost[i as usize * jumps + bit];
                *column = (*column).min(j as u32);
            }
        }
        let pace = leisurely(budget);
        for i in 0..rows {
            pace.spend(4 * SCALAR * jumps)?;
            let (row, below) = leftmost[i * jumps..].split_at_mut(jumps);
            (0..jumps).filter(|&bit| sets.has(DEFAULTS, bit)).for_each(|bit| row[bit] = 0);
            for (&(di, dj), &from) in sets.jumps.iter().zip(&*row) {
                if di == 0 || i + di as usize >= rows || from == NOWHERE {
                    continue;
                }
                pace.spend(2 * jumps)?;
                for (there, &here) in below[(di as usize - 1) * jumps..].iter_mut().zip(&*row) {
                    if here != NOWHERE {
                        *there = (*there).min((i64::from(here.max(from)) + dj).max(0) as u32);
                    }
                }
            }
        }
        let narrow = |&penalty| if penalty == HOLE { W::INFINITY } else { W::narrow(penalty) };
        Ok(Self { grid, penalties: grid.penalties.iter().map(narrow).collect(), leftmost, jumps })
    }

    pub(super) fn bytes(&self) -> usize {
        self.layer_bytes() + size_of_val(&self.leftmost[..])
    }

    pub(super) fn layer_bytes(&self) -> usize {
        self.penalties.len() * size_of::<W>()
    }

    fn leftmost(&self, row: usize, bit: usize) -> usize {
        self.leftmost[row * self.jumps + bit] as usize
    }

    /// Fills `layer` with the least weight from each cell to the goal, the cell's own included.
    ///
    /// Jump `bit` is used only if `allowed(bit)`. `exits` are cells whose weight is given, ascending.
    fn sweep(
        &self,
        sets: &JumpSets,
        allowed: impl Fn(usize) -> bool,
        mut exits: Vec<(usize, W)>,
        layer: &mut [W],
        pace: &Pace,
    ) -> Result<(), Stop> {
        let (rows, columns) = (self.grid.rows(), self.grid.columns());
        let mut sideways = Vec::new();
        for i in (0..rows).rev() {
            pace.spend(SCALAR * (columns + 4 * self.jumps))?;
            let (row, below) = layer[i * columns..].split_at_mut(columns);
            row.fill(W::INFINITY);
            if i == rows - 1 {
                row[columns - 1] = W::default();
            }
            sideways.clear();
            let mut step_from = usize::MAX;
            for (bit, &(di, dj)) in sets.jumps.iter().enumerate().filter(|&(bit, _)| allowed(bit)) {
                let first = self.leftmost(i, bit).max((-dj).max(0) as usize);
                let end = columns - dj.max(0) as usize;
                match (di as usize, dj) {
                    _ if first >= end || i + di as usize >= rows => {}
                    (0, 1) => step_from = first,
                    (0, _) => sideways.push((dj as usize, first)),
                    (di, _) => {
                        pace.spend(end - first)?;
                        let landings =
                            &below[((di - 1) * columns + first).wrapping_add_signed(dj as isize)..];
                        for (least, &weight) in row[first..end].iter_mut().zip(landings) {
                            *least = (*least).min(weight);
                        }
                    }
                }
            }
            // Jumps along the row need the cells to their right, so these go one cell at a time.
            let penalties = &self.penalties[i * columns..][..columns];
            let (mut end, mut right) = (columns, W::INFINITY);
            loop {
                let exit = exits.pop_if(|(index, _)| *index >= i * columns);
                let first = exit.map_or(0, |(index, _)| index - i * columns + 1);
                for j in (first..end).rev() {
                    let mut least = row[j];
                    if sideways.len() > FEW_SIDEWAYS {
                        pace.spend(SCALAR * sideways.len())?;
                    }
                    for &(dj, from) in &sideways {
                        if let Some(&weight) = row.get(j + dj).filter(|_| j >= from) {
                            least = least.min(weight);
                        }
                    }
                    if j >= step_from {
                        least = least.min(right);
                    }
                    right = (least + penalties[j]).min(W::INFINITY);
                    row[j] = right;
                }
                let Some((_, weight)) = exit else { break };
                (end, right) = (first - 1, weight);
                row[end] = weight;
            }
        }
        Ok(())
    }

    /// The allowed jump from a cell that `layer` rates best, held ones first: its bit and landing.
    fn lightest_jump(
        &self,
        sets: &JumpSets,
        layer: &[W],
        index: usize,
        allowed: impl Fn(usize) -> bool,
        is_held: impl Fn(usize) -> bool,
    ) -> Option<(usize, usize)> {
        let (i, j) = self.grid.cell(index);
        (0..self.jumps)
            .filter(|&bit| allowed(bit) && self.leftmost(i as usize, bit) <= j as usize)
            .filter_map(|bit| Some((bit, self.grid.landing((i, j), sets.jumps[bit])?)))
            .min_by_key(|&(bit, landing)| (layer[landing], !is_held(bit)))
    }

    /// The work of choosing one step of a path.
    fn step_work(&self) -> usize {
        4 * SCALAR * (self.jumps + 4)
    }

    /// The lightest path that needs no bonus: something to show when the budget is gone.
    pub(super) fn path_by_default_jumps(&self, sets: &JumpSets, budget: &Budget) -> Option<Path> {
        let is_default = |bit| sets.has(DEFAULTS, bit);
        let mut layer = vec![W::default(); self.penalties.len()];
        let pace = leisurely(budget);
        self.sweep(sets, is_default, Vec::new(), &mut layer, &pace).ok()?;
        if layer[0] >= W::LIMIT {
            return None;
        }
        let (mut path, mut index) = (vec![0], 0);
        while index != layer.len() - 1 {
            let bytes = || self.layer_bytes() + path.len() * BYTES_PER_STEP;
            pace.spend_holding(self.step_work(), bytes).ok()?;
            (_, index) = self.lightest_jump(sets, &layer, index, is_default, is_default)?;
            path.push(index);
        }
        Some(self.grid.path(&path))
    }
}

/// Looks at the budget every few hundredths of a second, where a unit of work is one lane of a vector.
/// The first bound of an ordinary grid is therefore always finished, and even the shortest timeout
/// gets a lower bound and a path.
fn leisurely(budget: &Budget) -> Pace<'_> {
    Pace::every(1 << 27, budget)
}

/// The units of work in a step that is not vectorised.
const SCALAR: usize = 8;

/// For each subset of the tracked jumps, a lower bound at every cell.
#[derive(Default)]
pub(super) struct Bound<W> {
    tracked: Vec<usize>,
    layers: Vec<Vec<W>>,
}

impl<W: Weight> Bound<W> {
    /// Tracks the jumps with these bits, which extend those tracked so far.
    pub(super) fn compute(
        &mut self,
        relaxation: &Relaxation<W>,
        sets: &JumpSets,
        tracked: &[usize],
        budget: &Budget,
    ) -> Result<(), Stop> {
        self.tracked = tracked.to_vec();
        self.layers.resize_with(1 << tracked.len(), Vec::new);
        let pace = leisurely(budget);
        for subset in (0..self.layers.len()).rev() {
            let mut layer = std::mem::take(&mut self.layers[subset]);
            if layer.is_empty() {
                layer = vec![W::default(); relaxation.penalties.len()];
            }
            pace.spend(SCALAR * sets.bonus.len() * tracked.len())?;
            let exits = sets.bonus.iter().filter_map(|(index, unlocked)| {
                let larger = subset | self.subset(|bit| unlocked.contains(&bit));
                (larger != subset).then(|| (*index, self.layers[larger][*index]))
            });
            let allowed = |bit| self.allows(subset, bit);
            relaxation.sweep(sets, allowed, exits.collect(), &mut layer, &pace)?;
            self.layers[subset] = layer;
        }
        Ok(())
    }

    fn subset(&self, has: impl Fn(usize) -> bool) -> usize {
        self.tracked.iter().enumerate().map(|(k, &bit)| usize::from(has(bit)) << k).sum()
    }

    fn allows(&self, subset: usize, bit: usize) -> bool {
        self.tracked.iter().position(|&tracked| tracked == bit).is_none_or(|k| subset >> k & 1 == 1)
    }

    /// The bound at each cell for a path that arrives there holding `held`.
    pub(super) fn layer(&self, sets: &JumpSets, held: Held) -> &[W] {
        &self.layers[self.subset(|bit| sets.has(held, bit))]
    }

    pub(super) fn bytes(&self) -> usize {
        self.layers.iter().map(|layer| size_of_val(&layer[..])).sum()
    }

    /// The path that attains the bound at the start, and the jumps it uses without holding them,
    /// the most used first. `None` if even the relaxed rules allow no path.
    pub(super) fn best_path(
        &self,
        relaxation: &Relaxation<W>,
        sets: &mut JumpSets,
        budget: &Budget,
    ) -> Result<Option<(Path, Vec<usize>)>, Stop> {
        if self.layers[0][0] >= W::LIMIT {
            return Ok(None);
        }
        let pace = leisurely(budget);
        let mut uses = vec![0usize; sets.jumps.len()];
        let (mut path, mut index, mut held) = (vec![0], 0, DEFAULTS);
        while index != relaxation.penalties.len() - 1 {
            let bytes = || self.bytes() + sets.bytes() + path.len() * BYTES_PER_STEP;
            pace.spend_holding(relaxation.step_work(), bytes)?;
            held = sets.after(held, index);
            let is_held = |bit| sets.has(held, bit);
            let subset = self.subset(is_held);
            let allowed = |bit| self.allows(subset, bit);
            let jump =
                relaxation.lightest_jump(sets, &self.layers[subset], index, allowed, is_held);
            let Some((bit, landing)) = jump else { return Ok(None) };
            index = landing;
            uses[bit] += usize::from(!is_held(bit));
            path.push(index);
        }
        let mut cheats: Vec<usize> = (0..uses.len()).filter(|&bit| uses[bit] > 0).collect();
        cheats.sort_by_key(|&bit| std::cmp::Reverse(uses[bit]));
        Ok(Some((relaxation.grid.path(&path), cheats)))
    }
}
