//! A grid with its candidates, and the order in which techniques are tried on it.

use super::sheet::Sheet;
use super::words::{Words, digits};
use super::{Level, Step, Technique};
use crate::variant::grid::{Digits, Grid};
use crate::variant::solver::{CellSet, Set, Var, is_open};
use crate::{Budget, Stop};

pub struct Pad<'a> {
    pub(super) sheet: &'a Sheet<'a>,
    /// It only spares trying candidates that cannot fail.
    pub(super) solution: &'a Grid,
    /// Each cell's candidates.
    pub open: Vec<Set>,
    pub(super) blanks: CellSet,
    /// How many blanks may be left.
    pub(super) spared: usize,
    /// For each clue, whether a cell of it has changed since it was last used.
    is_stale: Vec<bool>,
    /// The steps so far, if they are wanted.
    pub(super) steps: Option<Vec<Step>>,
}

impl<'a> Pad<'a> {
    pub fn new(sheet: &'a Sheet, marks: &[Digits], solution: &'a Grid) -> Self {
        let open = Vec::from_iter(marks.iter().map(|&set| Set::from(set)));
        let mut blanks = CellSet::default();
        (0..open.len() as Var).for_each(|cell| blanks.insert(cell));
        let is_stale = vec![true; sheet.clues.len()];
        let mut pad = Self { sheet, solution, open, blanks, spared: 0, is_stale, steps: None };
        for (cell, &set) in (0..).zip(marks).filter(|(_, set)| set.is_power_of_two()) {
            pad.put(cell, set.into());
        }
        pad
    }

    /// Takes steps up to the level `limit`. Returns that of the hardest, or `None` if blanks remain.
    pub fn work(&mut self, limit: Level, budget: &Budget) -> Result<Option<Level>, Stop> {
        let mut hardest = Level::Easy;
        loop {
            budget.check()?;
            while self.singles() || !self.blanks.is_empty() && self.clue(Level::Easy) {}
            if self.blanks.len() <= self.spared {
                return Ok(Some(hardest));
            }
            let mut levels = Level::ALL[1..].iter().copied().filter(|&level| level <= limit);
            let used = loop {
                match levels.next() {
                    Some(level) if !self.step_of(level, budget)? => {}
                    Some(level) => break level,
                    None => return Ok(None),
                }
            };
            hardest = hardest.max(used);
        }
    }

    fn step_of(&mut self, level: Level, budget: &Budget) -> Result<bool, Stop> {
        Ok(match level {
            Level::Easy => self.clue(level),
            Level::Medium => self.clue(level) || self.intersection() || self.naked_subset(2),
            Level::Hard => {
                self.clue(level)
                    || self.leftovers()
                    || self.hidden_subset(2)
                    || (3..=4).any(|size| self.naked_subset(size) || self.hidden_subset(size))
                    || (2..=3).any(|size| self.fish(size))
            }
            Level::Expert => self.chain(Technique::ShortChain, budget)?,
            Level::Extreme => self.chain(Technique::LongChain, budget)? || self.cases(),
        })
    }

    /// Writes every single that one pass finds.
    fn singles(&mut self) -> bool {
        let before = self.blanks;
        for (number, house) in self.sheet.houses.iter().enumerate() {
            let mut alone = self.hidden_in(house);
            for &cell in if alone == 0 { &[] } else { &house[..] } {
                let digit = self.open[usize::from(cell)] & alone;
                if digit != 0 && !is_open(digit) {
                    alone ^= digit;
                    self.write(Technique::HiddenSingle, cell, digit, |words| {
                        let (cell, house) = (words.cell(cell), words.house(number));
                        format!("{cell} is the only place for {} in {house}.", digits(digit, ""))
                    });
                }
            }
        }
        self.blanks.for_each(|cell| {
            let digit = self.open[usize::from(cell)];
            if !is_open(digit) {
                self.write(Technique::NakedSingle, cell, digit, |words| {
                    format!(
                        "{} is the only digit left for {}.",
                        digits(digit, ""),
                        words.cell(cell)
                    )
                });
            }
        });
        self.blanks != before
    }

