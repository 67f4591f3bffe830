//! Judging filled grids.

use puzzledb_engine::Stop;
use puzzledb_engine::variant::{self, Fault, Grid};
use serde_json::{Map, Value};

use super::game::Variant;
use super::prove::{self, Measure, at_level};
use super::puzzle::{Answer, Puzzle};
use super::written::parse_grid;
use crate::game::{CHECK_TIMEOUT, Case, Claims, Judge, Judgement, Trial, share};
use crate::model::{Error, Method, Outcome, Result, fault};
use crate::sudoku::VerifyOptions;

/// What a file may call the column of its solutions.
const SOLUTION_NAMES: [&str; 5] = ["solution", "solutions", "answer", "answers", "réponse"];

impl Judge for Variant {
    type VerifyOptions = VerifyOptions;
    type Quantity = Measure;

    fn verify((): &(), puzzle: &Puzzle, _method: &Method, outcome: &Outcome<Answer>) -> Result<()> {
        let answer = &outcome.answer;
        answer
            .solution
            .iter()
            .try_for_each(|it| variant::check(puzzle, it))
            .map_err(Error::input)?;
        let of_level = (
            answer.level.is_some() && !answer.is_unique(),
            "a level goes with exactly one solution",
        );
        let mut faults = answer
            .counted()
            .faults(outcome.status, answer.solution.is_some())
            .into_iter()
            .chain([of_level]);
        faults.find(|fault| fault.0).map_or(Ok(()), |fault| Err(Error::input(fault.1)))
    }

    fn claims(Outcome { status, answer, .. }: &Outcome<Answer>) -> Claims<Measure> {
        let mut claims =
            answer.counted().claims(Measure::Solutions, *status, answer.solution.is_some().into());
        claims.unproved.extend(answer.level.map(|level| at_level(Some(level))));
        claims
    }

    fn prove(case: &Case<Self>, trial: &mut Trial<Measure>) -> Result<(), Stop> {
        prove::prove(case.puzzle, trial, case.budget)
    }

    fn audit(puzzle: &Puzzle, extra: Option<&str>, options: &VerifyOptions) -> Result<()> {
        let Some(given) = extra.filter(|_| options.checks_given()).and_then(imported_solution)
        else {
            return Ok(());
        };
        let judged = parse_grid(&given, puzzle.size())
            .and_then(|grid| variant::check(puzzle, &grid).map_err(|fault| fault.to_string()));
        judged.map_err(|fault| fault!("the imported solution is wrong: {fault}"))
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

/// The text of the solution among the other columns of a puzzle, unless it is missing or empty.
fn imported_solution(extra: &str) -> Option<String> {
    let columns: Map<String, Value> = serde_json::from_str(extra).ok()?;
    let named = |wanted| columns.iter().find(|(name, _)| name.trim().to_lowercase() == wanted);
    match SOLUTION_NAMES.into_iter().find_map(named)?.1 {
        Value::Null => None,
        Value::String(text) => (!text.trim().is_empty()).then(|| text.clone()),
        other => Some(other.to_string()),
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
