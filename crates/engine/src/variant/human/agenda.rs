//! The houses and clues that are worth another look.
//!
//! One that gave nothing gives nothing again until one of its cells loses a candidate, which makes it
//! *stale*. Both are kept as bits: a word for the houses, and one for each *page* of 64 clues.

use super::Level;
use super::sheet::Sheet;
use crate::variant::solver::{CellSet, Set, Var};

/// The clues of a page, and the houses that have a bit to themselves.
pub const WORD: usize = u64::BITS as usize;

/// The places of the bits of `word`, lowest first.
#[inline]
pub fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(place)
    })
}

/// What a house is searched for. A subset has 2 to 4 cells.
#[derive(Clone, Copy)]
pub enum Pattern {
    HiddenSingle,
    Intersection,
    NakedSubset(u32),
    HiddenSubset(u32),
}

/// The cells that have lost candidates, and their houses, as [`Sheet::houses_of`] has them.
#[derive(Clone, Copy, Default)]
pub struct Losses {
    pub cells: CellSet,
    pub houses: u64,
}

impl Losses {
    /// Takes candidates from a cell, and returns those that are left. It has no branch to mispredict.
    #[inline]
    pub fn take(&mut self, sheet: &Sheet, open: &mut [Set], cell: Var, removed: Set) -> Set {
        let set = &mut open[usize::from(cell)];
        let loses = *set & removed != 0;
        self.cells.insert_if(cell, loses);
        self.houses |= sheet.houses_of[usize::from(cell)] * u64::from(loses);
        *set &= !removed;
        *set
    }
}

pub struct Agenda {
    /// For each pattern, the stale houses, as [`Sheet::houses_of`] has them.
    houses: [u64; 8],
    pages: Vec<Page>,
    /// The cells that have changed since the pages were brought up to date.
    changed: CellSet,
    /// The cells that had one candidate then.
    settled: CellSet,
}

#[derive(Clone, Copy, Default)]
struct Page {
    stale: u64,
    /// Those that are stale as far as intersections go.
    stale_cages: u64,
    /// Those whose level may have changed.
    unsorted: u64,
    /// Those that it takes an easy, a medium or a hard step to use.
    by_level: [u64; 3],
}

impl Agenda {
    /// Everything is stale.
    pub fn new(sheet: &Sheet) -> Self {
        let all = |count: usize| if count < WORD { (1 << count) - 1 } else { u64::MAX };
        let pages = sheet.clues.chunks(WORD).map(|clues| all(clues.len()));
        let page = |all| Page { stale: all, stale_cages: all, unsorted: all, by_level: [0; 3] };
        let (houses, none) = ([all(sheet.houses.len()); 8], CellSet::default());
        Self { houses, pages: pages.map(page).collect(), changed: none, settled: none }
    }

    #[inline]
    pub fn note(&mut self, losses: Losses) {
        self.changed = self.changed | losses.cells;
        self.houses.iter_mut().for_each(|stale| *stale |= losses.houses);
    }

    #[inline]
    pub fn stale_houses(&mut self, pattern: Pattern) -> &mut u64 {
        &mut self.houses[match pattern {
            Pattern::HiddenSingle => 0,
            Pattern::Intersection => 1,
            Pattern::NakedSubset(size) => size as usize,
            Pattern::HiddenSubset(size) => 3 + size as usize,
        }]
    }

    /// Brings the pages up to date. `settled` are the cells that have one candidate.
    pub fn update(&mut self, sheet: &Sheet, open: &[Set], settled: CellSet) {
        let changed = std::mem::take(&mut self.changed);
        let newly_settled = settled & !std::mem::replace(&mut self.settled, settled);
        for (number, page) in self.pages.iter_mut().enumerate() {
            let stale = sheet.clues_on(number, changed);
            page.stale |= stale;
            page.stale_cages |= stale;
            // A clue's technique depends on its number of blanks alone.
            let unsorted =
                std::mem::take(&mut page.unsorted) | sheet.clues_on(number, newly_settled);
            page.by_level.iter_mut().for_each(|clues| *clues &= !unsorted);
            for bit in bits(unsorted) {
                let clue = &sheet.clues[number * WORD + bit];
                if let blanks @ 1.. = clue.blanks(open)
                    && let Some(technique) = clue.technique(blanks)
                {
                    page.by_level[technique.level() as usize] |= 1 << bit;
                }
            }
        }
    }

    /// Takes the first stale clue of a level up to hard off the agenda, and gives its number.
    pub fn next_clue(&mut self, level: Level) -> Option<usize> {
        self.pages.iter_mut().enumerate().find_map(|(number, page)| {
            let bit = bits(page.stale & page.by_level[level as usize]).next()?;
            page.stale ^= 1 << bit;
            Some(number * WORD + bit)
        })
    }

    /// Takes a clue off the agenda.
    pub fn dismiss(&mut self, clue: usize) {
        self.pages[clue / WORD].stale &= !(1 << (clue % WORD));
    }

    /// The first clue with a blank that is stale as far as intersections go.
    pub fn first_cage(&self) -> Option<usize> {
        self.pages.iter().enumerate().find_map(|(number, page)| {
            let [easy, medium, _] = page.by_level;
            Some(number * WORD + bits(page.stale_cages & (easy | medium)).next()?)
        })
    }

    pub fn dismiss_cage(&mut self, clue: usize) {
        self.pages[clue / WORD].stale_cages &= !(1 << (clue % WORD));
    }
}
