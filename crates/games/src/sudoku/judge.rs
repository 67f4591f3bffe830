//! Judging filled grids.

use puzzledb_engine::sudoku::{self, Fault, Grid, Order};
use puzzledb_engine::{Budget, Stop};

use super::game::Sudoku;
use super::prove::{self, Measure, graded};
use super::puzzle::{Answer, Puzzle, keeps_givens};
use super::solver::{MAX_LISTED, SudokuSolver};
use crate::game::{CHECK_TIMEOUT, Case, Claims, Judge, Judgement, Trial, share};
use crate::model::{Error, Method, Outcome, Result, Syntax, fault, options};

options! {
    pub struct VerifyOptions {
        /// Also list the puzzles whose imported solution is wrong
        given: bool = Syntax::switch(),
    }
}

impl VerifyOptions {
    pub(crate) fn checks_given(&self) -> bool {
        self.given
    }
}

impl Judge for Sudoku {
    type VerifyOptions = VerifyOptions;
    type Quantity = Measure;

    fn verify((): &(), puzzle: &Puzzle, _method: &Method, outcome: &Outcome<Answer>) -> Result<()> {
        let (answer, status) = (&outcome.answer, outcome.status);
        for solution in answer.solution.iter().chain(&answer.others) {
            sudoku::check(&puzzle.grid, solution).map_err(Error::input)?;
        }
        let given_ok =
            puzzle.given.as_ref().map(|given| sudoku::check(&puzzle.grid, given).is_ok());
        let (is_exact, count) = (answer.counted().is_exact(), answer.counted().met(status));
        let mut known: Vec<&Grid> = answer.solution.iter().chain(&answer.others).collect();
        let listed = known.len() as u64;
        known.extend(puzzle.given.as_ref().filter(|_| given_ok == Some(true) && is_exact));
        known.sort_unstable();
        known.dedup();
        let faults = [
            (known.len() as u64 > count, "more solutions are known than were counted"),
            (
                is_exact && listed < count.min(MAX_LISTED),
                "fewer solutions are listed than were counted",
            ),
            ((known.len() as u64) < listed, "a solution is listed twice"),
            (
                answer.grade.is_some() != (is_exact && count == 1),
                "a grade goes with exactly one solution",
            ),
            (answer.given_ok != given_ok, "given_ok does not fit the imported solution"),
        ];
        let mut faults =
            answer.counted().faults(status, answer.solution.is_some()).into_iter().chain(faults);
        faults.find(|fault| fault.0).map_or(Ok(()), |fault| Err(Error::input(fault.1)))
    }

    fn claims(Outcome { status, answer, .. }: &Outcome<Answer>) -> Claims<Measure> {
        let listed = answer.solution.iter().chain(&answer.others).count() as u64;
        let mut claims = answer.counted().claims(Measure::Solutions, *status, listed);
        claims.unproved.extend(answer.grade.map(|grade| graded(Some(grade))));
        claims
    }

    fn prove(case: &Case<Self>, trial: &mut Trial<Measure>) -> Result<(), Stop> {
        prove::prove(&case.puzzle.grid, trial, case.budget)
    }

    fn audit(puzzle: &Puzzle, _extra: Option<&str>, options: &VerifyOptions) -> Result<()> {
        let given = puzzle.given.as_ref().filter(|_| options.checks_given());
        let judged = given.map_or(Ok(()), |given| sudoku::check(&puzzle.grid, given));
        judged.map_err(|fault| fault!("the imported solution is wrong: {fault}"))
    }

    fn needs_best(puzzle: &Puzzle, _answer: &str) -> bool {
        puzzle.grid.order() > Order::CLASSIC
    }

    /// Singles may stop short, and then the answer is the grid as they leave it.
    fn check_against(
        case: &Case<Self>,
        solver: &SudokuSolver,
        answer: &str,
    ) -> Result<Option<Judgement>> {
        let grid = &case.puzzle.grid;
        let left = matches!(solver, SudokuSolver::Singles).then(|| sudoku::singles(grid).grid);
        let left = left.flatten().filter(|left| left.cells().contains(&0));
        Ok(left.map(|left| match Grid::parse(answer, None) {
            Ok(grid) if grid == left => Judgement::correct("singles go no further"),
            Ok(_) => Judgement::wrong(format!("singles stop at {left}")),
            Err(fault) => Judgement::malformed(fault.to_string()),
        }))
    }

    fn check(case: &Case<Self>, best: Option<&Outcome<Answer>>, answer: &str) -> Result<Judgement> {
        let &Case { puzzle, budget, .. } = case;
        let answer = match Grid::parse(answer, None) {
            Ok(grid) => grid,
            Err(fault) => return Ok(Judgement::malformed(fault.to_string())),
        };
        Ok(match sudoku::check(&puzzle.grid, &answer) {
            Ok(()) => Judgement::correct("every row, column and box holds each digit once"),
            Err(fault @ Fault::Size { .. }) => Judgement::malformed(fault.to_string()),
            Err(fault) => {
                Judgement::partly_right(fault.to_string(), credit(puzzle, best, &answer, budget))
            }
        })
    }
}

/// The share of the blank cells that `answer` fills as a solution does. Of several, that is the
/// imported one, or else the one that `solve` stores. An answer to another puzzle earns nothing.
fn credit(
    Puzzle { grid, given, .. }: &Puzzle,
    best: Option<&Outcome<Answer>>,
    answer: &Grid,
    budget: &Budget,
) -> Option<f64> {
    if !keeps_givens(grid.cells(), answer.cells()) {
        return Some(0.0);
    }
    let given = given.as_ref().filter(|given| sudoku::check(grid, given).is_ok());
    let solution = match given.or(best.and_then(|best| best.answer.solution.as_ref())) {
        Some(known) => Some(known.clone()),
        None => sudoku::solve(grid, 2, &budget.at_most(CHECK_TIMEOUT)).ok()?.solution,
    };
    let Some(solution) = solution else { return Some(0.0) };
    let cells = grid.cells().iter().zip(answer.cells().iter().zip(solution.cells()));
    let right = cells.filter(|&(&given, (found, wanted))| (given == 0) & (found == wanted)).count();
    Some(share(right, grid.cells().len() - grid.clues()))
}
