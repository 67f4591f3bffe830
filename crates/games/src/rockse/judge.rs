//! Judging paths.

use std::fmt::{self, Display};

use puzzledb_engine::Stop;
use puzzledb_engine::rockse::{self, Grid, Solution};

use super::game::Rockse;
use super::methods::{Search, misweighed};
use super::paper::found::Reply;
use super::prove::{self, Lightest, NO_PATH};
use super::puzzle::{Answer, Puzzle, cells};
use super::solver::RockseSolver;
use crate::game::{CHECK_TIMEOUT, Case, Claims, Judge, Judgement, Quantity, Trial};
use crate::model::{Error, Method, Outcome, Result, Status, ValueRef, bail};

impl Judge for Rockse {
    type VerifyOptions = ();
    type Quantity = Lightest;

    fn verify((): &(), puzzle: &Puzzle, _method: &Method, outcome: &Outcome<Answer>) -> Result<()> {
        let Answer { weight, lower_bound, path, optimal_paths, count_is_exact } = &outcome.answer;
        let judged = match (outcome.status, path) {
            (Status::Solved | Status::BestFound, Some(path)) => {
                Some(rockse::check(&puzzle.grid, path))
            }
            (Status::Stuck, Some(path)) => Some(rockse::check_start(&puzzle.grid, path)),
            (Status::Solved | Status::BestFound | Status::Stuck, None) => {
                bail!("there is no path");
            }
            (_, Some(_)) => {
                bail!("there is a path, which this status does not allow");
            }
            (_, None) => None,
        };
        let actual = judged.transpose().map_err(Error::input)?;
        let [stored, actual_text, bound] = [*weight, actual, *lower_bound].map(ValueRef::from);
        if actual != *weight {
            bail!("the stored weight is {stored}, but the path weighs {actual_text}");
        }
        let proved = outcome.status == Status::Solved;
        if (proved && lower_bound != weight) || (weight.is_some() && lower_bound > weight) {
            bail!("the lower bound {bound} does not fit the weight {stored}");
        }
        match (optimal_paths, count_is_exact) {
            (None, None) => {}
            (Some(1..), Some(_)) if proved => {}
            _ => bail!("the count of optimal paths does not fit the status"),
        }
        Ok(())
    }

    fn claims(Outcome { status, answer, .. }: &Outcome<Answer>) -> Claims<Lightest> {
        let reached = answer.weight.filter(|_| *status != Status::Stuck);
        let weight = match status {
            Status::Solved => reached.map(|weight| Lightest::Weight.exactly(weight)),
            Status::Unsolvable => Some(Lightest::Weight.exactly(NO_PATH)),
            _ => answer.lower_bound.map(|bound| Lightest::Weight.at_least(bound)),
        };
        let paths = answer.optimal_paths.and_then(|count| match answer.count_is_exact {
            Some(true) => Some(Lightest::Paths.exactly(count)),
            _ => (count > 1).then(|| Lightest::Paths.at_least(count)),
        });
        let shown = reached.map(|weight| Lightest::Weight.at_most(weight));
        Claims { shown, unproved: weight.into_iter().chain(paths).collect() }
    }

    fn prove(case: &Case<Self>, trial: &mut Trial<Lightest>) -> Result<(), Stop> {
        let grid = &case.puzzle.grid;
        prove::prove(grid, trial, &case.budget.less(grid.bytes())?)
    }

    fn says_none(puzzle: &Puzzle, answer: &str) -> bool {
        matches!(Reply::parse(&puzzle.grid, answer), Ok(Reply::NoPath))
    }

    fn check_against(
        case: &Case<Self>,
        solver: &RockseSolver,
        answer: &str,
    ) -> Result<Option<Judgement>> {
        let (grid, budget) = (&case.puzzle.grid, &case.budget.at_most(CHECK_TIMEOUT));
        let (horizon, is_greedy) = match *solver {
            RockseSolver::Exact | RockseSolver::Dp => return Ok(None),
            RockseSolver::Exhaustive(horizon) => {
                (horizon.unwrap_or(rockse::longest_path(grid).max(1)), false)
            }
            RockseSolver::Greedy(horizon) => (horizon, true),
        };
        Search { grid, horizon, is_greedy, budget }.judge(answer).map(Some)
    }

