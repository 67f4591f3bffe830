//! What a rule says of a few cells, and the candidates that it leaves them.

use super::Technique;
use super::areas::Area;
use crate::variant::solver::{CellSet, Propagator, Set, Store, Table, Var, is_open, members};

/// The most blanks of a sum whose digits are tried one by one. More only bound each other.
pub const MAX_TRIED: usize = 4;

pub struct Clue {
    pub source: Source,
    pub cells: Vec<Var>,
    pub shape: Shape,
}

#[derive(Clone, Copy)]
pub enum Source {
    /// The rule of this number.
    Rule(usize),
    /// The cells of an area that its whole cages leave.
    Innies(Area),
    /// The cells outside an area of the cages that cover it.
    Outies(Area),
}

pub enum Shape {
    /// Each cell holds one of its digits.
    Marks(Vec<Set>),
    /// Some cell does.
    AnyOf(Vec<Set>),
    /// Pairs of places among the cells, with the digits that go together.
    Links(Vec<(usize, usize, Table)>),
    /// The cells hold one of these sets of digits.
    Combinations(Vec<Set>),
    /// The cells, each times its weight, add to a total.
    Sum(Vec<i32>, i32),
    Own(Box<dyn Propagator>),
}

fn digit_of(set: Set) -> i32 {
    set.trailing_zeros() as i32 + 1
}

impl Clue {
    /// How many of its cells have several candidates.
    #[inline]
    pub fn blanks(&self, open: &[Set]) -> usize {
        self.cells.iter().filter(|&&cell| is_open(open[usize::from(cell)])).count()
    }

    /// What it takes to use the clue with so many blanks, if a person would.
    #[inline]
    pub fn technique(&self, blanks: usize) -> Option<Technique> {
        Some(match (self.source, &self.shape) {
            (Source::Innies(area) | Source::Outies(area), _) => match (blanks, area.houses()) {
                (0 | 1, 1) => Technique::LoneInnie,
                (0 | 1, _) | (2, 1) => Technique::Innies,
                (..=MAX_TRIED, _) => Technique::LongInnies,
                _ => return None,
            },
            (_, Shape::Marks(_)) => Technique::Mark,
            (_, Shape::Links(_)) => Technique::Bounds,
            (_, Shape::Combinations(all)) if all.len() == 1 || blanks <= 2 => Technique::ShortSum,
            (_, Shape::Combinations(_)) => Technique::Combinations,
            (_, Shape::Sum(..)) if blanks <= 2 => Technique::ShortSum,
            (_, _) if blanks <= 1 => Technique::Bounds,
            _ => Technique::Rule,
        })
    }

    /// Whether narrowing twice never takes more than once.
    pub fn is_thorough(&self) -> bool {
        matches!(self.shape, Shape::Marks(_) | Shape::Links(_) | Shape::Combinations(_))
    }

    /// Puts in `kept` the candidates that it leaves each of its cells.
    pub fn narrow(&self, open: &[Set], peers: &[CellSet], kept: &mut Vec<Set>) {
        kept.clear();
        kept.extend(self.cells.iter().map(|&cell| open[usize::from(cell)]));
        match &self.shape {
            Shape::Marks(marks) => kept.iter_mut().zip(marks).for_each(|(set, it)| *set &= it),
            Shape::AnyOf(options) => {
                let mut able = (0..kept.len()).filter(|&at| kept[at] & options[at] != 0);
                if let (only, None) = (able.next().unwrap_or(0), able.next()) {
                    kept[only] &= options[only];
                }
            }
            Shape::Links(links) => while narrow_links(links, kept) {},
            Shape::Combinations(_) => {
                kept.fill(0);
                self.fillings(open, |_, sets| {
                    kept.iter_mut().zip(sets).for_each(|(kept, set)| *kept |= set);
                });
            }
            Shape::Sum(weights, total) => narrow_sum(&self.cells, weights, *total, peers, kept),
            Shape::Own(propagator) => {
                let mut store = Store::new(open);
                propagator.narrow(&mut store);
                kept.iter_mut().zip(&self.cells).for_each(|(set, &cell)| *set = store[cell]);
            }
        }
    }

    /// Visits each of its combinations that still fits, with the candidates that it leaves the cells.
    pub fn fillings(&self, open: &[Set], mut visit: impl FnMut(Set, &[Set])) {
        let Shape::Combinations(all) = &self.shape else { return };
        let mut room = [0; 16];
        let sets = self.cells.iter().map(|&cell| open[usize::from(cell)]);
        let (present, settled) = sets.fold((0, 0), |(present, settled), set| {
            (present | set, settled | if is_open(set) { 0 } else { set })
        });
        for &digits in all.iter().filter(|&&digits| digits & !present | settled & !digits == 0) {
            let sets = &mut room[..self.cells.len()];
            for (set, &cell) in sets.iter_mut().zip(&self.cells) {
                *set = open[usize::from(cell)] & digits;
            }
            if fits(digits, sets) {
                visit(digits, sets);
            }
        }
    }
}

