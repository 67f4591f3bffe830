//! The solve: try the techniques in order, take one deduction of the first that has any, and start
//! again.

use std::ops::ControlFlow::Break;

use super::RateError;
use super::chains::forcing::Search;
use super::chains::{Best, Mode, Workspace, alternating};
use super::deduction::{Deduction, Pattern};
use super::geometry::*;
use super::patterns::{aligned, bug, fish, intersections, loops, singles, subsets, wings};
use super::position::{PencilMarks, Position};
use super::scale::Rating;
use super::technique::Technique;
use crate::Budget;
use crate::sudoku::{self, Grid};

/// One search. A number is the size of the pattern.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Rung {
    DirectIntersection,
    DirectSubset(usize),
    NakedSingle,
    Intersection,
    Naked(usize),
    Fish(usize),
    Hidden(usize),
    Wing(usize),
    Loop,
    Bug,
    Aligned(usize),
    Alternating,
    Forcing(Mode),
}

/// What is tried when there is no hidden single, with the lowest rating that each gives, in tenths.
const LADDER: [(u8, Rung); 29] = [
    (17, Rung::DirectIntersection),
    (20, Rung::DirectSubset(2)),
    (23, Rung::NakedSingle),
    (25, Rung::DirectSubset(3)),
    (26, Rung::Intersection),
    (30, Rung::Naked(2)),
    (32, Rung::Fish(2)),
    (34, Rung::Hidden(2)),
    (36, Rung::Naked(3)),
    (38, Rung::Fish(3)),
    (40, Rung::Hidden(3)),
    (42, Rung::Wing(2)),
    (44, Rung::Wing(3)),
    (45, Rung::Loop),
    (50, Rung::Naked(4)),
    (52, Rung::Fish(4)),
    (54, Rung::Hidden(4)),
    (56, Rung::Bug),
    (62, Rung::Aligned(2)),
    (65, Rung::Alternating),
    (75, Rung::Aligned(3)),
    (75, Rung::Forcing(Mode::Nishio)),
    (80, Rung::Forcing(Mode::Multiple)),
    (85, Rung::Forcing(Mode::Dynamic(0))),
    (90, Rung::Forcing(Mode::Dynamic(1))),
    (95, Rung::Forcing(Mode::Dynamic(2))),
    (100, Rung::Forcing(Mode::Dynamic(3))),
    (105, Rung::Forcing(Mode::Dynamic(4))),
    (110, Rung::Forcing(Mode::Dynamic(5))),
];

/// Where a rung must look: what has changed since it last found nothing.
#[derive(Clone, Copy, Default)]
struct Scope {
    houses: Houses,
    digits: Nine,
}

/// A solve in progress.
pub struct Solver {
    pub sheet: PencilMarks,
    /// How many rungs of the ladder are tried before a digit is taken from the solution. No known
    /// puzzle gets past them all.
    pub rungs: usize,
    /// Made when hidden singles first run out.
    ladder: Option<Box<Ladder>>,
    /// The solution, once a technique has needed it to be the only one. Until then every step is
    /// sound for any grid, so steps that fill the grid prove that the puzzle is proper.
    truth: Option<Candidates>,
}

struct Ladder {
    /// The sheet as it was at the last climb.
    position: Position,
    scopes: [Scope; LADDER.len()],
    workspace: Workspace,
}

impl Solver {
    pub fn new(puzzle: &Grid) -> Result<Self, RateError> {
        let digits = puzzle.as_classic().ok_or(RateError::Size(puzzle.order()))?;
        let sheet = PencilMarks::new(digits).ok_or(RateError::NoSolution)?;
        Ok(Self { sheet, rungs: LADDER.len(), ladder: None, truth: None })
    }

    /// Makes sure that there is exactly one solution.
    pub fn check(&mut self, budget: &Budget) -> Result<(), RateError> {
        truth(&mut self.truth, &self.sheet, budget).map(drop)
    }

    pub fn is_done(&self) -> bool {
        self.sheet.blanks == 0
    }

    pub fn apply(&mut self, deduction: &Deduction) {
        match deduction.placement {
            Some(candidate) => self.sheet.place(1 << candidate.cell(), candidate.digit()),
            None => self.sheet.candidates = self.sheet.candidates.without(&deduction.eliminations),
        }
    }

    /// The next deduction, or `None` on reaching the techniques that all rate above `ceiling`.
    /// There must be a blank.
    pub fn next_up_to(
        &mut self,
        ceiling: Rating,
        budget: &Budget,
    ) -> Result<Option<Deduction>, RateError> {
        match singles::hidden(&self.sheet) {
            Some(single) => Ok(Some(single)),
            None => self.climb(ceiling, budget),
        }
    }

