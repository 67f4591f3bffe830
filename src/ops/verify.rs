//! Re-checking every stored answer, with checkers and provers that share no code with the solvers.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use super::findings::Findings;
use super::schedule::{Queue, schedule};
use super::walk::walk;
use crate::engine::{Budget, Stop};
use crate::kinds::Kind;
use crate::model::{
    Claims, Emit, Error, Flags, Method, Options, Outcome, Plan, Result, Rows, Ruling, Solver,
    Status, Trial, fault_of,
};
use crate::store::{Db, Fact, Fetched, Recorded, Scope, Stored, Unloaded};

/// How many of a kind's claims that were beyond the budget are named in notes.
const MOST_NAMED: u64 = 10;

/// Something wrong with a puzzle or with one of its results.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Problem {
    /// The puzzle's kind.
    pub kind: &'static str,
    /// Its id.
    pub id: i64,
    /// The method of the result at fault; `None` if the fault is the puzzle's, or lies between two
    /// of its results.
    pub method: Option<Method>,
    /// What is wrong.
    pub fault: String,
}

/// What came of [`Database::verify`](crate::Database::verify).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Verified {
    /// How many results were checked.
    pub results: u64,
    /// How many problems were found.
    pub problems: u64,
    /// How many claims a deep check proved again.
    pub confirmed: u64,
    /// How many claims it could neither prove nor refute within its budget. They are not problems.
    pub beyond_budget: u64,
}

pub(crate) type OnProblem<'a> = dyn FnMut(Problem) -> Result<()> + 'a;

/// Reports each problem, in order of id, and adds to `verified`. With a plan for `proofs` it also
/// proves each claim again, on those threads and within that budget.
pub(crate) fn verify<K: Kind>(
    db: &Db,
    scope: &Scope,
    flags: &Flags,
    proofs: Option<&Plan>,
    verified: &mut Verified,
    report: &mut OnProblem,
) -> Result<()> {
    let inspector =
        Inspector::<K> { options: K::VerifyOptions::read(flags)?, shared: K::shared(db)? };
    let mut named = 0;
    let mut consume = |inspected: Inspected| {
        db.monitor.advance(inspected.puzzles);
        verified.results += inspected.results;
        verified.problems += inspected.problems.len() as u64;
        verified.confirmed += inspected.confirmed;
        verified.beyond_budget += inspected.beyond_budget.len() as u64;
        for note in inspected.beyond_budget.iter().take((MOST_NAMED - named) as usize) {
            db.monitor.note(note);
            named += 1;
        }
        inspected.problems.into_iter().try_for_each(&mut *report)
    };
    let inspect_stretch = |db: &Db, stretch: &Scope, emit: Emit<Inspected>| {
        let (methods, mut inspected) = (Arc::new(db.methods(K::NAME)?), Inspected::default());
        for row in db.puzzle_rows::<K>(stretch)?.iter() {
            db.monitor.check()?;
            let (id, puzzle) = db.decode::<K>(row)?;
            inspector.inspect(&Case::read(db, id, puzzle, &methods)?, None, &mut inspected)?;
        }
        emit(inspected)
    };
    let total = db.monitor.total(|| db.count(scope))?;
    db.monitor.stage(K::NAME, total, || match proofs {
        None => walk(db, scope, inspect_stretch, consume),
        // Proofs take any time, so they are shared out as solving is, outside any transaction.
        Some(plan) => {
            let (waiting, ready) = Default::default();
            let mut cases =
                Cases { db, rest: scope.clone(), waiting, ready, consume: &mut consume };
            schedule(K::NAME, &inspector, plan, &db.monitor, &mut cases)
        }
    })
}

/// A puzzle and its results, or what is wrong with the rows of each.
struct Case<K: Kind> {
    id: i64,
    puzzle: Result<K::Puzzle>,
    results: Vec<Recorded<K>>,
    /// What is stored about the puzzle itself. Only a deep check reads it.
    facts: Vec<(&'static Fact, Rows)>,
    methods: Arc<BTreeMap<i64, Method>>,
}

impl<K: Kind> Case<K> {
    fn read(
        db: &Db,
        id: i64,
        puzzle: Result<K::Puzzle>,
        methods: &Arc<BTreeMap<i64, Method>>,
    ) -> Result<Self> {
        let results = db.outcomes::<K>(id)?;
        Ok(Self { id, puzzle, results, facts: Vec::new(), methods: methods.clone() })
    }

    fn with_facts(mut self, db: &Db) -> Result<Self> {
        for fact in K::FACTS {
            let rows = fact.rows(db, self.id)?;
            self.facts.extend((!rows.is_empty()).then_some((fact, rows)));
        }
        Ok(self)
    }

