//! Buckets of tiles, and the classes of boards that they make.

use std::cmp::{Ordering, Reverse};

use super::Goal;
use crate::Turn;
use crate::boggle::Stock;

pub(super) const MAX_CELLS: usize = 16;

/// A board of more cells than this has a third bucket, but for its corners: so many common consonants.
const COARSE_CELLS: usize = 12;
const COMMON: usize = 6;

/// A set of boards. Cells go by their levels.
#[derive(Clone)]
pub(super) struct Class {
    /// The tiles that each level can have.
    pub domains: Vec<Vec<usize>>,
    /// The levels that touch each level, as bits.
    pub neighbours: Vec<u32>,
    /// The level of each cell of the board, row after row.
    pub level_of: Vec<usize>,
    /// For each turn that maps the class onto itself, or the one that it was cut from, where it takes each level.
    symmetries: Vec<Vec<usize>>,
}

/// The most tiles of a domain that the search can hold.
const MAX_DOMAIN: usize = 31;

/// Where the keys of a class have their digits: the first level's in the highest bits.
pub(super) struct Layout {
    pub cells: usize,
    /// The lowest bit of each level's digit, and all its bits.
    pub shifts: [u32; MAX_CELLS],
    pub masks: [u64; MAX_CELLS],
    /// The level of each bit, from the highest.
    levels: [u8; 65],
}

impl Layout {
    /// The first level that has any of these bits, or else `cells`.
    #[inline(always)]
    pub fn first_level(&self, bits: u64) -> usize {
        self.levels[bits.leading_zeros() as usize].into()
    }

    /// How many levels there are up to the last that has any of these bits.
    #[inline(always)]
    pub fn depth(&self, bits: u64) -> u8 {
        u8::from(bits != 0) * (self.levels[63 - bits.trailing_zeros() as usize % 64] + 1)
    }

    #[inline(always)]
    pub fn digit(&self, key: u64, level: usize) -> usize {
        ((key & self.masks[level]) >> self.shifts[level]) as usize
    }

    /// The bits of a level and all later ones.
    #[inline(always)]
    pub fn bits_from(&self, level: usize) -> u64 {
        self.masks[level] | self.masks[level].wrapping_sub(1)
    }
}

impl Class {
    /// `None` if its keys are too long.
    pub fn layout(&self) -> Option<Layout> {
        let (cells, mut shift) = (self.domains.len(), u64::BITS);
        let mut layout = Layout { cells, shifts: [0; _], masks: [0; _], levels: [cells as u8; _] };
        for (level, domain) in self.domains.iter().enumerate() {
            let width = domain.len().ilog2() + 1;
            shift = shift.checked_sub(width).filter(|_| domain.len() <= MAX_DOMAIN)?;
            (layout.shifts[level], layout.masks[level]) = (shift, ((1 << width) - 1) << shift);
            layout.levels[(u64::BITS - shift - width) as usize..][..width as usize]
                .fill(level as u8);
        }
        Some(layout)
    }

    /// Whether every board whose first levels have these tiles has a turn that comes before it.
    pub fn has_earlier_turn(&self, tiles: &[usize]) -> bool {
        self.symmetries.iter().any(|turn| {
            let pairs =
                turn.iter().zip(tiles).map_while(|(&to, own)| Some(tiles.get(to)?.cmp(own)));
            pairs.fold(Ordering::Equal, Ordering::then).is_lt()
        })
    }

    /// Two classes that share its boards, unless it has only one. The earliest level is cut, since
    /// few terms skip it, and only those are listed twice.
    pub fn halves(&self) -> Option<[Self; 2]> {
        let longer = |than| self.domains.iter().position(|domain| domain.len() > than);
        let level = longer(MAX_DOMAIN).or(longer(1))?;
        Some([0, 1].map(|half| {
            let mut class = self.clone();
            class.domains[level] = self.domains[level][half..].iter().step_by(2).copied().collect();
            class
        }))
    }
}

/// Every class of one size. A class's number has a digit for each cell: its bucket.
pub(super) struct Classes {
    pub size: (usize, usize),
    /// Says which boards each number stands for.
    pub name: String,
    /// The buckets of each cell.
    buckets: Vec<Vec<Vec<usize>>>,
    /// The cells that touch each cell.
    neighbours: Vec<Vec<usize>>,
    /// For each turn that moves the board and keeps its size, where it takes each cell.
    turns: Vec<Vec<usize>>,
    /// How often words have each tile beside each other.
    affinities: Vec<Vec<u64>>,
}