    fn check(case: &Case<Self>, best: Option<&Outcome<Answer>>, answer: &str) -> Result<Judgement> {
        let grid = &case.puzzle.grid;
        let (path, claimed) = match Reply::parse(grid, answer) {
            Ok(Reply::Path(path, claimed)) => (Some(path), claimed),
            Ok(Reply::NoPath) => (Some(Vec::new()), None),
            Ok(Reply::Weight(claimed)) => (None, Some(claimed)),
            Err(fault) => return Ok(Judgement::malformed(fault)),
        };
        let weight = path.map(|path| rockse::check(grid, &path));
        if let (Some(Err(fault)), None) = (&weight, claimed) {
            return Ok(Judgement::wrong(fault.to_string()));
        }
        let optimum = Optimum::of(case, best);
        let least = if let Optimum::Weight(least) = optimum { Some(least) } else { None };
        let of_claim = if claimed.is_some() && claimed == least { WEIGHT_ALONE } else { 0.0 };
        let weight = match weight {
            Some(Ok(weight)) => weight,
            Some(Err(fault)) => {
                return Ok(Judgement::partly_right(fault.to_string(), Some(of_claim)));
            }
            None if claimed == least => {
                return Ok(Judgement::legal(
                    "the weight is right, but no path is given",
                    Some(of_claim),
                ));
            }
            None if matches!(optimum, Optimum::Unknown) => {
                bail!(
                    "a weight alone cannot be marked, since the optimum is not known; `solve` it first"
                );
            }
            None => return Ok(Judgement::wrong(optimum.to_string())),
        };
        let of_path = least.map(|least| credit(grid, weight.abs_diff(least)));
        Ok(match misweighed(weight, claimed) {
            Some(Judgement { detail, .. }) => {
                Judgement::partly_right(detail, of_path.map(|it| of_claim.max(MISWEIGHED * it)))
            }
            None if least == Some(weight) => {
                Judgement::correct(format!("weight {weight}, which is optimal"))
            }
            None => Judgement::legal(format!("weight {weight}; {optimum}"), of_path),
        })
    }
}

/// What is known of a grid's least weight.
enum Optimum {
    Weight(i64),
    /// There is none, for this reason.
    None(String),
    Unknown,
}

impl Optimum {
    fn of(case: &Case<Rockse>, best: Option<&Outcome<Answer>>) -> Self {
        let solved = best.filter(|best| best.status == Status::Solved);
        if let Some(least) = solved.and_then(|best| best.answer.weight) {
            return Self::Weight(least);
        }
        match rockse::exact(&case.puzzle.grid, &case.budget.at_most(CHECK_TIMEOUT)) {
            Solution::Optimal(path) => Self::Weight(path.weight),
            Solution::Unsolvable => Self::None("no path reaches the goal".to_owned()),
            Solution::Unsupported(reason) => Self::None(reason),
            _ => Self::Unknown,
        }
    }
}

impl Display for Optimum {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Weight(least) => write!(out, "the optimum is {least}"),
            Self::None(reason) => out.write_str(reason),
            Self::Unknown => out.write_str("the optimum is not known"),
        }
    }
}

/// The credit of the least weight, without a path that has it.
const WEIGHT_ALONE: f64 = 0.5;

/// The share of its credit that a path keeps if its sum has a slip.
const MISWEIGHED: f64 = 0.75;

/// The credit of a path that weighs `excess` more than the best. The excess is measured against how much
/// the penalties vary, since the weights themselves may be negative, zero, or all large alike. It falls
/// fast enough that a path chosen without looking earns little, even on a small grid.
fn credit(grid: &Grid, excess: u64) -> f64 {
    let penalties = cells(grid).map(|(_, penalty)| penalty as f64);
    let count = penalties.clone().count() as f64;
    let mean = penalties.clone().sum::<f64>() / count;
    let spread = (penalties.map(|penalty| (penalty - mean).abs()).sum::<f64>() / count).max(1.0);
    (spread / (spread + excess as f64)).powi(2)
}
