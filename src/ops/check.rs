//! Judging one answer.

use std::collections::BTreeMap;

use super::show::chosen_result;
use super::solve::solver_of;
use crate::engine::Budget;
use crate::kinds::{Kind, final_answer, may_claim_none};
use crate::model::{
    CHECK_TIMEOUT, Error, Judgement, OPTION, Outcome, Plan, Result, Solver, Status, Value,
    ValueRef, Verdict,
};
use crate::store::{Attempt, Db, NewAttempts, Scope};

/// The judgement of one answer.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Mark {
    /// The puzzle's id; or with no database, the answer's place among those given, from 0.
    pub id: i64,
    /// How good the answer is.
    pub verdict: Verdict,
    /// Why, or the answer's first fault.
    pub detail: String,
    /// Whether it is wrong because it could not be read as an answer at all.
    pub malformed: bool,
    /// How much of a correct answer it is, from 0 to 1; `None` if what is correct is not known.
    pub credit: Option<f64>,
    /// The answer that was found in the reply, if one was looked for and found.
    pub extracted: Option<String>,
}

impl Mark {
    /// What is kept of it. The answer is the whole reply, unless one was extracted from it.
    pub(super) fn attempt<'a>(&'a self, player: &'a str, reply: &'a str) -> Attempt<'a> {
        let Self { id, verdict, malformed, credit, ref detail, ref extracted } = *self;
        let (reply, verdict) = (reply.trim(), Some(verdict));
        let answer = extracted.as_deref().unwrap_or(reply);
        Attempt { id, player, answer, reply, verdict, malformed, credit, detail, extra: None }
    }
}

/// Where the puzzles are, how to read the answers, and whether to keep them.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CheckOptions {
    /// Only this set's puzzles. Sets made from others share names and puzzles with them.
    pub set: Option<String>,
    /// Whether answers are replies in prose, to be marked on what they finally say.
    pub extract: bool,
    /// Whether to keep the answers in the view `attempt`.
    pub save: bool,
    /// Whose they are. A sheet's column of players or students comes first, and its `model` does not.
    pub player: Option<String>,
    /// The `source` of the attempts, instead of their file's name. Equal answers from two sources both count.
    pub source: Option<String>,
    /// The header of a sheet's column that says which puzzle, or a path such as `doc.puzzle`.
    pub puzzle_column: Option<String>,
    /// Judge whether the answers are what this method gives, rather than the best.
    pub method: Option<String>,
    /// The method's own options, by name: `("horizon", "2")`.
    pub flags: Vec<(String, String)>,
}

/// The options that bear on a mark, as an attempt keeps them.
#[derive(Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
struct Marking {
    extract: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    method: Option<String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    flags: BTreeMap<String, String>,
}

impl CheckOptions {
    pub(super) fn named_player(&self) -> Option<&str> {
        self.player.as_deref().filter(|player| !player.trim().is_empty())
    }

    /// Their [`Marking`] as JSON, unless it is the default.
    pub(super) fn marking(&self) -> Option<String> {
        let Self { extract, method, flags, .. } = self.clone();
        let marking = Marking { extract, method, flags: flags.into_iter().collect() };
        (marking != Marking::default()).then(|| serde_json::json!(marking).to_string())
    }

    pub(super) fn of_marking(json: Option<&str>) -> Result<Self> {
        let Marking { extract, method, flags } =
            serde_json::from_str(json.unwrap_or("{}")).map_err(Error::database)?;
        Ok(Self { extract, method, flags: flags.into_iter().collect(), ..Self::default() })
    }
}

/// The best result of a puzzle, if judging `reply` needs it.
pub(super) fn best_for<K: Kind>(
    db: &Db,
    id: i64,
    puzzle: &K::Puzzle,
    reply: &str,
) -> Result<Option<Outcome<K::Answer>>> {
    if !needs_best::<K>(puzzle, reply) {
        return Ok(None);
    }
    Ok(chosen_result::<K>(db, id, None)?.map(|best| best.outcome))
}

pub(super) fn needs_best<K: Kind>(puzzle: &K::Puzzle, reply: &str) -> bool {
    K::needs_best(puzzle, reply) || may_claim_none(reply)
}

/// Whether an answer is that the puzzle has none.
fn is_claim(answer: &str) -> bool {
    answer.trim().eq_ignore_ascii_case(Status::Unsolvable.name())
}

/// What judges a kind's answers, on any thread.
pub(super) struct Marker<'a, K: Kind> {
    shared: &'a K::Shared,
    extract: bool,
    /// The method that answers are held to, if any.
    solver: Option<K::Solver>,
}

