//! Judging games.

use puzzledb_engine::Stop;
use puzzledb_engine::halma::{self, Order, Position, check, plain};

use super::game::Halma;
use super::methods::judge_against;
use super::prove::{self, FewestMoves};
use super::puzzle::{Answer, advance, parse_play};
use super::solver::HalmaSolver;
use crate::game::{Case, Claims, Judge, Judgement, Quantity, Trial, share};
use crate::model::{Error, Method, Outcome, Result, Status, ValueRef, counted};

impl Judge for Halma {
    type VerifyOptions = ();
    type Quantity = FewestMoves;

    const IS_ALWAYS_SOLVABLE: bool = true;

    fn verify(
        (): &(),
        position: &Position,
        _method: &Method,
        outcome: &Outcome<Answer>,
    ) -> Result<()> {
        let Answer { moves, lower_bound, dissatisfaction, play } = &outcome.answer;
        let fail = |message: String| Err(Error::input(message));
        let status = outcome.status.name();
        let play = match (outcome.status, play) {
            (Status::Solved | Status::BestFound | Status::Stuck, Some(play)) => play,
            (Status::OutOfBudget | Status::Unsupported, None) if moves.is_none() => return Ok(()),
            (Status::Unsolvable, _) => return fail("every position can be tidied".to_owned()),
            _ => return fail(format!("the game does not fit the status `{status}`")),
        };
        let end = check::replay(position, play).map_err(Error::input)?;
        if (*moves, *dissatisfaction) != (Some(play.len()), Some(end.dissatisfaction)) {
            let (stored, left) = (ValueRef::from(*moves), ValueRef::from(*dissatisfaction));
            return fail(format!(
                "{stored} moves to dissatisfaction {left} are stored, but the game takes {} to {}",
                play.len(),
                end.dissatisfaction
            ));
        }
        if end.is_tidy == (outcome.status == Status::Stuck) {
            let ending = if end.is_tidy { "tidy" } else { "untidy" };
            return fail(format!(
                "the game ends {ending}, which does not fit the status `{status}`"
            ));
        }
        if !end.is_tidy {
            let mut pawns = plain::Pawns::from_iter(position.pawns().iter().copied());
            advance(&mut pawns, play);
            let best = plain::best_move(position, &pawns, Order::Distance);
            if let Some((from, to)) = best.filter(|(from, to)| to.distance() < from.distance()) {
                return fail(format!("the game is not stuck: {from} to {to} gains"));
            }
        }
        if (outcome.status == Status::Solved && lower_bound != moves) || lower_bound > moves {
            let (bound, moves) = (ValueRef::from(*lower_bound), counted(play.len(), "move"));
            return fail(format!(
                "the lower bound {bound} does not fit {moves} that are `{status}`"
            ));
        }
        Ok(())
    }

    fn claims(Outcome { status, answer, .. }: &Outcome<Answer>) -> Claims<FewestMoves> {
        let complete = answer.moves.filter(|_| *status != Status::Stuck);
        let claim = answer.lower_bound.map(|bound| match status {
            Status::Solved => FewestMoves.exactly(bound as u64),
            _ => FewestMoves.at_least(bound as u64),
        });
        let shown = complete.map(|moves| FewestMoves.at_most(moves as u64));
        Claims { shown, unproved: Vec::from_iter(claim) }
    }

    fn prove(case: &Case<Self>, trial: &mut Trial<FewestMoves>) -> Result<(), Stop> {
        prove::prove(case.puzzle, trial, case.budget)
    }

    fn check_against(
        case: &Case<Self>,
        solver: &HalmaSolver,
        answer: &str,
    ) -> Result<Option<Judgement>> {
        judge_against(*solver, case.puzzle, answer, case.budget)
    }

    fn check(case: &Case<Self>, best: Option<&Outcome<Answer>>, answer: &str) -> Result<Judgement> {
        let &Case { puzzle: position, budget, .. } = case;
        let play = match parse_play(answer) {
            Ok(play) => play,
            Err(fault) => return Ok(Judgement::malformed(fault)),
        };
        let (length, end) = match check::replay(position, &play) {
            Ok(end) => (play.len(), end),
            Err(fault) => return Ok(Judgement::wrong(fault.to_string())),
        };
        let moves = counted(length, "move");
        if !end.is_tidy {
            return Ok(Judgement::wrong(format!(
                "after {moves} the dissatisfaction is {}, and a tidy position has {}",
                end.dissatisfaction,
                position.least_dissatisfaction()
            )));
        }
        let stored = best.and_then(|best| best.answer.moves.zip(best.answer.lower_bound));
        let (shortest, bound) = match stored {
            Some(stored) => stored,
            None => {
                let solution = halma::best(position, budget)?;
                budget.check()?;
                (solution.game.moves.len(), solution.lower_bound)
            }
        };
        let credit = Some(share(shortest, length));
        Ok(match (length == bound, shortest == bound) {
            (true, _) => Judgement::correct(format!("{moves}, which is optimal")),
            (false, true) => {
                Judgement::legal(format!("{moves}; the optimum is {shortest}"), credit)
            }
            (false, false) => {
                let none = format!("none has fewer than {bound}");
                let detail =
                    format!("{moves}; the best found by search has {shortest}, and {none}");
                Judgement::legal(detail, credit)
            }
        })
    }
}