/// Shares `digits` out among as many cells as far as singles go, and says whether that can be done.
fn fits(digits: Set, sets: &mut [Set]) -> bool {
    loop {
        let (mut once, mut twice, mut settled) = (0, 0, 0);
        for &set in &*sets {
            if set == 0 || !is_open(set) && settled & set != 0 {
                return false;
            }
            settled |= if is_open(set) { 0 } else { set };
            (once, twice) = (once | set, twice | once & set);
        }
        let mut has_changed = false;
        for set in sets.iter_mut().filter(|set| is_open(**set)) {
            let own = *set & !twice;
            let kept = if own == 0 { *set & !settled } else { own * Set::from(!is_open(own)) };
            has_changed |= kept != std::mem::replace(set, kept);
        }
        if once != digits || !has_changed {
            return once == digits;
        }
    }
}

/// Says whether any set changed.
fn narrow_links(links: &[(usize, usize, Table)], sets: &mut [Set]) -> bool {
    let mut has_changed = false;
    for &(a, b, ref table) in links {
        let (mut firsts, mut seconds) = (0, 0);
        for place in members(sets[a]) {
            let partners = Set::from(table[place as usize]) & sets[b];
            (firsts, seconds) = (firsts | Set::from(partners != 0) << place, seconds | partners);
        }
        has_changed |= (firsts, seconds) != (sets[a], sets[b]);
        (sets[a], sets[b]) = (firsts, seconds);
    }
    has_changed
}

fn narrow_sum(cells: &[Var], weights: &[i32], total: i32, peers: &[CellSet], sets: &mut [Set]) {
    let range = |set: Set, weight: i32| {
        let ends = [digit_of(set) * weight, ((set | 1).ilog2() as i32 + 1) * weight];
        (ends[0].min(ends[1]), ends[0].max(ends[1]))
    };
    let ranges = sets.iter().zip(weights).map(|(&set, &weight)| range(set, weight));
    let (least, most) = ranges.fold((0, 0), |all, one| (all.0 + one.0, all.1 + one.1));
    for (set, &weight) in sets.iter_mut().zip(weights) {
        let (low, high) = range(*set, weight);
        let allowed = total - (most - high)..=total - (least - low);
        let fitting =
            members(*set).filter(|&place| allowed.contains(&((place as i32 + 1) * weight)));
        *set = fitting.fold(0, |set, place| set | 1 << place);
    }
    let (mut blanks, mut count, mut rest) = ([Blank::default(); MAX_TRIED], 0, total);
    for (at, (&set, &weight)) in sets.iter().zip(weights).enumerate() {
        match blanks.get_mut(count) {
            _ if !is_open(set) => rest -= digit_of(set) * weight,
            Some(blank) => {
                *blank = Blank { at, cell: cells[at], weight, set, ..*blank };
                count += 1;
            }
            None => return,
        }
    }
    if count > 1 {
        try_digits(&mut blanks[..count], 0, rest, peers);
        blanks[..count].iter().for_each(|blank| sets[blank.at] = blank.kept);
    }
}

#[derive(Clone, Copy, Default)]
struct Blank {
    at: usize,
    cell: Var,
    weight: i32,
    set: Set,
    tried: Set,
    kept: Set,
}

/// Keeps the digits of every way to make `rest` with the blanks from `next` on.
fn try_digits(blanks: &mut [Blank], next: usize, rest: i32, peers: &[CellSet]) {
    let Blank { cell, weight, set, .. } = blanks[next];
    let rivals = blanks[..next].iter().filter(|it| peers[usize::from(cell)].contains(it.cell));
    let set = rivals.fold(set, |set, rival| set & !rival.tried);
    if next + 1 < blanks.len() {
        for place in members(set) {
            blanks[next].tried = 1 << place;
            try_digits(blanks, next + 1, rest - (place as i32 + 1) * weight, peers);
        }
    } else if let (digit @ 1..=16, 0) = (rest / weight, rest % weight)
        && set >> (digit - 1) & 1 == 1
    {
        blanks[next].tried = 1 << (digit - 1);
        blanks.iter_mut().for_each(|blank| blank.kept |= blank.tried);
    }
}
