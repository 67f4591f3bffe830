//! Judging solutions and counts.

use super::game::Queens;
use super::prove::{self, Count};
use super::puzzle::Answer;
use super::solver::MethodName;
use crate::engine::queens::{Position, Square, check};
use crate::engine::{Budget, Stop};
use crate::model::{
    Choice, Claims, Error, Judge, Judgement, Method, Outcome, Quantity, Result, Status, Trial,
    ValueRef, counted,
};

impl Judge for Queens {
    type VerifyOptions = ();
    type Quantity = Count;

    fn verify(
        (): &(),
        position: &Position,
        method: &Method,
        outcome: &Outcome<Answer>,
    ) -> Result<()> {
        let Answer { count, fundamental, solution, list } = &outcome.answer;
        let fail = |message: String| Err(Error::input(message));
        for text in solution.iter().chain(list.iter().map(|(solution, _)| solution)) {
            judge(position, text).map_err(Error::input)?;
        }
        let fits = match outcome.status {
            Status::Solved => solution.is_some() && *count != Some(0),
            Status::Unsolvable => solution.is_none() && *count == Some(0),
            _ => solution.is_none() && count.is_none(),
        };
        if !fits {
            return fail(format!(
                "the solution and its count do not fit the status `{}`",
                outcome.status.name()
            ));
        }
        if fundamental.is_some() && !position.queens().is_empty() {
            return fail("only an empty board has a fundamental count".to_owned());
        }
        let Some(count) = *count else { return Ok(()) };
        if fundamental.is_some_and(|classes| !(count.div_ceil(8)..=count).contains(&classes)) {
            return fail(format!(
                "{count} solutions cannot have {} fundamental ones",
                ValueRef::from(*fundamental)
            ));
        }
        if matches!(MethodName::named(&method.name), Some(MethodName::All | MethodName::Backtrack))
        {
            let different: rustc_hash::FxHashSet<_> =
                list.iter().map(|(solution, _)| solution).collect();
            if [list.len(), different.len()] != [count as usize; 2] {
                return fail(format!(
                    "the count is {count}, but {} different solutions are listed",
                    different.len()
                ));
            }
        }
        match check::recount(position) {
            Some(actual) if actual != count => {
                fail(format!("the count is {count}, but there are {actual} solutions"))
            }
            _ => Ok(()),
        }
    }

    fn claims(Outcome { answer, .. }: &Outcome<Answer>) -> Claims<Count> {
        let count = answer.count.map(|count| Count::Solutions.exactly(count));
        let fundamental = answer.fundamental.map(|count| Count::Fundamental.exactly(count));
        let shown = answer.solution.as_ref().map(|_| Count::Solutions.at_least(1));
        Claims { shown, unproved: count.into_iter().chain(fundamental).collect() }
    }

    fn prove(
        (): &(),
        position: &Position,
        trial: &mut Trial<Count>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        prove::prove(position, trial, budget)
    }

    fn check(
        (): &(),
        position: &Position,
        _best: Option<&Outcome<Answer>>,
        answer: &str,
        _budget: &Budget,
    ) -> Result<Judgement> {
        Ok(match judge(position, answer) {
            Ok(()) => Judgement::correct(format!(
                "{}, and none attacks another",
                counted(position.size(), "queen")
            )),
            Err(fault) => Judgement::wrong(fault),
        })
    }
}

fn judge(position: &Position, text: &str) -> Result<(), String> {
    let queens = Square::parse_list(text).map_err(|fault| fault.to_string())?;
    check::solution(position, &queens).map_err(|fault| fault.to_string())
}