    /// The candidates that just one of `cells` has, among others.
    fn hidden_in(&self, cells: &[Var]) -> Set {
        let (mut once, mut shown) = (0, 0);
        for set in cells.iter().map(|&cell| self.open[usize::from(cell)]) {
            (once, shown) = (once | set, shown | set & if is_open(set) { once } else { set });
        }
        once & !shown
    }

    /// Uses the first clue of this level that takes a candidate away.
    fn clue(&mut self, level: Level) -> bool {
        let (sheet, mut kept) = (self.sheet, Vec::new());
        for (number, clue) in sheet.clues.iter().enumerate() {
            let technique = self.is_stale[number].then(|| clue.technique(&self.open)).flatten();
            let Some(technique) = technique.filter(|it| it.level() == level) else { continue };
            self.is_stale[number] = false;
            clue.narrow(&self.open, &sheet.peers, &mut kept);
            let removed = clue.cells.iter().zip(&kept).map(|(&cell, &kept)| (cell, !kept));
            if self.remove(technique, removed, |words| words.clue(clue)) {
                return true;
            }
        }
        false
    }

    /// Writes the digit of the blank with the fewest candidates.
    fn cases(&mut self) -> bool {
        let blanks = self.blanks.to_vec().into_iter();
        let fewest = blanks.min_by_key(|&cell| self.open[usize::from(cell)].count_ones());
        fewest.is_some_and(|cell| {
            let digit = self.true_digit(cell);
            self.write(Technique::Cases, cell, digit, |words| {
                format!(
                    "Trying every case shows that {} is {}.",
                    words.cell(cell),
                    digits(digit, "")
                )
            });
            true
        })
    }

    pub(super) fn true_digit(&self, cell: Var) -> Set {
        (1 << self.solution.digits()[usize::from(cell)]) >> 1
    }

    pub fn blanks(&self) -> Vec<Var> {
        self.blanks.to_vec()
    }

    /// Makes `cell` a given.
    pub fn give(&mut self, cell: Var) {
        self.put(cell, self.true_digit(cell));
    }

    fn put(&mut self, cell: Var, digit: Set) {
        self.blanks.remove(cell);
        self.take(cell, !digit);
        (self.sheet.peers[usize::from(cell)] & self.blanks).for_each(|peer| self.take(peer, digit));
    }

    #[inline]
    fn take(&mut self, cell: Var, removed: Set) {
        let (set, clues) =
            (&mut self.open[usize::from(cell)], &self.sheet.clues_of[usize::from(cell)]);
        if !clues.is_empty() && *set & removed != 0 {
            clues.iter().for_each(|&clue| self.is_stale[clue] = true);
        }
        *set &= !removed;
    }

    fn write(
        &mut self,
        technique: Technique,
        cell: Var,
        digit: Set,
        why: impl FnOnce(Words) -> String,
    ) {
        if let Some(steps) = &mut self.steps {
            let words = Words { sheet: self.sheet, open: &self.open };
            let written = Some((words.cell(cell), digit.trailing_zeros() as u8 + 1));
            steps.push(Step { technique, written, removed: Vec::new(), reason: why(words) });
        }
        self.put(cell, digit);
    }

    /// Takes these candidates away as one step, unless none of them is there.
    pub(super) fn remove(
        &mut self,
        technique: Technique,
        removed: impl Iterator<Item = (Var, Set)> + Clone,
        why: impl FnOnce(Words) -> String,
    ) -> bool {
        let present = |(cell, set): (Var, Set)| {
            Some((cell, set & self.open[usize::from(cell)])).filter(|it| it.1 != 0)
        };
        if removed.clone().find_map(present).is_none() {
            return false;
        }
        if let Some(steps) = &mut self.steps {
            let words = Words { sheet: self.sheet, open: &self.open };
            let removed = Vec::from_iter(removed.clone().filter_map(present));
            let reason = format!("{} So {}.", why(words), words.outcome(&removed));
            let removed = removed.iter().map(|&(cell, set)| (words.cell(cell), set as Digits));
            steps.push(Step { technique, written: None, removed: removed.collect(), reason });
        }
        removed.for_each(|(cell, set)| self.take(cell, set));
        true
    }
}
