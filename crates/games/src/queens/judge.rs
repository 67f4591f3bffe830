//! Judging solutions and counts.

use puzzledb_engine::queens::{Position, Square, check};
use puzzledb_engine::{Stop, Turn};
use rustc_hash::FxHashSet;

use super::game::Queens;
use super::prove::{self, Count};
use super::puzzle::Answer;
use super::solver::MethodName;
use super::totals::Total;
use crate::game::{Case, Claims, Judge, Judgement, Quantity, Symmetric, Trial, share};
use crate::model::{Choice, Error, Method, Outcome, Result, Status, ValueRef, bail, counted};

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
            let status = outcome.status.name();
            return fail(format!("the solution and its count do not fit the status `{status}`"));
        }
        if fundamental.is_some() && !position.queens().is_empty() {
            return fail("only an empty board has a fundamental count".to_owned());
        }
        let method = MethodName::named(&method.name);
        let lists = matches!(method, Some(MethodName::All | MethodName::Backtrack));
        if !list.is_empty() && (!lists || count.is_none()) {
            return fail("solutions are listed, which this result does not allow".to_owned());
        }
        let Some(count) = *count else { return Ok(()) };
        if let Some(classes) = fundamental.filter(|it| !(count.div_ceil(8)..=count).contains(it)) {
            let classes = ValueRef::from(classes);
            return fail(format!("{count} solutions cannot have {classes} fundamental ones"));
        }
        if lists {
            let different: FxHashSet<_> = list.iter().map(|(solution, _)| solution).collect();
            if [list.len(), different.len()] != [count as usize; 2] {
                return fail(format!(
                    "the count is {count}, but {} different solutions are listed",
                    different.len()
                ));
            }
            check_classes(position, &outcome.answer)?;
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

    fn prove(case: &Case<Self>, trial: &mut Trial<Count>) -> Result<(), Stop> {
        prove::prove(case.puzzle, trial, case.budget)
    }

    fn needs_best(position: &Position, answer: &str) -> bool {
        Total::parse(position.size(), answer).is_some()
    }

    /// So many positions have one or two solutions that a guess at their number would often be right.
    fn unasked(
        position: &Position,
        method: Option<&MethodName>,
        answer: &str,
    ) -> Option<&'static str> {
        let is_asked = position.queens().is_empty() || matches!(method, Some(MethodName::Count));
        (!is_asked && matches!(Total::parse(position.size(), answer), Some(Total::Count(_))))
            .then_some("found a number, expected squares; the method `count` asks for a number")
    }

    /// A method that gives every solution, or their number, is not answered by one.
    fn check_against(
        case: &Case<Self>,
        method: &MethodName,
        answer: &str,
    ) -> Result<Option<Judgement>> {
        let &Case { puzzle: position, budget, .. } = case;
        let total = Total::parse(position.size(), answer);
        Ok(match (method, total) {
            (MethodName::Count, None) if Square::parse_list(answer).is_ok() => {
                Some(Judgement::wrong("found squares, expected the number of solutions"))
            }
            (MethodName::All | MethodName::Backtrack, Some(Total::Count(_))) => {
                Some(Judgement::wrong("found a number, expected the list of solutions"))
            }
            (MethodName::All | MethodName::Backtrack, None) => {
                let only = Square::parse_list(answer).ok().map(|queens| Total::List(vec![queens]));
                only.map(|list| list.judge(position, None, budget)).transpose()?
            }
            _ => None,
        })
    }

    fn check(case: &Case<Self>, best: Option<&Outcome<Answer>>, answer: &str) -> Result<Judgement> {
        let &Case { puzzle: position, budget, .. } = case;
        if let Some(total) = Total::parse(position.size(), answer) {
            return total.judge(position, best.and_then(|best| best.answer.count), budget);
        }
        let queens = match Square::parse_list(answer) {
            Ok(queens) => queens,
            Err(fault) => return Ok(Judgement::malformed(fault.to_string())),
        };
        Ok(match check::solution(position, &queens) {
            Ok(()) => Judgement::correct(format!(
                "{}, and none attacks another",
                counted(position.size(), "queen")
            )),
            Err(fault) if queens.is_empty() => Judgement::malformed(fault.to_string()),
            Err(fault) => {
                Judgement::partly_right(fault.to_string(), Some(credit(position, &queens)))
            }
        })
    }
}

/// On an empty board one listed solution of each class has the size of that class. On another, none has.
fn check_classes(position: &Position, Answer { fundamental, list, .. }: &Answer) -> Result<()> {
    let (mut covered, mut classes) = (FxHashSet::default(), 0);
    for (text, copies) in list.iter().filter_map(|(text, copies)| Some((text, (*copies)?))) {
        let solution = Position::parse(position.size(), text).map_err(Error::input)?;
        let before = covered.len();
        for turn in Turn::all() {
            covered.insert(Queens::disguised(&solution, &turn)?);
        }
        let new = covered.len() - before;
        if new != copies || new == 0 {
            let copies =
                format!("has {copies} as its copies, but stands for {}", counted(new, "solution"));
            bail!("the fundamental solution `{text}` {copies}");
        }
        classes += 1;
    }
    let wanted = if position.queens().is_empty() { list.len() } else { 0 };
    if covered.len() != wanted || fundamental.unwrap_or(0) != classes {
        bail!("the {classes} fundamental solutions that are listed do not fit the counts");
    }
    Ok(())
}

/// The share of the missing queens that `answer` puts where no other attacks them. It earns nothing if
/// it leaves out a placed queen, or has more queens or squares than the board.
fn credit(position: &Position, answer: &[Square]) -> f64 {
    let (size, placed) = (position.size(), position.queens());
    let is_added = |queen: &&Square| placed.binary_search(queen).is_err();
    let kept = answer.len() - answer.iter().filter(is_added).count();
    if answer.len() > size || kept < placed.len() || Position::new(size, answer.to_vec()).is_err() {
        return 0.0;
    }
    let lines = |queen: &Square| {
        let (rank, file) = (i64::from(queen.rank), i64::from(queen.file));
        [rank, file, rank + file, rank - file].into_iter().enumerate()
    };
    let mut on_line = rustc_hash::FxHashMap::<_, u32>::default();
    for line in answer.iter().flat_map(lines) {
        *on_line.entry(line).or_default() += 1;
    }
    let safe =
        answer.iter().filter(is_added).filter(|it| lines(it).all(|line| on_line[&line] == 1));
    share(safe.count(), size.saturating_sub(placed.len()))
}

fn judge(position: &Position, text: &str) -> Result<(), String> {
    let queens = Square::parse_list(text).map_err(|fault| fault.to_string())?;
    check::solution(position, &queens).map_err(|fault| fault.to_string())
}