impl Classes {
    pub fn new(stock: &Stock, size: (usize, usize), goal: Goal) -> Self {
        let board = stock.board(size, &vec![0; size.0 * size.1]);
        let index = |(row, column)| row * size.1 + column;
        let around = |a: (usize, usize)| {
            let touches = move |b: &(usize, usize)| a.0.abs_diff(b.0).max(a.1.abs_diff(b.1)) == 1;
            Vec::from_iter(board.cells().filter(touches).map(index))
        };
        let neighbours = Vec::from_iter(board.cells().map(around));
        let image = |turn: Turn| {
            board.cells().filter_map(|cell| turn.cell(cell, size)).map(index).collect()
        };
        let turns = Turn::all()
            .into_iter()
            .filter(|&turn| turn != Turn::NONE && turn.size(size) == size)
            .map(image);

        let tiles = ranked(stock, goal);
        let is_fine = |around: &Vec<usize>| neighbours.len() > COARSE_CELLS && around.len() > 3;
        let of_cell = |around| buckets(stock, &tiles, is_fine(around));
        let buckets = Vec::from_iter(neighbours.iter().map(of_cell));
        let mut kinds = buckets.clone();
        kinds.sort();
        kinds.dedup();
        let written = |bucket: &Vec<usize>| stock.board((1, bucket.len()), bucket).to_string();
        let kinds = kinds.iter().map(|kind| Vec::from_iter(kind.iter().map(written)).join(" "));
        let name = format!("{}x{} {}", size.0, size.1, Vec::from_iter(kinds).join(", "));
        Self {
            size,
            name,
            buckets,
            turns: turns.collect(),
            neighbours,
            affinities: affinities(stock),
        }
    }

    pub fn count(&self) -> usize {
        self.buckets.iter().map(Vec::len).product()
    }

    /// The class with this number, unless a turn of it stands for both.
    pub fn get(&self, mut number: usize) -> Option<Class> {
        let mut choices = [0; MAX_CELLS];
        for (choice, buckets) in choices.iter_mut().zip(&self.buckets) {
            (*choice, number) = (number % buckets.len(), number / buckets.len());
        }
        let choices = &choices[..self.buckets.len()];
        let is_less = |turn: &Vec<usize>| turn.iter().map(|&cell| &choices[cell]).lt(choices);
        let domains = self.buckets.iter().zip(choices).map(|(buckets, &it)| buckets[it].clone());
        (!self.turns.iter().any(is_less)).then(|| self.class(domains.collect()))
    }

    /// The class with these domains, row after row.
    ///
    /// The more terms use the first cells, the sooner the bound falls. So cells with more neighbours come
    /// first, and then those whose tiles go best with their neighbours'.
    pub fn class(&self, domains: Vec<Vec<usize>>) -> Class {
        let degree = |&cell: &usize| self.neighbours[cell].len();
        let affinity = |cell: usize| {
            let around = self.neighbours[cell].iter().flat_map(|&other| &domains[other]);
            let pairs =
                around.flat_map(|&other| domains[cell].iter().map(move |&own| (own, other)));
            pairs.map(|(own, other)| self.affinities[own][other]).sum::<u64>()
        };
        let mut order = Vec::from_iter(0..domains.len());
        order.sort_by_cached_key(|&cell| Reverse((degree(&cell), affinity(cell))));
        let mut level_of = vec![0; order.len()];
        order.iter().enumerate().for_each(|(level, &cell)| level_of[cell] = level);
        let around =
            |&cell: &usize| self.neighbours[cell].iter().map(|&it| 1 << level_of[it]).sum();
        let neighbours = order.iter().map(around).collect();
        let keeps = |turn: &&Vec<usize>| turn.iter().map(|&cell| &domains[cell]).eq(&domains);
        let by_level = |turn: &Vec<usize>| order.iter().map(|&cell| level_of[turn[cell]]).collect();
        let symmetries = self.turns.iter().filter(keeps).map(by_level).collect();
        let domains = order.iter().map(|&cell| domains[cell].clone()).collect();
        Class { domains, neighbours, level_of, symmetries }
    }
}

/// For each two tiles, how often the lexicon has their first letters side by side.
fn affinities(stock: &Stock) -> Vec<Vec<u64>> {
    let (mut counts, index) = ([[0; 32]; 32], |letter: u8| usize::from(letter - b'a'));
    stock.lexicon.each_word(&mut |word| {
        word.array_windows().for_each(|&[a, b]| counts[index(a)][index(b)] += 1);
    });
    let first = |tile| stock.spelling(tile).first().copied().map(index);
    let firsts = Vec::from_iter((0..stock.tiles.len()).map(first));
    let count =
        |a: Option<usize>, b| a.zip(b).map_or(0, |(a, b): (_, usize)| counts[a][b] + counts[b][a]);
    firsts.iter().map(|&a| firsts.iter().map(|&b| count(a, b)).collect()).collect()
}

/// The tiles that the search needs, by how common their first letters are in the lexicon.
fn ranked(stock: &Stock, goal: Goal) -> Vec<usize> {
    let counts = stock.commonness();
    let mut tiles = Vec::from_iter(0..stock.tiles.len());
    tiles.sort_by_key(|&tile| Reverse(counts[tile]));
    // A letter of no word can give way to any other, so some best board lacks it.
    if stock.dice.is_none() && matches!(goal, Goal::Beat(_)) {
        tiles.retain(|&tile| counts[tile] > 0);
    }
    tiles
}

/// Vowels and consonants. Any buckets give the same boards, and these keep the terms of a class few.
fn buckets(stock: &Stock, tiles: &[usize], is_fine: bool) -> Vec<Vec<usize>> {
    let is_vowel =
        |&tile: &usize| stock.spelling(tile).first().is_some_and(|it| b"aeiou".contains(it));
    let (vowels, mut consonants): (_, Vec<_>) = tiles.iter().copied().partition(is_vowel);
    let rare =
        consonants.split_off(if is_fine { COMMON } else { usize::MAX }.min(consonants.len()));
    [vowels, consonants, rare].into_iter().filter(|bucket| !bucket.is_empty()).collect()
}
