//! Judging players' answers.

use super::show::chosen_result;
use super::solve::solver_of;
use crate::kinds::Kind;
use crate::model::{
    CHECK_TIMEOUT, Error, Judgement, Plan, Result, Solver, Status, Verdict, fault_of,
};
use crate::store::{Db, Scope};

/// The judgement of one answer.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Mark {
    /// The puzzle's id.
    pub id: i64,
    /// How good the answer is.
    pub verdict: Verdict,
    /// Why, or the answer's first fault.
    pub detail: String,
}

/// Judges each answer to the puzzle with that id or name. A puzzle that cannot be found spoils
/// only its own answers.
pub(crate) fn check<K: Kind>(db: &Db, answers: &[(&str, &str)]) -> Result<Vec<Result<Mark>>> {
    let (shared, budget) = (K::shared(db)?, db.monitor.budget());
    let puzzles: Vec<_> = answers.iter().map(|&(puzzle, _)| puzzle).collect();
    let ids = db.resolve_all(&Scope::all(K::NAME), &puzzles)?;
    let mark = |id, answer: &str| {
        db.monitor.check()?;

        let (puzzle, best) =
            db.snapshot(|| Ok((db.puzzle::<K>(id)?, chosen_result::<K>(db, id, None)?)))?;
        let (best, answer) = (best.map(|best| best.outcome), answer.trim());
        let Judgement { verdict, detail } =
            match answer.eq_ignore_ascii_case(Status::Unsolvable.name()) {
                true => judge_no_answer::<K>(db, &puzzle, best.map(|best| best.status))?,
                false => K::check(&shared, &puzzle, best.as_ref(), answer, &budget)?,
            };
        Ok(Mark { id, verdict, detail })
    };
    ids.into_iter()
        .zip(answers)
        .map(|(id, (_, answer))| fault_of(id.and_then(|id| mark(id, answer))))
        .collect()
}

/// Judges the claim that a puzzle has no answer, solving it if what is stored does not say.
fn judge_no_answer<K: Kind>(
    db: &Db,
    puzzle: &K::Puzzle,
    stored: Option<Status>,
) -> Result<Judgement> {
    let status = match stored {
        Some(status) if status <= Status::BestFound => status,
        _ => {
            let (solver, _) = solver_of::<K>(&Plan::default(), K::Shared::default())?;
            solver.solve(puzzle, &db.monitor.budget().with_timeout(CHECK_TIMEOUT)).status
        }
    };
    match status {
        Status::Unsolvable => Ok(Judgement::correct("the puzzle has no answer")),
        Status::Solved | Status::BestFound => Ok(Judgement::wrong("the puzzle has an answer")),
        _ => Err(Error::input("whether the puzzle has an answer is not known; `solve` it first")),
    }
}
