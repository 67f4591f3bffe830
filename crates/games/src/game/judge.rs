//! Judging answers: the stored ones, and those of players.

use std::sync::Arc;
use std::time::Duration;

use puzzledb_engine::Stop;

use super::claim::{Claims, Quantity, Trial};
use super::rules::{Case, Game, solver_of};
use super::solver::{Plan, Solver};
use crate::model::{Error, Method, Options, Outcome, Result, Status};

/// How long a check may search when what it needs to know is not stored.
pub const CHECK_TIMEOUT: Duration = Duration::from_secs(10);

/// The most that an answer earns unless it is correct. It does not round to 1 in two decimals.
const MOST_PARTIAL_CREDIT: f64 = 0.99;

/// How good a player's answer is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// It cannot be bettered.
    Correct,
    /// It follows the rules, but is not the best or not known to be.
    Legal,
    /// It breaks a rule.
    Wrong,
}

impl Verdict {
    /// `correct`, `legal` or `wrong`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Correct => "correct",
            Self::Legal => "legal",
            Self::Wrong => "wrong",
        }
    }
}

/// A verdict, and the reason for it or the answer's first fault.
pub struct Judgement {
    pub verdict: Verdict,
    pub detail: String,
    /// Whether it could not even be read as an answer.
    pub is_malformed: bool,
    /// How much of a correct answer it is, from 0 to 1; `None` if what is correct is not known.
    pub credit: Option<f64>,
}

impl Judgement {
    pub(crate) fn correct(detail: impl Into<String>) -> Self {
        Self { verdict: Verdict::Correct, credit: Some(1.0), ..Self::wrong(detail) }
    }

    pub(crate) fn legal(detail: impl Into<String>, credit: Option<f64>) -> Self {
        Self { verdict: Verdict::Legal, ..Self::partly_right(detail, credit) }
    }

    pub(crate) fn wrong(detail: impl Into<String>) -> Self {
        Self {
            verdict: Verdict::Wrong,
            detail: detail.into(),
            is_malformed: false,
            credit: Some(0.0),
        }
    }

    pub(crate) fn partly_right(detail: impl Into<String>, credit: Option<f64>) -> Self {
        Self { credit: credit.map(|credit| credit.min(MOST_PARTIAL_CREDIT)), ..Self::wrong(detail) }
    }

    pub fn malformed(detail: impl Into<String>) -> Self {
        Self { is_malformed: true, ..Self::wrong(detail) }
    }
}

/// `part` as a share of `whole`, at most 1. Nothing is a share of nothing.
pub(crate) fn share(part: usize, whole: usize) -> f64 {
    if whole == 0 { 0.0 } else { part.min(whole) as f64 / whole as f64 }
}

/// How a game's answers are judged.
pub trait Judge: Game {
    type VerifyOptions: Options;
    /// What its results make claims about.
    type Quantity: Quantity;

    /// Whether every puzzle has an answer.
    const IS_ALWAYS_SOLVABLE: bool = false;

    /// Fails with an input error unless the outcome is legal and adds up. It uses no solver.
    fn verify(
        shared: &Self::Shared,
        puzzle: &Self::Puzzle,
        method: &Method,
        outcome: &Outcome<Self::Answer>,
    ) -> Result<()>;

    /// What an outcome that has passed [`Self::verify`] says about its puzzle.
    fn claims(outcome: &Outcome<Self::Answer>) -> Claims<Self::Quantity>;

    /// Establishes facts until the trial is decided or the budget ends. It uses no solver.
    fn prove(case: &Case<Self>, trial: &mut Trial<Self::Quantity>) -> Result<(), Stop>;

    /// Something that a refuted answer overlooks, if that says more than the numbers do.
    fn counterexample(_case: &Case<Self>, _answer: &Self::Answer) -> Option<String> {
        None
    }

    /// Fails with what the options ask to be found wrong with the puzzle itself, or with the other
    /// columns that it was imported with, which `extra` holds as a JSON object.
    fn audit(
        _puzzle: &Self::Puzzle,
        _extra: Option<&str>,
        _options: &Self::VerifyOptions,
    ) -> Result<()> {
        Ok(())
    }

    /// Whether [`Self::check`] would otherwise search for longer than it takes to read a result.
    fn needs_best(_puzzle: &Self::Puzzle, _answer: &str) -> bool {
        true
    }

    /// Whether an answer is its paper's way to say that the puzzle has none.
    fn says_none(_puzzle: &Self::Puzzle, _answer: &str) -> bool {
        false
    }

    /// The fault of an answer to another question than the puzzle, or the method if there is one, asks.
    fn unasked(
        _puzzle: &Self::Puzzle,
        _solver: Option<&Self::Solver>,
        _answer: &str,
    ) -> Option<&'static str> {
        None
    }

    /// Judges whether an answer is what a method gives. `None` if any right answer would be.
    fn check_against(
        _case: &Case<Self>,
        _solver: &Self::Solver,
        _answer: &str,
    ) -> Result<Option<Judgement>> {
        Ok(None)
    }

    /// Judges a player's answer. `best` is the best outcome stored, if there is one and it is needed.
    fn check(
        case: &Case<Self>,
        best: Option<&Outcome<Self::Answer>>,
        answer: &str,
    ) -> Result<Judgement>;
}

/// Judges a player's answer, as one that `solver` should give if there is one.
pub(crate) fn judge<K: Judge>(
    case: &Case<K>,
    solver: Option<&K::Solver>,
    best: Option<&Outcome<K::Answer>>,
    answer: &str,
) -> Result<Judgement> {
    let &Case { puzzle, budget, .. } = case;
    if let Some(fault) = K::unasked(puzzle, solver, answer) {
        return Ok(Judgement::malformed(fault));
    }
    if let Some(solver) = solver
        && let Some(judgement) = K::check_against(case, solver, answer)?
    {
        return Ok(judgement);
    }
    if !answer.trim().eq_ignore_ascii_case(Status::Unsolvable.name())
        && !K::says_none(puzzle, answer)
    {
        return K::check(case, best, answer);
    }
    let status = match best.map(|best| best.status) {
        Some(status) if status <= Status::BestFound => status,
        _ if K::IS_ALWAYS_SOLVABLE => Status::Solved,
        _ => {
            let (solver, _) = solver_of::<K>(&Plan::default(), &Arc::default())?;
            let status = solver.solve(puzzle, &budget.at_most(CHECK_TIMEOUT)).status;
            budget.check().map(|()| status)?
        }
    };
    match status {
        Status::Unsolvable => Ok(Judgement::correct("the puzzle has no answer")),
        Status::Solved | Status::BestFound => Ok(Judgement::wrong("the puzzle has an answer")),
        _ => Err(Error::input("whether the puzzle has an answer is not known; `solve` it first")),
    }
}