    /// The same, when it is known that there is no hidden single.
    pub fn climb(
        &mut self,
        ceiling: Rating,
        budget: &Budget,
    ) -> Result<Option<Deduction>, RateError> {
        let sheet = &self.sheet;
        let ladder = self.ladder.get_or_insert_with(|| Box::new(Ladder::new(sheet)));
        ladder.advance(sheet);
        for (index, &(lowest, _)) in LADDER[..self.rungs].iter().enumerate() {
            if Rating(lowest) > ceiling {
                return Ok(None);
            }
            if let Some(deduction) = ladder.search(index, &mut self.truth, budget)? {
                return Ok(Some(deduction));
            }
        }
        let guess = truth(&mut self.truth, sheet, budget)?.and(&sheet.candidates).iter().next();
        Ok(guess.map(|candidate| Deduction::place(Technique::Trial, candidate, Pattern::Trial)))
    }
}

/// The candidates of the one solution of `sheet`, which are worked out unless they are `known`.
fn truth<'a>(
    known: &'a mut Option<Candidates>,
    sheet: &PencilMarks,
    budget: &Budget,
) -> Result<&'a Candidates, RateError> {
    if let Some(truth) = known {
        return Ok(truth);
    }
    let answer = sudoku::solve(&Grid::classic(sheet.digits), 2, budget)?;
    match (answer.solution, answer.cut_short) {
        (None, _) => Err(RateError::NoSolution),
        _ if answer.count > 1 => Err(RateError::SeveralSolutions),
        (_, Some(stop)) => Err(stop.into()),
        (Some(solution), None) => {
            let true_in = |cell| Candidate::new(cell, usize::from(solution.cells()[cell] - 1));
            Ok(known.insert(sheet.blanks.ones().map(true_in).collect()))
        }
    }
}

impl Ladder {
    fn new(sheet: &PencilMarks) -> Self {
        Self {
            position: Position::new(sheet.clone()),
            scopes: [Scope { houses: ALL_HOUSES, digits: ALL_NINE }; _],
            workspace: Workspace::default(),
        }
    }

    fn advance(&mut self, sheet: &PencilMarks) {
        let gone = self.position.advance(sheet);
        let (houses, digits) = (houses_with(gone.cells()), gone.digits());
        for scope in &mut self.scopes {
            scope.houses |= houses;
            scope.digits |= digits;
        }
    }

    fn search(
        &mut self,
        index: usize,
        known: &mut Option<Candidates>,
        budget: &Budget,
    ) -> Result<Option<Deduction>, RateError> {
        let (position, sheet) = (&self.position, &self.position.sheet);
        let scope = &mut self.scopes[index];
        let Scope { houses, digits } = *scope;
        let found = match LADDER[index].1 {
            Rung::DirectIntersection => intersections::direct(sheet, digits),
            Rung::DirectSubset(size) => subsets::direct(position, size, houses),
            Rung::NakedSingle => singles::naked(sheet),
            Rung::Intersection => intersections::scan(sheet, digits, &mut Break).break_value(),
            Rung::Naked(size) => subsets::naked(position, size, houses, &mut Break).break_value(),
            Rung::Fish(size) => fish::scan(position, size, digits, &mut Break).break_value(),
            Rung::Hidden(size) => subsets::hidden(position, size, houses, &mut Break).break_value(),
            Rung::Wing(size) => wings::find(position, size),
            Rung::Loop => {
                truth(known, sheet, budget)?;
                loops::find(position)
            }
            Rung::Bug => bug::find(position),
            Rung::Aligned(size) => aligned::find(position, size, truth(known, sheet, budget)?),
            Rung::Alternating => {
                budget.check()?;
                let (branch, mut best) = (self.workspace.spare(), Best::default());
                let truth = Some(truth(known, sheet, budget)?);
                scope.digits = alternating::search(position, digits, truth, branch, &mut best);
                best.deduction()
            }
            Rung::Forcing(mode) => {
                let (truth, mut best) = (truth(known, sheet, budget)?, Best::default());
                let mut search =
                    Search::new(position, mode, &mut self.workspace, &mut best, budget);
                match mode {
                    Mode::Nishio => scope.digits = search.nishio(digits, truth)?,
                    Mode::Multiple => search.best_multiple()?,
                    Mode::Dynamic(_) => search.everything()?,
                }
                best.deduction()
            }
        };
        if found.is_none() {
            *scope = Scope::default();
        }
        Ok(found)
    }
}
