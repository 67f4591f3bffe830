//! Judging filled grids, and proving counts again with the engine's plain search.

use puzzledb_engine::Stop;
use puzzledb_engine::variant::{self, Fault, Grid, plain};

use super::game::Variant;
use super::puzzle::{Answer, Puzzle};
use super::written::parse_grid;
use crate::game::{
    CHECK_TIMEOUT, Case, Claims, Judge, Judgement, Quantity, Relation, Trial, share,
};
use crate::model::{Error, Method, Outcome, Result, Status, counted};

/// The number of a puzzle's solutions.
#[derive(Clone, Copy, PartialEq)]
pub struct Solutions;

impl Quantity for Solutions {
    fn describe(&self, relation: Relation, value: i128) -> String {
        match value {
            0 => "the puzzle has no solution".to_owned(),
            _ => format!("the puzzle has {relation} {}", counted(value, "solution")),
        }
    }
}

impl Judge for Variant {
    type VerifyOptions = ();
    type Quantity = Solutions;

    fn verify((): &(), puzzle: &Puzzle, _method: &Method, outcome: &Outcome<Answer>) -> Result<()> {
        let (answer, is_solved) = (&outcome.answer, outcome.status == Status::Solved);
        answer
            .solution
            .iter()
            .try_for_each(|it| variant::check(puzzle, it))
            .map_err(Error::input)?;
        let is_exact = answer.count_is_exact == Some(true);
        let count = answer.count.unwrap_or((is_solved && !is_exact).into());
        let faults = [
            (is_solved != answer.solution.is_some(), "the status does not fit the solution column"),
            (is_solved != (count > 0), "the status does not fit the solution count"),
            (answer.count == Some(1) && !is_exact, "a count of 1 must be exact"),
            (
                answer.level.is_some() && !answer.is_unique(),
                "a level goes with exactly one solution",
            ),
        ];
        faults.into_iter().find(|fault| fault.0).map_or(Ok(()), |fault| Err(Error::input(fault.1)))
    }

    fn claims(Outcome { status, answer, .. }: &Outcome<Answer>) -> Claims<Solutions> {
        let count = answer.count.unwrap_or(0);
        let counted = if *status == Status::Unsolvable || answer.count_is_exact == Some(true) {
            Some(Solutions.exactly(count))
        } else {
            (count > 1).then(|| Solutions.at_least(count))
        };
        let shown = answer.solution.as_ref().map(|_| Solutions.at_least(1));
        Claims { shown, unproved: counted.into_iter().collect() }
    }

    /// It counts twice as far each time, until that settles every claim.
    fn prove(case: &Case<Self>, trial: &mut Trial<Solutions>) -> Result<(), Stop> {
        let mut limit = 2u64;
        while !trial.is_decided() {
            let count = plain::solutions(case.puzzle, limit, case.budget, &mut drop)?;
            trial.establish(if count < limit {
                Solutions.exactly(count)
            } else {
                Solutions.at_least(count)
            });
            limit = limit.saturating_mul(2);
        }
        Ok(())
    }

    fn check(case: &Case<Self>, best: Option<&Outcome<Answer>>, answer: &str) -> Result<Judgement> {
        let answer = match parse_grid(answer, case.puzzle.size()) {
            Ok(grid) => grid,
            Err(fault) => return Ok(Judgement::malformed(fault)),
        };
        Ok(match variant::check(case.puzzle, &answer) {
            Ok(()) => Judgement::correct("it keeps every rule"),
            Err(fault @ Fault::Size(..)) => Judgement::malformed(fault.to_string()),
            Err(fault) => Judgement::partly_right(fault.to_string(), credit(case, best, &answer)),
        })
    }
}

/// The share of the blank cells that `answer` fills as the solution does, beyond those that a guess would.
/// An answer that changes a given earns nothing.
fn credit(case: &Case<Variant>, best: Option<&Outcome<Answer>>, answer: &Grid) -> Option<f64> {
    let givens = case.puzzle.givens();
    let cells = || givens.digits().iter().zip(answer.digits());
    if cells().any(|(&given, &found)| given != 0 && given != found) {
        return Some(0.0);
    }
    let solution = match best.and_then(|best| best.answer.solution.clone()) {
        None => variant::solve(case.puzzle, 1, &case.budget.at_most(CHECK_TIMEOUT)).ok()?.solution,
        known => known,
    };
    let Some(solution) = solution else { return Some(0.0) };
    let blanks = cells().zip(solution.digits()).filter(|((given, _), _)| **given == 0);
    let (right, all) = blanks.fold((0, 0), |(right, all), ((_, found), wanted)| {
        (right + usize::from(found == wanted), all + 1)
    });
    let by_luck = all / givens.size().side();
    Some(share(right.saturating_sub(by_luck), all - by_luck))
}