impl<'a, K: Kind> Marker<'a, K> {
    /// `for_solver` gives what a solver takes for its own, if the options name a method.
    pub(super) fn new(
        shared: &'a K::Shared,
        options: &CheckOptions,
        for_solver: impl FnOnce() -> Result<K::Shared>,
    ) -> Result<Self> {
        let plan = Plan {
            method: options.method.clone(),
            flags: options.flags.clone(),
            ..Plan::default()
        };
        let is_held = plan.method.is_some() || !plan.flags.is_empty();
        let solver = is_held.then(|| solver_of::<K>(&plan, for_solver()?)).transpose()?;
        Ok(Self { shared, extract: options.extract, solver: solver.map(|(solver, _)| solver) })
    }

    fn judge(
        &self,
        puzzle: &K::Puzzle,
        best: Option<&Outcome<K::Answer>>,
        answer: &str,
        budget: &Budget,
    ) -> Result<Judgement> {
        if let Some(fault) = K::unasked(puzzle, self.solver.as_ref(), answer) {
            return Ok(Judgement::malformed(fault));
        }
        if let Some(solver) = &self.solver
            && let Some(judgement) = K::check_against(self.shared, solver, puzzle, answer, budget)?
        {
            return Ok(judgement);
        }
        match is_claim(answer) || K::says_none(puzzle, answer) {
            true => judge_no_answer::<K>(puzzle, best, budget),
            false => K::check(self.shared, puzzle, best, answer, budget),
        }
    }

    pub(super) fn mark(
        &self,
        id: i64,
        puzzle: &K::Puzzle,
        best: Option<&Outcome<K::Answer>>,
        reply: &str,
        budget: &Budget,
    ) -> Result<Mark> {
        let found = self.extract.then(|| final_answer::<K>(puzzle, reply));
        let Judgement { verdict, detail, is_malformed, credit } = match &found {
            None => self.judge(puzzle, best, reply.trim(), budget)?,
            Some(Ok(answer)) => self.judge(puzzle, best, answer, budget)?,
            Some(Err(fault)) => Judgement::malformed(fault.to_string()),
        };
        budget.check()?;
        let extracted = found.and_then(Result::ok);
        Ok(Mark { id, verdict, detail, malformed: is_malformed, credit, extracted })
    }
}

/// Judges an answer to the puzzle with this id or name.
pub(crate) fn check<K: Kind>(
    db: &Db,
    scope: &Scope,
    (label, reply): (&str, &str),
    options: &CheckOptions,
    budget: &Budget,
) -> Result<Mark> {
    let (id, puzzle, best) = db.snapshot(|| {
        let id = db.resolve(scope, label)?;
        let puzzle = db.puzzle::<K>(id)?;
        best_for::<K>(db, id, &puzzle, reply).map(|best| (id, puzzle, best))
    })?;
    let shared = db.kept_shared::<K>()?;
    let marker = Marker::<K>::new(&shared, options, || K::shared(db))?;
    let mark = marker.mark(id, &puzzle, best.as_ref(), reply, budget)?;
    if options.save {
        let no_player = || Error::usage("an attempt needs the name of its player");
        let (player, source) =
            (options.named_player().ok_or_else(no_player)?, options.source.as_deref());
        // One answer is a file of its own, so saving it again adds nothing.
        let place = format!("{} {id} {}", source.unwrap_or_default(), reply.trim());
        let mut attempts = NewAttempts::begin(db, K::NAME, &place)?;
        attempts.push(player, 0, Some(&mark.attempt(player, reply)))?;
        let unless_edited = || match db.puzzle::<K>(id)? == puzzle {
            true => Ok(Vec::new()),
            false => Err(Error::input("the puzzle was edited meanwhile; check the answer again")),
        };
        if attempts.save(source, options.marking().as_deref(), &unless_edited)?.new == 0 {
            db.monitor.note(format!(
                "this answer was saved before; with another {OPTION}source it counts as another run"
            ));
        }
    }
    Ok(mark)
}

/// The verdict alone, for SQL.
pub(crate) fn verdict<K: Kind>(
    db: &Db,
    label: ValueRef,
    answer: ValueRef,
    budget: &Budget,
) -> Result<Value> {
    let (label, answer) = (label.to_string(), answer.to_string());
    let mark =
        check::<K>(db, &Scope::all(K::NAME), (&label, &answer), &CheckOptions::default(), budget)?;
    Ok(Value::of(mark.verdict.name()))
}

/// Judges the claim that a puzzle has no answer, solving it if what is stored does not say.
fn judge_no_answer<K: Kind>(
    puzzle: &K::Puzzle,
    best: Option<&Outcome<K::Answer>>,
    budget: &Budget,
) -> Result<Judgement> {
    let status = match best.map(|best| best.status) {
        Some(status) if status <= Status::BestFound => status,
        _ => {
            let (solver, _) = solver_of::<K>(&Plan::default(), K::Shared::default())?;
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
