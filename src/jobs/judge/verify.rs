//! Re-checking every stored answer, with checkers and provers that share no code with the solvers.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use puzzledb_engine::{Budget, Stop};
use puzzledb_games::any::{AnyCase, AnyPuzzle, AnyShared, Auditor};
use puzzledb_games::game::{Plan, Solver};
use puzzledb_games::model::{
    Emit, Error, Flags, Job, Method, Outcome, Result, Rows, Status, bail, fault_of,
};

use crate::jobs::solve::findings::Findings;
use crate::jobs::solve::schedule::{Queue, schedule};
use crate::jobs::walk::walk;
use crate::jobs::{Database, Selection};
use crate::store::{Fact, Fetched, Outcomes, Recorded, Scope, Store, Stored, StoredGame, Unloaded};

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

/// What [`Database::verify`] looks for beside the usual.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct VerifyOptions {
    /// The kinds' own options, by name: `("given", "")`.
    pub flags: Vec<(String, String)>,
    /// Whether to prove again what only a search can: optima, lower bounds, counts, grades, that a
    /// list is complete, and that a puzzle has no answer.
    pub deep: bool,
    /// The most time for the proofs about one puzzle, instead of [`Self::DEFAULT_TIMEOUT`].
    pub timeout: Option<Duration>,
    /// The most bytes of memory for them, instead of 2 GB.
    pub memory: Option<usize>,
    /// The number of threads that prove, instead of one for each core.
    pub threads: Option<usize>,
}

impl VerifyOptions {
    /// The time for the proofs about one puzzle, unless [`Self::timeout`] gives another.
    pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(5);

    /// How the proofs are run, if there are any.
    fn proofs(&self) -> Option<Plan> {
        let Self { deep, threads, timeout, memory, .. } = *self;
        let timeout = timeout.or(Some(Self::DEFAULT_TIMEOUT));
        deep.then(|| Plan { threads, timeout, memory, ..Plan::default() })
    }
}

impl Database {
    /// Checks that each stored answer is legal and adds up and that no two results contradict each
    /// other, with code that shares nothing with the solvers, and gives `report` each problem. It
    /// fails if the file itself is damaged.
    ///
    /// ```
    /// use puzzledb::{Database, ReadOptions, Selection, SolveOptions, Source, Target, VerifyOptions};
    ///
    /// let folder = tempfile::tempdir()?;
    /// let db = Database::open(folder.path().join("puzzles.db"))?;
    /// let (read, target) = (ReadOptions::default(), Target::default());
    /// db.import_sources("queens", &[Source::text("boards", "3\n")], &read, &target, |_| Ok(()))?;
    /// db.solve(&SolveOptions::default())?;
    ///
    /// let mut options = VerifyOptions::default();
    /// options.deep = true;
    /// let verified = db.verify(&Selection::default(), &options, |_| Ok(()))?;
    /// // Three queens have no solution, and so no fundamental one.
    /// assert_eq!((verified.problems, verified.confirmed, verified.beyond_budget), (0, 2, 0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn verify(
        &self,
        selection: &Selection,
        options: &VerifyOptions,
        mut report: impl FnMut(Problem) -> Result<()>,
    ) -> Result<Verified> {
        let db = &self.db;
        if let Some(damage) = db.damage()? {
            bail!(Database, "the database is corrupt: {damage}");
        }
        let (proofs, mut verified) = (options.proofs(), Verified::default());
        for (kind, scope) in selection.scopes(db)? {
            if selection.kind.is_some() {
                kind.check_flags(&[Job::Verify], None, &options.flags)?;
            }
            let (flags, proofs) = (&options.flags, proofs.as_ref());
            verify(db, kind.game, &scope, flags, proofs, &mut verified, &mut report)?;
        }
        Ok(verified)
    }
}

/// Reports each problem, in order of id, and adds to `verified`. With a plan for `proofs` it also
/// proves each claim again, on those threads and within that budget.
fn verify(
    db: &Store,
    game: &dyn StoredGame,
    scope: &Scope,
    flags: &Flags,
    proofs: Option<&Plan>,
    verified: &mut Verified,
    report: &mut OnProblem,
) -> Result<()> {
    let inspector = Inspector { game, audit: game.auditor(flags)?, shared: game.shared(db)? };
    // Only an option asks for the other columns to be checked.
    let (reads_extra, mut named) = (!flags.is_empty(), 0);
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
    let inspect_stretch = |db: &Store, stretch: &Scope, emit: Emit<Inspected>| {
        let (methods, mut inspected) = (Arc::new(db.methods(game.name())?), Inspected::default());
        let mut outcomes = Outcomes::up_to(db, game, stretch.last);
        for row in db.puzzle_rows(game, stretch)?.iter() {
            db.monitor.check()?;
            let (id, puzzle) = db.decode(game, row)?;
            let ([_id, _name, extra], _) = row.split();
            let extra = extra.text().ok().filter(|_| reads_extra).map(str::to_owned);
            let case = Case { extra, ..Case::new(game, id, puzzle, outcomes.of(id)?, &methods) };
            inspector.inspect(&case, None, &mut inspected)?;
        }
        emit(inspected)
    };
    let total = db.monitor.total(|| db.count(scope))?;
    db.monitor.stage(game.name(), total, || match proofs {
        None => walk(db, scope, inspect_stretch, consume),
        // Proofs take any time, so they are shared out as solving is, outside any transaction.
        Some(plan) => {
            let (waiting, ready) = Default::default();
            let mut cases = Cases {
                db,
                game,
                reads_extra,
                rest: scope.clone(),
                waiting,
                ready,
                consume: &mut consume,
            };
            schedule(game.name(), &inspector, plan, &db.monitor, &mut cases)
        }
    })
}

