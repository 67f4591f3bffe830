//! All the chains of fixed links at once, as a matrix of bits.
//!
//! Candidates are numbered without gaps, so that a set of them is a few words. Row `a` is what `a`
//! turns off with at most `level` strong links. One more level is one OR of rows for each link:
//!
//! ```text
//!   a on ──weak──> c off ──strong──> b on ──> row b       via[c] |= row[b]
//!                                                         row[a] |= via[c]
//! ```
//!
//! A breadth-first branch finds shortest paths, so the level at which a bit appears gives the size
//! of a chain exactly, although not its nodes.

use super::super::geometry::*;
use super::super::position::Position;
use super::Links;

/// Calls `$function::<W>` with a number of words that is enough for `$candidates`.
macro_rules! with_width {
    ($candidates:expr, $function:ident $arguments:tt) => {
        match $candidates.0.iter().map(|cells| cells.count_ones()).sum::<u32>() {
            ..=64 => $function::<1> $arguments,
            65..=128 => $function::<2> $arguments,
            129..=192 => $function::<3> $arguments,
            193..=256 => $function::<4> $arguments,
            _ => $function::<12> $arguments,
        }
    };
}
pub(super) use with_width;

/// A set of numbered candidates.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Row<const W: usize>([u64; W]);

impl<const W: usize> Row<W> {
    pub const EMPTY: Self = Self([0; W]);

    #[inline(always)]
    pub fn only(member: usize) -> Self {
        // A window that is slid along one set bit: two loads, where comparing words takes a dozen.
        static BITS: [[u64; 23]; 64] = table!(64, [0; 23], |bit| table!(23, 0, |word| {
            if word == 11 { 1 << bit } else { 0 }
        }));
        let window = &BITS[member % 64][11 - member / 64 % W..];
        Self(std::array::from_fn(|word| window[word]))
    }

    #[inline(always)]
    pub fn has_several(self) -> bool {
        let words = self.0.iter().map(|&word| u32::from(word != 0) + u32::from(word.has_several()));
        words.sum::<u32>() > 1
    }

    #[inline(always)]
    pub fn has(&self, member: usize) -> bool {
        self.0[member / 64 % W].has(member % 64)
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn or(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    /// The set, or the empty set, without a branch.
    #[inline(always)]
    pub fn only_if(self, condition: bool) -> Self {
        self.and(Self([u64::from(condition).wrapping_neg(); W]))
    }

    /// The members that pass `test`.
    #[inline(always)]
    pub fn filter(self, mut test: impl FnMut(usize) -> bool) -> Self {
        let mut kept = Self::EMPTY;
        self.for_each(|member| kept = kept.or(Self::only(member).only_if(test(member))));
        kept
    }

    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(usize)) {
        for (at, word) in self.0.into_iter().enumerate() {
            word.ones().for_each(|bit| visit(64 * at + bit));
        }
    }
}

/// The links among some of a position's candidates.
pub struct Graph<const W: usize> {
    /// The candidates, in order.
    pub candidates: Vec<Candidate>,
    /// What each turns off when it is on, and what it turns on when it is off.
    pub weak: Vec<Row<W>>,
    pub strong: Vec<Row<W>>,
    /// The candidates that have a strong link.
    pub linked: Row<W>,
    pub of_digit: [Row<W>; 9],
    /// The strong links, and the weak links that lead to one, from and to.
    strong_links: Vec<[u16; 2]>,
    weak_links: Vec<[u16; 2]>,
}

impl<const W: usize> Graph<W> {
    /// `among` must have both ends of any strong link that it has one end of.
    pub fn new(position: &Position, among: &Candidates, links: Links) -> Self {
        let (cells, digits) = (among.cells(), among.digits());
        let (mut candidates, mut width) = (vec![Candidate(0); 64 * W], 0);
        let (mut in_house, mut of_digit) = ([Row::EMPTY; 27], [Row::EMPTY; 9]);
        for cell in cells.ones() {
            let mut in_cell = Row::EMPTY;
            for digit in (position.digits(cell) & digits).ones() {
                let own = Row::only(width);
                (in_cell, of_digit[digit]) = (in_cell.or(own), of_digit[digit].or(own));
                candidates[width] = Candidate::new(cell, digit);
                width += 1;
            }
            for house in houses_of(cell) {
                in_house[house] = in_house[house].or(in_cell);
            }
        }
        candidates.truncate(width);

        let (mut weak, mut strong) = (vec![Row::EMPTY; width], vec![Row::EMPTY; width]);
        let (mut linked, mut forks) = (Row::EMPTY, Row::EMPTY);
        // The number of options that makes a strong link in a cell and in a house. None has ten.
        let pair_if = |is_allowed| if is_allowed { 2 } else { 10 };
        let (y_pair, x_pair) = (pair_if(links != Links::X), pair_if(links != Links::Y));
        for (number, candidate) in candidates.iter().enumerate() {
            let [b, row, column] = houses_of(candidate.cell());
            let [b, row, column] = [in_house[b], in_house[row], in_house[column]];
            let size = |at: usize| count(position.options.of(candidate.constraints()[at].0));
            let (own, alike) = (Row::only(number), of_digit[candidate.digit()]);
            let in_cell = row.and(column).only_if(links != Links::X);
            let in_pairs = (b.only_if(size(1) == x_pair))
                .or(row.only_if(size(2) == x_pair))
                .or(column.only_if(size(3) == x_pair));
            let partners = in_cell.only_if(size(0) == y_pair).or(in_pairs.and(alike)).without(own);
            weak[number] = in_cell.or(b.or(row).or(column).and(alike)).without(own);
            strong[number] = partners;
            forks = forks.or(linked.and(partners));
            linked = linked.or(partners);
        }

        let mut strong_links = Vec::with_capacity(2 * width);
        let mut weak_links = Vec::with_capacity(6 * width);
        linked.for_each(|middle| {
            // Nothing is gained by coming from the only partner, and going back to it.
            let sources = weak[middle].without(strong[middle].only_if(!forks.has(middle)));
            sources.for_each(|from| weak_links.push([from as u16, middle as u16]));
            strong[middle].for_each(|to| strong_links.push([middle as u16, to as u16]));
        });
        Self { candidates, weak, strong, linked, of_digit, strong_links, weak_links }
    }

