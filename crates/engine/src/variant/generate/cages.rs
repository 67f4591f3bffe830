//! Cutting a filled grid into cages that repeat no digit.

use super::jigsaw::beside;
use crate::Rng;
use crate::variant::grid::Grid;
use crate::variant::human::Level;
use crate::variant::rule::{Kind, Rule};
use crate::variant::solver::Var;

pub struct Cages<'a> {
    solution: &'a Grid,
    /// Each cell's cage, which is named by one of its cells.
    owners: Vec<Option<usize>>,
    /// The sizes that are aimed at, each as often as it is listed.
    sizes: &'static [usize],
}

impl<'a> Cages<'a> {
    /// Larger cages have more combinations, and so make harder puzzles.
    pub fn new(solution: &'a Grid, level: Level, rng: &mut Rng) -> Self {
        let sizes: &[_] = match level {
            Level::Easy => &[2, 2, 2, 2, 3],
            Level::Medium => &[2, 2, 2, 3, 3, 4],
            Level::Hard => &[2, 2, 3, 3, 4, 4],
            Level::Expert => &[2, 3, 3, 4, 4, 5],
            Level::Extreme => &[2, 3, 4, 4, 5, 5, 6],
        };
        let mut cages = Self { solution, owners: vec![None; solution.digits().len()], sizes };
        cages.cover(rng);
        cages
    }

    pub fn rules(&self) -> Vec<Rule> {
        let (size, mut rules) =
            (self.solution.size(), Vec::<Rule>::with_capacity(self.owners.len()));
        let mut numbers = vec![None; self.owners.len()];
        for ((cell, owner), &digit) in size.cells().zip(&self.owners).zip(self.solution.digits()) {
            let number = *numbers[owner.unwrap_or(0)].get_or_insert_with(|| {
                rules.push(Rule::with_value(Kind::Cage, Vec::new(), 0));
                rules.len() - 1
            });
            rules[number].cells.push(cell);
            rules[number].values[0] += u16::from(digit);
        }
        rules
    }

    /// Cuts afresh the cages around some of the cells that are still `blanks`: more, if many are.
    pub fn cut_again(&mut self, blanks: &[Var], rng: &mut Rng) {
        let side = self.solution.size().side();
        for _ in 0..1 + blanks.len() / 24 {
            let cell = usize::from(blanks[rng.below(blanks.len())]);
            let mut around = beside(side, cell).filter(|&it| self.owners[it] != self.owners[cell]);
            let other = around.nth(rng.below(around.clone().count().max(1))).unwrap_or(cell);
            let freed = [self.owners[cell], self.owners[other]];
            self.owners.iter_mut().filter(|it| freed.contains(it)).for_each(|it| *it = None);
        }
        self.cover(rng);
    }

    /// Gives each free cell a cage. Those with the least room go first, so that few are left alone.
    fn cover(&mut self, rng: &mut Rng) {
        let (side, digits) = (self.solution.size().side(), self.solution.digits());
        let mut free =
            Vec::from_iter((0..self.owners.len()).filter(|&it| self.owners[it].is_none()));
        rng.shuffle(&mut free);
        let room = |owners: &[Option<usize>], cell| {
            beside(side, cell).filter(|&it| owners[it].is_none()).count()
        };
        while let Some(&first) = free.iter().min_by_key(|&&cell| room(&self.owners, cell)) {
            let (mut cells, wanted) =
                (vec![first], self.sizes[rng.below(self.sizes.len())].min(side - 1));
            self.owners[first] = Some(first);
            while cells.len() < wanted {
                let around = cells.iter().flat_map(|&cell| beside(side, cell));
                let is_new = |cell: usize| cells.iter().all(|&it| digits[it] != digits[cell]);
                let mut fitting = around.filter(|&it| self.owners[it].is_none() && is_new(it));
                let Some(cell) = fitting.nth(rng.below(fitting.clone().count().max(1))) else {
                    break;
                };
                self.owners[cell] = Some(first);
                cells.push(cell);
            }
            if cells.len() == 1 {
                let around = beside(side, first).filter_map(|cell| self.owners[cell]);
                let smallest = around
                    .filter(|&it| self.takes(it, first))
                    .min_by_key(|&it| self.cells(it).count());
                let largest = self.sizes[self.sizes.len() - 1];
                self.owners[first] =
                    smallest.filter(|&it| self.cells(it).count() <= largest).or(Some(first));
            }
            free.retain(|&cell| self.owners[cell].is_none());
        }
    }

    fn cells(&self, cage: usize) -> impl Iterator<Item = usize> {
        (0..self.owners.len()).filter(move |&cell| self.owners[cell] == Some(cage))
    }

    /// Whether `cage` lacks the digit of `cell`.
    fn takes(&self, cage: usize, cell: usize) -> bool {
        let digits = self.solution.digits();
        self.cells(cage).all(|other| digits[other] != digits[cell])
    }
}