/// A puzzle and its results, or what is wrong with the rows of each.
struct Case {
    kind: &'static str,
    id: i64,
    puzzle: Result<AnyPuzzle>,
    /// Its other columns, if they are to be checked.
    extra: Option<String>,
    results: Vec<Recorded>,
    /// What is stored about the puzzle itself. Only a deep check reads it.
    facts: Vec<(&'static Fact, Rows)>,
    methods: Arc<BTreeMap<i64, Method>>,
}

impl Case {
    fn new(
        game: &dyn StoredGame,
        id: i64,
        puzzle: Result<AnyPuzzle>,
        results: Vec<Recorded>,
        methods: &Arc<BTreeMap<i64, Method>>,
    ) -> Self {
        Self {
            kind: game.name(),
            id,
            puzzle,
            extra: None,
            results,
            facts: Vec::new(),
            methods: methods.clone(),
        }
    }

    fn with_facts(mut self, db: &Store, game: &dyn StoredGame) -> Result<Self> {
        for fact in game.schema().facts {
            let rows = fact.rows(db, self.id)?;
            self.facts.extend((!rows.is_empty()).then_some((fact, rows)));
        }
        Ok(self)
    }

    /// Works each stored fact out again. Each is a claim.
    fn check_facts(&self, puzzle: &AnyPuzzle, budget: &Budget, out: &mut Inspected) -> Result<()> {
        for (fact, stored) in &self.facts {
            let (outcome, mut actual) =
                ((fact.solver)().solve(puzzle, &budget.restarted()), Rows::new(fact.columns.len()));
            (fact.write)(self.id, &outcome, &mut actual);
            match outcome.cut {
                None => match difference(fact, stored, &actual) {
                    Some(fault) => out.problems.push(self.problem(None, fault)),
                    None => out.confirmed += 1,
                },
                Some(Stop::Cancelled) => return Err(Error::interrupted()),
                Some(stop) => out.beyond_budget.push(format!(
                    "{} {}: its {} are not confirmed: {stop}",
                    self.kind, self.id, fact.name
                )),
            }
        }
        Ok(())
    }

    fn problem(&self, method: Option<&Method>, fault: impl ToString) -> Problem {
        Problem { kind: self.kind, id: self.id, method: method.cloned(), fault: fault.to_string() }
    }
}

/// A result that is legal and adds up.
type Sound<'a> = (&'a Method, &'a Stored);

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

struct Inspector<'a> {
    game: &'a dyn StoredGame,
    audit: Auditor,
    shared: AnyShared,
}

