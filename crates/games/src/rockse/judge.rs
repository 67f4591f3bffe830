//! Judging paths.

use puzzledb_engine::Stop;
use puzzledb_engine::rockse::{self, Grid, Solution};

use super::game::Rockse;
use super::methods::{Search, misweighed};
use super::paper::found::Reply;
use super::prove::{self, LeastWeight, NO_PATH};
use super::puzzle::{Answer, Puzzle, cells};
use super::solver::RockseSolver;
use crate::game::{CHECK_TIMEOUT, Case, Claims, Judge, Judgement, Quantity, Trial};
use crate::model::{Error, Method, Outcome, Result, Status, ValueRef, bail};

impl Judge for Rockse {
    type VerifyOptions = ();
    type Quantity = LeastWeight;

    fn verify((): &(), puzzle: &Puzzle, _method: &Method, outcome: &Outcome<Answer>) -> Result<()> {
        let Answer { weight, lower_bound, path } = &outcome.answer;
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
        Ok(())
    }

    fn claims(Outcome { status, answer, .. }: &Outcome<Answer>) -> Claims<LeastWeight> {
        let reached = answer.weight.filter(|_| *status != Status::Stuck);
        let claim = match status {
            Status::Solved => reached.map(|weight| LeastWeight.exactly(weight)),
            Status::Unsolvable => Some(LeastWeight.exactly(NO_PATH)),
            _ => answer.lower_bound.map(|bound| LeastWeight.at_least(bound)),
        };
        let shown = reached.map(|weight| LeastWeight.at_most(weight));
        Claims { shown, unproved: Vec::from_iter(claim) }
    }

    fn prove(case: &Case<Self>, trial: &mut Trial<LeastWeight>) -> Result<(), Stop> {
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
        let &Case { puzzle, budget, .. } = case;
        let (path, claimed) = match Reply::parse(&puzzle.grid, answer) {
            Ok(Reply::Path(path, claimed)) => (path, claimed),
            Ok(Reply::NoPath) => (Vec::new(), None),
            Err(fault) => return Ok(Judgement::malformed(fault)),
        };
        let weight = match rockse::check(&puzzle.grid, &path) {
            Ok(weight) => weight,
            Err(fault) => return Ok(Judgement::wrong(fault.to_string())),
        };
        if let Some(judgement) = misweighed(weight, claimed) {
            return Ok(judgement);
        }
        let least = match best.filter(|best| best.status == Status::Solved) {
            Some(best) => best.answer.weight,
            None => match rockse::exact(&puzzle.grid, &budget.at_most(CHECK_TIMEOUT)) {
                Solution::Optimal(path) => Some(path.weight),
                _ => None,
            },
        };
        Ok(match least {
            Some(least) if least == weight => {
                Judgement::correct(format!("weight {weight}, which is optimal"))
            }
            Some(least) => {
                let detail = format!("weight {weight}; the optimum is {least}");
                Judgement::legal(detail, Some(credit(&puzzle.grid, weight.abs_diff(least))))
            }
            None => Judgement::legal(format!("weight {weight}; the optimum is not known"), None),
        })
    }
}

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