    /// Works each stored fact out again. Each is a claim.
    fn check_facts(&self, puzzle: &K::Puzzle, budget: &Budget, out: &mut Inspected) -> Result<()> {
        for (fact, stored) in &self.facts {
            match K::work_out(fact, puzzle, &budget.restarted()) {
                Ok(actual) => match difference(fact, stored, &actual) {
                    Some(fault) => out.problems.push(self.problem(None, fault)),
                    None => out.confirmed += 1,
                },
                Err(Stop::Cancelled) => return Err(Error::interrupted()),
                Err(stop) => out.beyond_budget.push(format!(
                    "{} {}: its {} are not confirmed: {stop}",
                    K::NAME,
                    self.id,
                    fact.name
                )),
            }
        }
        Ok(())
    }

    fn problem(&self, method: Option<&Method>, fault: impl ToString) -> Problem {
        Problem { kind: K::NAME, id: self.id, method: method.cloned(), fault: fault.to_string() }
    }
}

/// A result that is legal and adds up.
struct Sound<'a, K: Kind> {
    method: &'a Method,
    stored: &'a Stored<K::Answer>,
    claims: Claims<K::Quantity>,
}

/// What came of some puzzles.
#[derive(Default)]
struct Inspected {
    puzzles: usize,
    results: u64,
    problems: Vec<Problem>,
    confirmed: u64,
    /// A note on each claim that was left open.
    beyond_budget: Vec<String>,
}

struct Inspector<K: Kind> {
    options: K::VerifyOptions,
    shared: K::Shared,
}

impl<K: Kind> Inspector<K> {
    /// Checks a case, and with a budget proves its claims.
    fn inspect(&self, case: &Case<K>, budget: Option<&Budget>, out: &mut Inspected) -> Result<()> {
        out.puzzles += 1;
        out.results += case.results.len() as u64;
        if let Ok(puzzle) = &case.puzzle
            && let Err(fault) = fault_of(K::audit(puzzle, &self.options))?
        {
            out.problems.push(case.problem(None, fault));
        }
        let mut sound = Vec::new();
        for (method_id, stored) in &case.results {
            let method = case.methods.get(method_id);
            match fault_of(self.check(&case.puzzle, method, stored))? {
                Ok(result) => sound.push(result),
                Err(fault) => out.problems.push(case.problem(method, fault)),
            }
        }
        out.problems.extend(contradiction(&sound).map(|fault| case.problem(None, fault)));
        if sound.len() == case.results.len() && !is_best_marked(case.puzzle.as_ref().ok(), &sound) {
            let fault = "is_best does not mark exactly one result, the best";
            out.problems.push(case.problem(None, fault));
        }
        match (&case.puzzle, budget) {
            (Ok(puzzle), Some(budget)) => {
                self.prove(case, puzzle, &sound, budget, out)?;
                case.check_facts(puzzle, budget, out)
            }
            _ => Ok(()),
        }
    }

    fn check<'a>(
        &self,
        puzzle: &Result<K::Puzzle>,
        method: Option<&'a Method>,
        stored: &'a Result<Stored<K::Answer>>,
    ) -> Result<Sound<'a, K>> {
        let stored = stored.as_ref().map_err(Error::input)?;
        let method = method.ok_or_else(|| Error::input("its method is missing"))?;
        match puzzle {
            Ok(puzzle) => K::verify(&self.shared, puzzle, method, &stored.outcome)?,
            Err(_) if stored.outcome.status >= Status::OutOfBudget => {}
            Err(fault) => return Err(Error::input(format!("the puzzle is ill-formed: {fault}"))),
        }
        Ok(Sound { method, stored, claims: K::claims(&stored.outcome) })
    }

    fn prove(
        &self,
        case: &Case<K>,
        puzzle: &K::Puzzle,
        results: &[Sound<K>],
        budget: &Budget,
        out: &mut Inspected,
    ) -> Result<()> {
        let mut trial = Trial::of(results.iter().map(|result| &result.claims));
        let stop = match trial.is_decided() {
            true => None,
            false => K::prove(&self.shared, puzzle, &mut trial, &budget.restarted()).err(),
        };
        if stop == Some(Stop::Cancelled) {
            return Err(Error::interrupted());
        }
        for Sound { method, stored, claims } in results {
            let mut refuted = None;
            for claim in &claims.unproved {
                match trial.ruling(claim) {
                    Ruling::Confirmed => out.confirmed += 1,
                    Ruling::RefutedBy(fact) => {
                        refuted
                            .get_or_insert_with(|| format!("it claims that {claim}, but {fact}"));
                    }
                    Ruling::Open => out.beyond_budget.push(format!(
                        "{} {}, {method}: not confirmed that {claim}{}",
                        K::NAME,
                        case.id,
                        stop.map(|stop| format!(": {stop}")).unwrap_or_default()
                    )),
                }
            }
            if let Some(mut fault) = refuted {
                let (answer, budget) = (&stored.outcome.answer, budget.restarted());
                let example = K::counterexample(&self.shared, puzzle, answer, &budget);
                fault.extend(example.map(|example| format!("; {example}")));
                out.problems.push(case.problem(Some(method), fault));
            }
        }
        Ok(())
    }
}

