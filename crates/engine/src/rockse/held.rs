//! The sets of jumps that a path can hold, numbered as they are met.
//!
//! Searches carry a set's number, so there is no limit on distinct jumps.

use rustc_hash::FxHashMap;

use super::{Grid, Jump};

/// The number of a set of jumps.
pub(super) type Held = u32;

/// The default jumps alone.
pub(super) const DEFAULTS: Held = 0;

pub(super) struct JumpSets {
    /// The distinct jumps short enough to stay inside the grid, ascending. Bit `k` of a set is
    /// `jumps[k]`.
    pub(super) jumps: Vec<Jump>,
    /// The bonus cells that add to the defaults, ascending: the cell's index, and its jumps' bits.
    pub(super) bonus: Vec<(usize, Vec<usize>)>,
    words: usize,
    bits: Vec<u64>,
    members: Vec<Vec<Jump>>,
    numbers: FxHashMap<Vec<u64>, Held>,
    bytes: usize,
}

impl JumpSets {
    pub(super) fn new(grid: &Grid) -> Self {
        let fits = |&(di, dj): &Jump| {
            di.unsigned_abs() < grid.rows() as u64 && dj.unsigned_abs() < grid.columns() as u64
        };
        let mut jumps: Vec<Jump> = grid.all_jumps().filter(fits).collect();
        jumps.sort_unstable();
        jumps.dedup();
        let bits_of = |list: &[Jump]| -> Vec<usize> {
            list.iter().filter_map(|jump| jumps.binary_search(jump).ok()).collect()
        };
        let mut defaults = bits_of(grid.jumps());
        defaults.sort_unstable();
        let bonus = grid.bonus().iter().filter_map(|(&cell, unlocked)| {
            let mut added = bits_of(unlocked);
            added.retain(|bit| defaults.binary_search(bit).is_err());
            (!added.is_empty()).then_some((grid.index(cell)?, added))
        });
        let (bonus, words): (Vec<_>, _) = (bonus.collect(), jumps.len() / 64 + 1);
        let bytes = size_of_val(&jumps[..]) + 64 * bonus.len();
        let (bits, members, numbers) = Default::default();
        let mut sets = Self { jumps, bonus, words, bits, members, numbers, bytes };
        sets.number(vec![0; words], defaults);
        sets
    }

    /// The number of `set` with the bits `added`.
    fn number(&mut self, mut set: Vec<u64>, added: impl IntoIterator<Item = usize>) -> Held {
        for bit in added {
            set[bit / 64] |= 1 << (bit % 64);
        }
        if let Some(&held) = self.numbers.get(&set) {
            return held;
        }
        let held = self.members.len() as Held;
        self.bits.extend(&set);
        let bits = (0..self.jumps.len()).filter(|&bit| self.has(held, bit));
        let members: Vec<Jump> = bits.map(|bit| self.jumps[bit]).collect();
        self.bytes += 128 + 24 * self.words + size_of::<Jump>() * members.capacity();
        self.members.push(members);
        self.numbers.insert(set, held);
        held
    }

    fn set(&self, held: Held) -> &[u64] {
        &self.bits[held as usize * self.words..][..self.words]
    }

    /// The bits that the cell at `index` unlocks.
    pub(super) fn unlocked_at(&self, index: usize) -> &[usize] {
        let found = self.bonus.binary_search_by_key(&index, |(cell, _)| *cell);
        found.map_or(&[], |at| &self.bonus[at].1)
    }

    /// What a path holds once it has landed on the cell at `index`.
    pub(super) fn after(&mut self, held: Held, index: usize) -> Held {
        let unlocked = self.unlocked_at(index);
        if unlocked.iter().all(|&bit| self.has(held, bit)) {
            return held;
        }
        self.number(self.set(held).to_vec(), unlocked.to_vec())
    }

    pub(super) fn union(&mut self, a: Held, b: Held) -> Held {
        if self.includes(a, b) {
            return a;
        }
        self.number(self.set(a).iter().zip(self.set(b)).map(|(a, b)| a | b).collect(), [])
    }

    pub(super) fn has(&self, held: Held, bit: usize) -> bool {
        self.set(held)[bit / 64] >> (bit % 64) & 1 == 1
    }

    /// Whether `larger` has every jump of `smaller`.
    #[inline]
    pub(super) fn includes(&self, larger: Held, smaller: Held) -> bool {
        if self.words == 1 {
            return self.bits[smaller as usize] & !self.bits[larger as usize] == 0;
        }
        self.set(larger).iter().zip(self.set(smaller)).all(|(large, small)| small & !large == 0)
    }

    /// The jumps of a set, ascending.
    pub(super) fn members(&self, held: Held) -> &[Jump] {
        &self.members[held as usize]
    }

    /// The memory in use, roughly.
    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }
}
