//! Counting solutions and grading by plain backtracking, with none of the solvers' code.

use std::ops::ControlFlow;

use puzzledb_engine::sudoku::{Grade, Grid};
use puzzledb_engine::{Budget, Stop};

use super::count::Count;
use crate::game::{Claim, Quantity, Relation, Ruling, Trial};

#[derive(Clone, Copy, PartialEq)]
pub enum Measure {
    Solutions,
    /// The place of the grade in [`GRADES`].
    Grade,
}

/// Only a puzzle with one solution has a grade.
const GRADES: [Option<Grade>; 4] =
    [None, Some(Grade::Easy), Some(Grade::Medium), Some(Grade::Hard)];

pub(super) fn graded(grade: Option<Grade>) -> Claim<Measure> {
    Measure::Grade.exactly(GRADES.iter().take_while(|&&other| other != grade).count() as u64)
}

impl Quantity for Measure {
    fn describe(&self, relation: Relation, value: i128) -> String {
        match self {
            Self::Solutions => Count::describe(relation, value),
            Self::Grade => match GRADES[value as usize] {
                Some(grade) => format!("the grade is {}", grade.name()),
                None => "only a puzzle with one solution has a grade".to_owned(),
            },
        }
    }
}

pub(super) fn prove(grid: &Grid, trial: &mut Trial<Measure>, budget: &Budget) -> Result<(), Stop> {
    let houses = Houses::new(grid.order().boxes());
    let (start, mut count) = (Board::new(&houses, grid.cells()), 0u64);
    let mut tally = || {
        count += 1;
        trial.establish(Measure::Solutions.at_least(count));
        let is_needed = trial.open().any(|&open| open == Measure::Solutions);
        if is_needed { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let ending = match start.clone() {
        Some(board) => board.search(&mut tally, budget)?,
        None => ControlFlow::Continue(()),
    };
    if ending.is_continue() {
        trial.establish(Measure::Solutions.exactly(count));
    }
    match trial.ruling(&Measure::Solutions.exactly(1)) {
        Ruling::Confirmed => trial.establish(graded(start.map(Board::grade))),
        Ruling::RefutedBy(_) => trial.establish(graded(None)),
        Ruling::Open => {}
    }
    Ok(())
}

/// The rows, then the columns, then the boxes.
struct Houses {
    side: usize,
    cells: Vec<Vec<usize>>,
    of_cell: Vec<[usize; 3]>,
}

impl Houses {
    fn new((high, wide): (usize, usize)) -> Self {
        let side = high * wide;
        let mut houses = Self { side, cells: vec![Vec::new(); 3 * side], of_cell: Vec::new() };
        for cell in 0..side * side {
            let (row, column) = (cell / side, cell % side);
            let three = [row, side + column, 2 * side + row / high * high + column / wide];
            three.iter().for_each(|&house| houses.cells[house].push(cell));
            houses.of_cell.push(three);
        }
        houses
    }
}

/// A set of digits, in which bit 0 is the digit 1.
type Digits = u32;

fn each(digits: Digits) -> impl Iterator<Item = Digits> {
    (0..Digits::BITS - digits.leading_zeros()).map(|bit| 1 << bit).filter(move |d| digits & d != 0)
}

/// No solution is left.
struct DeadEnd;

#[derive(Clone)]
struct Board<'a> {
    houses: &'a Houses,
    /// The candidates of each blank cell; `None` once it is filled.
    blanks: Vec<Option<Digits>>,
    /// The digits that each house lacks.
    missing: Vec<Digits>,
}

impl<'a> Board<'a> {
    /// `None` if the givens clash.
    fn new(houses: &'a Houses, givens: &[u8]) -> Option<Self> {
        let all = (1 << houses.side) - 1;
        let (blanks, missing) = (vec![Some(all); givens.len()], vec![all; houses.cells.len()]);
        let mut board = Self { houses, blanks, missing };
        for (cell, &given) in givens.iter().enumerate().filter(|&(_, &given)| given != 0) {
            let digit = 1 << (given - 1);
            if board.candidates(cell) & digit == 0 {
                return None;
            }
            board.place(cell, digit);
        }
        Some(board)
    }

    fn candidates(&self, cell: usize) -> Digits {
        self.blanks[cell].unwrap_or(0)
    }

    fn place(&mut self, cell: usize, digit: Digits) {
        self.blanks[cell] = None;
        for house in self.houses.of_cell[cell] {
            self.missing[house] &= !digit;
            for &peer in &self.houses.cells[house] {
                self.blanks[peer] = self.blanks[peer].map(|candidates| candidates & !digit);
            }
        }
    }

    /// Goes once over the cells, and says whether it filled any.
    fn place_naked_singles(&mut self) -> Result<bool, DeadEnd> {
        let mut placed = false;
        for cell in 0..self.blanks.len() {
            match self.blanks[cell] {
                Some(0) => return Err(DeadEnd),
                Some(digit) if digit.is_power_of_two() => {
                    self.place(cell, digit);
                    placed = true;
                }
                _ => {}
            }
        }
        Ok(placed)
    }

    /// Goes once over the houses, and says whether it filled a cell.
    fn place_hidden_singles(&mut self) -> Result<bool, DeadEnd> {
        let mut placed = false;
        for (house, cells) in self.houses.cells.iter().enumerate() {
            let (mut once, mut twice) = (0, 0);
            for &cell in cells {
                twice |= once & self.candidates(cell);
                once |= self.candidates(cell);
            }
            if once != self.missing[house] {
                return Err(DeadEnd);
            }
            for digit in each(once & !twice) {
                let place = cells.iter().find(|&&cell| self.candidates(cell) & digit != 0);
                self.place(*place.ok_or(DeadEnd)?, digit);
                placed = true;
            }
        }
        Ok(placed)
    }

    fn place_singles(&mut self) -> Result<(), DeadEnd> {
        while self.place_naked_singles()? || self.place_hidden_singles()? {}
        Ok(())
    }

    fn is_full(&self) -> bool {
        self.blanks.iter().all(Option::is_none)
    }

    /// The grade of a board that has one solution.
    fn grade(mut self) -> Grade {
        while matches!(self.place_naked_singles(), Ok(true)) {}
        if self.is_full() {
            Grade::Easy
        } else if self.place_singles().is_ok() && self.is_full() {
            Grade::Medium
        } else {
            Grade::Hard
        }
    }

    /// Calls `found` for each solution, until it breaks off.
    fn search(
        mut self,
        found: &mut impl FnMut() -> ControlFlow<()>,
        budget: &Budget,
    ) -> Result<ControlFlow<()>, Stop> {
        budget.check()?;
        if self.place_singles().is_err() {
            return Ok(ControlFlow::Continue(()));
        }
        let Some(choices) = self.fewest_choices() else { return Ok(found()) };
        for (cell, digit) in choices {
            let mut board = self.clone();
            board.place(cell, digit);
            if board.search(found, budget)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Placements of which every solution makes exactly one: the candidates of a cell, or the places
    /// of a digit in a house. `None` on a full board.
    fn fewest_choices(&self) -> Option<Vec<(usize, Digits)>> {
        let blanks = (0..self.blanks.len()).filter(|&cell| self.blanks[cell].is_some());
        let cell = blanks.min_by_key(|&cell| self.candidates(cell).count_ones())?;
        let mut fewest: Vec<_> = each(self.candidates(cell)).map(|digit| (cell, digit)).collect();
        for (cells, &missing) in self.houses.cells.iter().zip(&self.missing) {
            // With the singles placed, nothing has fewer than two.
            if fewest.len() == 2 {
                break;
            }
            for digit in each(missing) {
                let places = cells.iter().filter(|&&cell| self.candidates(cell) & digit != 0);
                if places.clone().count() < fewest.len() {
                    fewest = places.map(|&cell| (cell, digit)).collect();
                }
            }
        }
        Some(fewest)
    }
}