/// The first thing in a fact's stored rows that is not as it should be.
fn difference(Fact { name, columns, .. }: &Fact, stored: &Rows, actual: &Rows) -> Option<String> {
    let mut values = (stored.iter().zip(actual.iter()))
        .flat_map(|(stored, actual)| stored.values().zip(actual.values()).zip(&columns[1..]));
    match values.find(|((stored, actual), _)| stored != actual) {
        Some(((stored, actual), column)) => {
            Some(format!("the stored {name} have `{stored}` as its {column}, expected `{actual}`"))
        }
        None => (stored.len() != actual.len())
            .then(|| format!("found {} stored {name}, expected {}", stored.len(), actual.len())),
    }
}

/// The first two results that cannot both be right.
fn contradiction<K: Kind>(results: &[Sound<K>]) -> Option<String> {
    let mut pairs = (0..results.len())
        .flat_map(|later| results[..later].iter().map(move |earlier| (earlier, &results[later])));
    pairs.find_map(|(a, b)| {
        a.claims.iter().find_map(|one| {
            let other = b.claims.iter().find(|other| other.contradicts(one))?;
            Some(format!("`{}` says that {one}, and `{}` that {other}", a.method, b.method))
        })
    })
}

fn is_best_marked<K: Kind>(puzzle: Option<&K::Puzzle>, results: &[Sound<K>]) -> bool {
    let rank = |result: &Sound<K>| result.stored.rank::<K>(puzzle);
    let marked = results.iter().filter(|result| result.stored.is_best);
    marked.map(rank).eq(results.iter().map(rank).min())
}

/// To the scheduler, inspecting a case in depth is solving it.
impl<K: Kind> Solver for Inspector<K> {
    type Puzzle = Arc<Case<K>>;
    type Answer = Option<Result<Inspected>>;

    fn solve(&self, case: &Self::Puzzle, budget: &Budget) -> Outcome<Self::Answer> {
        let mut inspected = Inspected::default();
        let ending = self.inspect(case, Some(budget), &mut inspected);
        Outcome::new(Status::Solved, Some(ending.map(|()| inspected)))
    }

    fn bytes(case: &Self::Puzzle) -> usize {
        case.puzzle.as_ref().map_or(0, K::Solver::bytes)
    }
}

/// The cases of a scope on their way to the workers, and what comes back, put in order again.
struct Cases<'a> {
    db: &'a Db,
    /// The puzzles not yet fetched.
    rest: Scope,
    /// The ids fetched and not yet consumed.
    waiting: VecDeque<i64>,
    ready: BTreeMap<i64, Inspected>,
    consume: &'a mut dyn FnMut(Inspected) -> Result<()>,
}

impl<K: Kind> Queue<Inspector<K>> for Cases<'_> {
    fn fetch(&mut self, limit: usize, _idle: bool) -> Result<Option<Fetched<Arc<Case<K>>>>> {
        let db = self.db;
        let cases: Fetched<_> = db.snapshot(|| {
            let methods = Arc::new(db.methods(K::NAME)?);
            let case = |(id, loaded)| {
                let puzzle = match loaded {
                    Ok(puzzle) => Ok(puzzle),
                    Err(Unloaded::IllFormed(fault)) => Err(fault),
                    Err(Unloaded::Stopped(stop)) => return Err(stop.into()),
                };
                Ok((id, Ok(Arc::new(Case::read(db, id, puzzle, &methods)?.with_facts(db)?))))
            };
            // The plain checks need each puzzle, however small the budget of its proofs.
            let puzzles = db.next_puzzles::<K>(&self.rest, limit, &db.monitor.budget())?;
            puzzles.into_iter().map(case).collect()
        })?;
        let Some((last, _)) = cases.last() else { return Ok(None) };
        self.rest = self.rest.after(*last);
        self.waiting.extend(cases.iter().map(|(id, _)| id));
        Ok(Some(cases))
    }

    fn deliver(&mut self, findings: Findings<Inspector<K>>) -> Result<()> {
        for (id, outcome) in findings.into_outcomes() {
            self.ready.insert(id, outcome.answer.transpose()?.unwrap_or_default());
        }
        while let Some(inspected) = self.waiting.front().and_then(|id| self.ready.remove(id)) {
            self.waiting.pop_front();
            (self.consume)(inspected)?;
        }
        Ok(())
    }
}