    pub fn width(&self) -> usize {
        self.candidates.len()
    }
}

/// What each candidate of a graph leads to when it is on, at every level so far.
pub struct Reach<'a, const W: usize> {
    graph: &'a Graph<W>,
    /// The matrices, one after another, and where the last starts.
    rows: Vec<Row<W>>,
    last: usize,
    via: Vec<Row<W>>,
}

impl<'a, const W: usize> Reach<'a, W> {
    /// The candidates that each turns off.
    pub fn off(graph: &'a Graph<W>) -> Self {
        Self::new(graph, graph.weak.iter().copied())
    }

    /// The candidates that each turns on.
    pub fn on(graph: &'a Graph<W>) -> Self {
        Self::new(graph, (0..graph.width()).map(Row::only))
    }

    fn new(graph: &'a Graph<W>, level_zero: impl Iterator<Item = Row<W>>) -> Self {
        let mut rows = Vec::with_capacity(8 * graph.width());
        rows.extend(level_zero);
        Self { graph, rows, last: 0, via: vec![Row::EMPTY; graph.width()] }
    }

    /// Adds a level, and returns whether it has anything new.
    pub fn deepen(&mut self) -> bool {
        self.rows.extend_from_within(self.last..);
        self.last += self.graph.width();
        let (earlier, rows) = self.rows.split_at_mut(self.last);
        let via = &mut self.via[..];
        for &[from, to] in &self.graph.strong_links {
            via[usize::from(from)] = via[usize::from(from)].or(rows[usize::from(to)]);
        }
        for &[from, to] in &self.graph.weak_links {
            rows[usize::from(from)] = rows[usize::from(from)].or(via[usize::from(to)]);
        }
        !earlier.ends_with(rows)
    }

    /// The last level.
    #[inline(always)]
    pub fn rows(&self) -> &[Row<W>] {
        &self.rows[self.last..]
    }

    /// The candidates that lead to themselves.
    pub fn diagonal(&self) -> Row<W> {
        let mut diagonal = Row::EMPTY;
        for (word, rows) in self.rows().chunks(64).enumerate().take(W) {
            let bits = rows.iter().enumerate().map(|(bit, row)| row.0[word] & 1 << bit);
            diagonal.0[word] = bits.fold(0, |all, bit| all | bit);
        }
        diagonal
    }

    /// What each candidate leads to when it is off, by as many strong links as the last level.
    #[inline(always)]
    pub fn via(&self) -> &[Row<W>] {
        &self.via
    }

    /// The first level at which `from` leads to any of `targets`, or the number of levels.
    #[inline]
    pub fn distance(&self, from: usize, targets: Row<W>) -> u32 {
        let column = self.rows[from..].iter().step_by(self.graph.width());
        column.map(|row| u32::from(row.and(targets).is_empty())).sum()
    }
}
