//! Sets of values and sets of cells, as bits.

use std::ops::{BitAnd, BitOr, Not};

/// The values that a variable may take. For a cell, the lowest bit stands for the digit 1.
pub type Set = u32;

/// The places of the bits of `set`, lowest first.
#[inline]
pub fn members(mut set: Set) -> impl Iterator<Item = u32> + Clone {
    std::iter::from_fn(move || {
        let place = (set != 0).then(|| set.trailing_zeros())?;
        set &= set - 1;
        Some(place)
    })
}

/// The lowest bit of `set`, if it has one.
#[inline]
pub fn least(set: Set) -> Set {
    set & set.wrapping_neg()
}

/// The highest bit of `set`, which must have one.
#[inline]
pub fn greatest(set: Set) -> Set {
    1 << (set | 1).ilog2()
}

/// Whether `set` has several values.
#[inline]
pub fn is_open(set: Set) -> bool {
    set & set.wrapping_sub(1) != 0
}

/// The values that exceed some value of `set`.
#[inline]
pub fn above_least(set: Set) -> Set {
    set ^ set.wrapping_neg()
}

/// The values that some value of `set` exceeds.
#[inline]
pub fn below_greatest(set: Set) -> Set {
    greatest(set) - 1
}

/// The digits that the cells of a house may hold between them, and of those the *lone* ones, which
/// have just one place, in a cell that has other candidates too.
#[inline]
pub fn present_and_lone(house: &[u16], sets: &[Set]) -> (Set, Set) {
    let (mut present, mut others) = (0, 0);
    for set in house.iter().map(|&cell| sets[usize::from(cell)]) {
        others |= set & if is_open(set) { present } else { set };
        present |= set;
    }
    (present, present & !others)
}

/// The sets of `count` of these `digits` that add to `total`. It stops once it has `limit`.
pub fn combinations(digits: Set, count: usize, total: i32, limit: usize) -> Vec<Set> {
    fn extend(chosen: Set, digits: Set, count: i32, total: i32, limit: usize, all: &mut Vec<Set>) {
        if count == 0 {
            return all.extend((total == 0).then_some(chosen));
        }
        if count == 1 {
            let last = if (1..=16).contains(&total) { digits & 1 << (total - 1) } else { 0 };
            return all.extend((last != 0).then_some(chosen | last));
        }
        // Choose the greatest digit first, while it and those just below it could reach the total.
        let mut rest = digits;
        while rest != 0 && all.len() < limit {
            let (bit, digit) = (greatest(rest), rest.ilog2() as i32 + 1);
            let steps = count * (count - 1) / 2;
            if digit < count || count * digit - steps < total {
                break;
            }
            rest ^= bit;
            if digit + steps <= total {
                extend(chosen | bit, rest, count - 1, total - digit, limit, all);
            }
        }
    }
    let mut all = Vec::with_capacity(16);
    extend(0, digits, count as i32, total, limit, &mut all);
    all
}

/// Shares `digits` between two parts of a house, so that the first gets one of the `choices`.
///
/// The house's cells have these `sets`, and each of the `parts` has a bit for each of its places.
/// A choice stands if each part has a place for each of its digits and a digit for each of its
/// places. This adds what they allow to `kept`, and says whether any stood.
pub fn share_out(
    sets: &[Set; 16],
    parts: [u32; 2],
    digits: Set,
    choices: &[Set],
    kept: &mut [Set; 16],
) -> bool {
    let places = |part: u32| members(part).map(|at| at as usize % 16);
    if choices.is_empty() {
        return false;
    }
    let unions = parts.map(|part| places(part).fold(0, |union, at| union | sets[at]));
    let (mut allowed, mut stands) = ([0; 2], false);
    for shares in choices.iter().map(|&choice| [choice, digits & !choice]) {
        let fills = |side: usize| places(parts[side]).all(|at| sets[at] & shares[side] != 0);
        if shares[0] & !unions[0] | shares[1] & !unions[1] == 0 && fills(0) && fills(1) {
            (allowed, stands) = ([allowed[0] | shares[0], allowed[1] | shares[1]], true);
        }
    }
    for (part, allowed) in parts.into_iter().zip(allowed) {
        places(part).for_each(|at| kept[at] |= allowed);
    }
    stands
}

/// The union of a word for each member of a set of up to 16 values, in three reads.
#[derive(Clone)]
pub struct Unions {
    low: [Set; 32],
    middle: [Set; 32],
    high: [Set; 64],
}

impl Unions {
    /// `words` has the word of each value.
    pub fn new(words: &[Set]) -> Self {
        let mut unions = Self { low: [0; 32], middle: [0; 32], high: [0; 64] };
        let tables = [(&mut unions.low[..], 0), (&mut unions.middle, 5), (&mut unions.high, 10)];
        for (table, first) in tables {
            for (place, word) in
                words.iter().skip(first).take(table.len().ilog2() as usize).enumerate()
            {
                let (without, with) = table.split_at_mut(1 << place);
                with.iter_mut().zip(without).for_each(|(with, without)| *with = *without | word);
            }
        }
        unions
    }

    /// `set` must have no value that was given no word.
    #[inline]
    pub fn of(&self, set: Set) -> Set {
        let set = set as usize;
        self.low[set & 31] | self.middle[set >> 5 & 31] | self.high[set >> 10 & 63]
    }
}

/// A set of cells, by their places in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellSet([u64; 4]);

impl CellSet {
    pub fn of(cells: &[u16]) -> Self {
        let mut set = Self::default();
        cells.iter().for_each(|&cell| set.insert(cell));
        set
    }

    /// The cells whose sets pass `test`.
    #[inline]
    pub fn matching(sets: &[Set], test: impl Fn(Set) -> bool) -> Self {
        let mut cells = Self::default();
        for (word, sets) in cells.0.iter_mut().zip(sets.chunks(64)) {
            *word = sets.iter().rfold(0, |word, &set| word << 1 | u64::from(test(set)));
        }
        cells
    }

    pub fn insert(&mut self, cell: u16) {
        self.0[usize::from(cell) / 64 % 4] |= 1 << (cell % 64);
    }

    /// Inserts `cell` if `is_in`, without a branch.
    #[inline]
    pub fn insert_if(&mut self, cell: u16, is_in: bool) {
        self.0[usize::from(cell) / 64 % 4] |= u64::from(is_in) << (cell % 64);
    }

    pub fn remove(&mut self, cell: u16) {
        self.0[usize::from(cell) / 64 % 4] &= !(1 << (cell % 64));
    }

    pub fn contains(&self, cell: u16) -> bool {
        self.0.get(usize::from(cell) / 64).is_some_and(|word| word >> (cell % 64) & 1 == 1)
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn for_each(self, mut visit: impl FnMut(u16)) {
        for (first, mut word) in (0..).step_by(64).zip(self.0) {
            while word != 0 {
                visit(first + word.trailing_zeros() as u16);
                word &= word - 1;
            }
        }
    }

    pub fn to_vec(self) -> Vec<u16> {
        let mut cells = Vec::with_capacity(16);
        self.for_each(|cell| cells.push(cell));
        cells
    }
}

impl BitAnd for CellSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] & other.0[at]))
    }
}

impl BitOr for CellSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] | other.0[at]))
    }
}

impl Not for CellSet {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}
