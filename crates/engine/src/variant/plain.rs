//! A plain search that knows only what the checker knows. It is slow, and is there to prove the
//! solver's claims again.

use super::board::Board;
use super::check::{check, houses};
use super::grid::{Cell, Grid};
use super::puzzle::Puzzle;
use super::rule::Rule;
use super::rules::definition;
use crate::{Budget, Pace, Stop};

/// Hands each solution of `puzzle` to `visit`, up to `limit` of them, and returns how many it found.
pub fn solutions(
    puzzle: &Puzzle,
    limit: u64,
    budget: &Budget,
    visit: &mut dyn FnMut(Grid),
) -> Result<u64, Stop> {
    budget.check()?;
    let (size, houses) = (puzzle.size(), houses(puzzle.layout()));
    let mates = |cell: Cell| {
        let own = houses.iter().filter(|(_, cells)| cells.contains(&cell));
        own.flat_map(|(_, cells)| cells).map(|&mate| size.index(mate)).collect()
    };
    let rules = |cell: Cell| {
        let reaches = |rule: &&Rule| {
            definition(rule.kind).form.cells.reach_further() || rule.cells.contains(&cell)
        };
        puzzle.rules().iter().filter(reaches).collect()
    };
    let mut search = Search {
        puzzle,
        mates: size.cells().map(mates).collect(),
        rules: size.cells().map(rules).collect(),
        digits: vec![0; size.area()],
        wanted: limit,
        pace: Pace::every(1 << 10, budget),
        visit,
    };
    search.fill()?;
    Ok(limit - search.wanted)
}

struct Search<'a> {
    puzzle: &'a Puzzle,
    /// For each cell, those of its houses.
    mates: Vec<Vec<usize>>,
    /// For each cell, the rules that its digit may break.
    rules: Vec<Vec<&'a Rule>>,
    digits: Vec<u8>,
    wanted: u64,
    pace: Pace<'a>,
    visit: &'a mut dyn FnMut(Grid),
}

impl Search<'_> {
    /// Tries each digit in the blank that has the fewest.
    fn fill(&mut self) -> Result<(), Stop> {
        if self.wanted == 0 {
            return Ok(());
        }
        let mut best: Option<(usize, Vec<u8>)> = None;
        for index in 0..self.digits.len() {
            if self.digits[index] == 0 && best.as_ref().is_none_or(|(_, fewest)| fewest.len() > 1) {
                let options = self.options(index)?;
                if best.as_ref().is_none_or(|(_, fewest)| options.len() < fewest.len()) {
                    best = Some((index, options));
                }
            }
        }
        let Some((index, options)) = best else {
            let grid = Grid::of(self.puzzle.size(), self.digits.clone());
            if check(self.puzzle, &grid).is_ok() {
                self.wanted -= 1;
                (self.visit)(grid);
            }
            return Ok(());
        };
        for digit in options {
            self.digits[index] = digit;
            self.fill()?;
        }
        self.digits[index] = 0;
        Ok(())
    }

    /// The digits that break nothing in a blank.
    fn options(&mut self, index: usize) -> Result<Vec<u8>, Stop> {
        self.pace.spend(1 + self.rules[index].len())?;
        let (layout, rules) = (self.puzzle.layout(), self.puzzle.rules());
        let mut options: Vec<u8> = (1..=layout.size().side() as u8).collect();
        options.retain(|&digit| {
            self.puzzle.marks()[index] >> (digit - 1) & 1 == 1
                && self.mates[index].iter().all(|&mate| self.digits[mate] != digit)
        });
        options.retain(|&digit| {
            self.digits[index] = digit;
            let board = Board { layout, rules, digits: &self.digits };
            self.rules[index].iter().all(|rule| (definition(rule.kind).holds)(rule, &board))
        });
        self.digits[index] = 0;
        Ok(options)
    }
}
