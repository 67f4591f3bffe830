//! A grid with its candidates, and the order in which techniques are tried on it.

use super::agenda::{Agenda, Losses, Pattern, bits};
use super::sheet::Sheet;
use super::words::{Words, digits};
use super::{Level, Step, Technique};
use crate::variant::grid::{Digits, Grid};
use crate::variant::solver::{CellSet, Set, Var, is_open, present_and_lone};
use crate::{Budget, Stop};

pub struct Pad<'a> {
    pub(super) sheet: &'a Sheet<'a>,
    /// It only spares trying candidates that cannot fail.
    pub(super) solution: &'a Grid,
    /// Each cell's candidates.
    pub open: Vec<Set>,
    pub(super) blanks: CellSet,
    /// The cells that have one candidate, written or not.
    settled: CellSet,
    /// Work stops as soon as any of these cells is written.
    pub goals: CellSet,
    /// For each cell, the candidates that no step may take. Writing a digit still does.
    pub(super) pinned: Vec<Set>,
    /// For each cell, the candidates that a chain has lately been tried from.
    pub(super) supposed: Vec<Set>,
    pub(super) agenda: Agenda,
    hardest: Level,
    /// Room for what a clue leaves its cells.
    kept: Vec<Set>,
    /// The steps so far, if they are wanted.
    pub(super) steps: Option<Vec<Step>>,
}

impl<'a> Pad<'a> {
    pub fn new(sheet: &'a Sheet, marks: &[Digits], solution: &'a Grid) -> Self {
        let mut open = Vec::from_iter(marks.iter().map(|&set| Set::from(set)));
        let blanks = CellSet::matching(&open, |set| !set.is_power_of_two());
        // Everything starts stale, so what the givens take need not be noted.
        CellSet::matching(&open, Set::is_power_of_two).for_each(|cell| {
            let (digit, peers) = (open[usize::from(cell)], sheet.peers[usize::from(cell)]);
            (peers & blanks).for_each(|peer| open[usize::from(peer)] &= !digit);
        });
        Self {
            sheet,
            solution,
            settled: CellSet::matching(&open, |set| !is_open(set)),
            open,
            blanks,
            goals: CellSet::default(),
            pinned: vec![0; marks.len()],
            supposed: Vec::new(),
            agenda: Agenda::new(sheet),
            hardest: Level::Easy,
            kept: Vec::new(),
            steps: None,
        }
    }

    /// Takes steps up to the level `limit`, until the grid is full or a goal is written. Returns the
    /// level of the hardest step so far, or `None` if it is stuck.
    pub fn work(&mut self, limit: Level, budget: &Budget) -> Result<Option<Level>, Stop> {
        loop {
            budget.check()?;
            while !self.is_done() && (self.singles() || self.clue(Level::Easy)) {}
            if self.is_done() {
                return Ok(Some(self.hardest));
            }
            let mut levels = Level::ALL[1..].iter().copied().filter(|&level| level <= limit);
            let used = loop {
                match levels.next() {
                    Some(level) if !self.step_of(level, budget)? => {}
                    Some(level) => break level,
                    None => return Ok(None),
                }
            };
            self.hardest = self.hardest.max(used);
        }
    }

    fn is_done(&self) -> bool {
        self.blanks.is_empty() || !(self.goals & !self.blanks).is_empty()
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
        let (before, mut ahead) = (self.blanks, u64::MAX);
        while let Some(bit) = bits(*self.agenda.stale_houses(Pattern::HiddenSingle) & ahead).next()
        {
            *self.agenda.stale_houses(Pattern::HiddenSingle) ^= 1 << bit;
            ahead = u64::MAX << bit << 1;
            self.sheet.houses_at(bit).for_each(|number| self.hidden_singles(number));
        }
        (self.blanks & self.settled).for_each(|cell| {
            let digit = self.open[usize::from(cell)];
            self.write(Technique::NakedSingle, cell, digit, |words| {
                format!("{} is the only digit left for {}.", digits(digit, ""), words.cell(cell))
            });
        });
        self.blanks != before
    }

    fn hidden_singles(&mut self, number: usize) {
        let house = &self.sheet.houses[number];
        let (_, lone) = present_and_lone(house, &self.open);
        for &cell in if lone == 0 { &[] } else { &house[..] } {
            let digit = self.open[usize::from(cell)] & lone;
            if digit != 0 && !is_open(digit) {
                self.write(Technique::HiddenSingle, cell, digit, |words| {
                    let (cell, house) = (words.cell(cell), words.house(number));
                    format!("{cell} is the only place for {} in {house}.", digits(digit, ""))
                });
            }
        }
    }

    /// Uses the first clue of this level that takes a candidate away.
    fn clue(&mut self, level: Level) -> bool {
        let (sheet, mut kept, mut is_used) = (self.sheet, std::mem::take(&mut self.kept), false);
        self.agenda.update(sheet, &self.open, self.settled);
        while !is_used && let Some(number) = self.agenda.next_clue(level) {
            let clue = &sheet.clues[number];
            let technique = clue.technique(clue.blanks(&self.open)).expect("it has a level");
            clue.narrow(&self.open, &sheet.peers, &mut kept);
            let removed = clue.cells.iter().zip(&kept).map(|(&cell, &kept)| (cell, !kept));
            is_used = self.remove(technique, removed, |words| words.clue(clue));
            if is_used && clue.is_thorough() {
                self.agenda.update(sheet, &self.open, self.settled);
                self.agenda.dismiss(number);
            }
        }
        self.kept = kept;
        is_used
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

    pub fn true_digit(&self, cell: Var) -> Set {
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
        let mut losses = Losses::default();
        self.take(cell, !digit, &mut losses);
        let peers = self.sheet.peers[usize::from(cell)] & self.blanks;
        peers.for_each(|peer| self.take(peer, digit, &mut losses));
        self.agenda.note(losses);
    }

    #[inline]
    fn take(&mut self, cell: Var, removed: Set, losses: &mut Losses) {
        let left = losses.take(self.sheet, &mut self.open, cell, removed);
        self.settled.insert_if(cell, !is_open(left));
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
            let free = self.open[usize::from(cell)] & !self.pinned[usize::from(cell)];
            Some((cell, set & free)).filter(|it| it.1 != 0)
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
        let mut losses = Losses::default();
        for (cell, set) in removed {
            self.take(cell, set & !self.pinned[usize::from(cell)], &mut losses);
        }
        self.agenda.note(losses);
        true
    }
}
