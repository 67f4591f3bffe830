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
            129..=256 => $function::<4> $arguments,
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
        let bit = 1 << (member % 64);
        Self(std::array::from_fn(|word| if word == member / 64 { bit } else { 0 }))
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

    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(usize)) {
        for (at, word) in self.0.into_iter().enumerate() {
            word.ones().for_each(|bit| visit(64 * at + bit));
        }
    }
}

/// The links among some of a position's candidates.
pub struct Graph<const W: usize> {
    /// The candidates, in order, and the number of each.
    pub candidates: Vec<Candidate>,
    pub numbers: [u16; 729],
    /// What each turns off when it is on, and what it turns on when it is off.
    pub weak: Vec<Row<W>>,
    pub strong: Vec<Row<W>>,
    /// The candidates that have a strong link.
    pub linked: Row<W>,
    /// The strong links, and the weak links that lead to one, from and to.
    strong_links: Vec<[u16; 2]>,
    weak_links: Vec<[u16; 2]>,
}

impl<const W: usize> Graph<W> {
    /// `among` must have both ends of any strong link that it has one end of.
    pub fn new(position: &Position, among: &Candidates, links: Links) -> Self {
        let (mut candidates, mut numbers) = (Vec::with_capacity(64 * W), [0; 729]);
        let mut members = [Row::EMPTY; Constraint::COUNT];
        let digits = among.digits();
        for cell in among.cells().ones() {
            for candidate in Constraint::cell(cell).candidates(position.digits(cell) & digits) {
                let own = Row::only(candidates.len());
                numbers[candidate.index()] = candidates.len() as u16;
                candidates.push(candidate);
                for (constraint, _) in candidate.constraints() {
                    members[constraint.index()] = members[constraint.index()].or(own);
                }
            }
        }
        let mut weak = vec![Row::EMPTY; candidates.len()];
        let (mut strong, mut linked) = (weak.clone(), Row::EMPTY);
        for (number, candidate) in candidates.iter().enumerate() {
            let own = Row::only(number);
            for (at, &(constraint, _)) in candidate.constraints().iter().enumerate() {
                let rivals = members[constraint.index()].without(own);
                let is_strong = count(position.options.of(constraint)) == 2;
                let only_if = |is_link| if is_link { rivals } else { Row::EMPTY };
                weak[number] = weak[number].or(only_if(links.weak().contains(&at)));
                strong[number] =
                    strong[number].or(only_if(is_strong & links.strong().contains(&at)));
            }
            linked = linked.or(strong[number]);
        }
        let list = |rows: &[Row<W>]| {
            let mut links = Vec::with_capacity(8 * rows.len());
            for (from, row) in rows.iter().enumerate() {
                row.and(linked).for_each(|to| links.push([from as u16, to as u16]));
            }
            links
        };
        let (strong_links, weak_links) = (list(&strong), list(&weak));
        Self { candidates, numbers, weak, strong, linked, strong_links, weak_links }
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