impl Inspector<'_> {
    /// Checks a case, and with a budget proves its claims.
    fn inspect(&self, case: &Case, budget: Option<&Budget>, out: &mut Inspected) -> Result<()> {
        out.puzzles += 1;
        out.results += case.results.len() as u64;
        if let Ok(puzzle) = &case.puzzle
            && let Err(fault) = fault_of((self.audit)(puzzle, case.extra.as_deref()))?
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
        if sound.len() > 1 {
            let results =
                Vec::from_iter(sound.iter().map(|&(method, stored)| (method, &stored.outcome)));
            out.problems
                .extend(self.game.contradiction(&results).map(|fault| case.problem(None, fault)));
        }
        if sound.len() == case.results.len()
            && !self.is_best_marked(case.puzzle.as_ref().ok(), &sound)
        {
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
        puzzle: &Result<AnyPuzzle>,
        method: Option<&'a Method>,
        stored: &'a Result<Stored>,
    ) -> Result<Sound<'a>> {
        let stored = stored.as_ref().map_err(Error::input)?;
        let method = method.ok_or_else(|| Error::input("its method is missing"))?;
        match puzzle {
            Ok(puzzle) => self.game.verify(&self.shared, puzzle, method, &stored.outcome)?,
            Err(_) if stored.outcome.status >= Status::OutOfBudget => {}
            Err(fault) => bail!("the puzzle is ill-formed: {fault}"),
        }
        Ok((method, stored))
    }

    fn prove(
        &self,
        case: &Case,
        puzzle: &AnyPuzzle,
        results: &[Sound],
        budget: &Budget,
        out: &mut Inspected,
    ) -> Result<()> {
        let outcomes = Vec::from_iter(results.iter().map(|(_, stored)| &stored.outcome));
        let proofs =
            self.game.prove(AnyCase { shared: &self.shared, puzzle, budget }, &outcomes)?;
        for (&(method, _), proof) in results.iter().zip(proofs) {
            out.confirmed += proof.confirmed;
            let note = |claim| format!("{} {}, {method}: {claim}", case.kind, case.id);
            out.beyond_budget.extend(proof.open.iter().map(note));
            out.problems.extend(proof.refutation.map(|fault| case.problem(Some(method), fault)));
        }
        Ok(())
    }

    fn is_best_marked(&self, puzzle: Option<&AnyPuzzle>, results: &[Sound]) -> bool {
        let all = || results.iter().map(|&(_, stored)| stored);
        match Vec::from_iter(all().filter(|stored| stored.is_best))[..] {
            [best] => {
                all().all(|other| self.game.compare(puzzle, &best.outcome, &other.outcome).is_le())
            }
            _ => results.is_empty(),
        }
    }
}

/// The first thing in a fact's stored rows that is not as it should be.
fn difference(Fact { name, columns, .. }: &Fact, stored: &Rows, actual: &Rows) -> Option<String> {
    let mut values = (stored.iter().zip(actual.iter()))
        .flat_map(|(stored, actual)| stored.values().zip(actual.values()).zip(*columns));
    match values.find(|((stored, actual), _)| stored != actual) {
        Some(((stored, actual), column)) => {
            Some(format!("the stored {name} have `{stored}` as its {column}, expected `{actual}`"))
        }
        None => (stored.len() != actual.len())
            .then(|| format!("found {} stored {name}, expected {}", stored.len(), actual.len())),
    }
}

type Inspection = Option<Result<Inspected>>;

/// To the scheduler, inspecting a case in depth is solving it.
impl Solver for Inspector<'_> {
    type Puzzle = Arc<Case>;
    type Answer = Inspection;

    fn solve(&self, case: &Self::Puzzle, budget: &Budget) -> Outcome<Self::Answer> {
        let mut inspected = Inspected::default();
        let ending = self.inspect(case, Some(budget), &mut inspected);
        Outcome::new(Status::Solved, Some(ending.map(|()| inspected)))
    }

    fn bytes(&self, case: &Self::Puzzle) -> usize {
        case.puzzle.as_ref().map_or(0, |puzzle| self.game.bytes(puzzle))
    }
}

/// The cases of a scope on their way to the workers, and what comes back, put in order again.
struct Cases<'a> {
    db: &'a Store,
    game: &'a dyn StoredGame,
    reads_extra: bool,
    /// The puzzles not yet fetched.
    rest: Scope,
    /// The ids fetched and not yet consumed.
    waiting: VecDeque<i64>,
    ready: BTreeMap<i64, Inspected>,
    consume: &'a mut dyn FnMut(Inspected) -> Result<()>,
}

impl Queue<Arc<Case>, Inspection> for Cases<'_> {
    fn fetch(&mut self, limit: usize, _idle: bool) -> Result<Option<Fetched<Arc<Case>>>> {
        let (db, game) = (self.db, self.game);
        let cases: Fetched<_> = db.snapshot(|| {
            let methods = Arc::new(db.methods(game.name())?);
            let case = |(id, loaded)| {
                let puzzle = match loaded {
                    Ok(puzzle) => Ok(puzzle),
                    Err(Unloaded::IllFormed(fault)) => Err(fault),
                    Err(Unloaded::Stopped(stop)) => return Err(stop.into()),
                };
                let extra = if self.reads_extra { db.extra(game, id)? } else { None };
                let case =
                    Case { extra, ..Case::new(game, id, puzzle, db.outcomes(game, id)?, &methods) };
                Ok((id, Ok(Arc::new(case.with_facts(db, game)?))))
            };
            // The plain checks need each puzzle, however small the budget of its proofs.
            let puzzles = db.next_puzzles(game, &self.rest, limit, &db.monitor.budget())?;
            puzzles.into_iter().map(case).collect()
        })?;
        let Some((last, _)) = cases.last() else { return Ok(None) };
        self.rest = self.rest.after(*last);
        self.waiting.extend(cases.iter().map(|(id, _)| id));
        Ok(Some(cases))
    }

    fn deliver(&mut self, findings: Findings<Arc<Case>, Inspection>) -> Result<()> {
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
