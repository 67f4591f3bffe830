//! Solving what a database holds.

use std::collections::BTreeSet;
use std::time::Instant;

use super::findings::Findings;
use super::run::{Baseline, Recorder, Run};
use crate::engine::Stop;
use crate::model::{
    Choice, Error, Game, Method, Options, Outcome, Plan, Result, Solved, Tally, one_of,
};
use crate::store::{Db, Piece, Saver, Scope, Stored, Tables};

/// The solver that a plan asks for, and the method that its results are recorded under.
pub(super) fn solver_of<K: Game>(plan: &Plan, shared: K::Shared) -> Result<(K::Solver, Method)> {
    let name = match &plan.method {
        Some(name) => K::MethodName::named(name)
            .ok_or_else(|| no_such_method(K::NAME, name, &K::MethodName::names()))?,
        None => K::MethodName::ALL[0],
    };
    let solver = K::solver(name, K::SolveOptions::read(&plan.flags)?, shared)?;
    let method = Method::new(name.name(), K::recorded_options(&solver));
    Ok((solver, method))
}

/// The same, for results that will be stored.
pub(super) fn stored_solver_of<K: Tables>(db: &Db, plan: &Plan) -> Result<(K::Solver, Method)> {
    let (solver, method) = solver_of::<K>(plan, K::shared(db)?)?;
    K::before_solving(db, &solver).map(|()| (solver, method))
}

pub(crate) fn no_such_method(kind: &str, name: &str, known: &[&str]) -> Error {
    Error::usage(format!("{kind} has no method `{name}`; expected {}", one_of(known)))
}

pub(crate) fn solve<K: Tables>(db: &Db, scope: &Scope, plan: &Plan) -> Result<Solved> {
    // Preparing a solver may store what it reads, which must not change before the baseline notes it.
    let ((solver, method), baseline) =
        db.beside_readers(|| Ok((stored_solver_of::<K>(db, plan)?, Baseline::take::<K>(db)?)))?;
    let (method_id, stage) =
        (db.find_method(K::NAME, &method)?, &format!("{} {}", K::NAME, method.name));
    let run =
        Run { db, stage, pending: scope.unsolved(method_id, plan), method_id, plan, baseline };
    let mut results = Results::<K> {
        db,
        plan,
        method: &method,
        started: Instant::now(),
        ids: None,
        long_jobs: BTreeSet::new(),
        kind: std::marker::PhantomData,
    };
    let mut tally = Tally::default();
    let ending = run.work::<K, _>(&solver, &mut results, &mut tally);
    let solved = Solved { kind: K::NAME, method, tally };
    db.monitor.observer().solved(&solved);
    ending.map(|()| solved)
}

/// Records findings as results of one method and one run.
struct Results<'a, K> {
    db: &'a Db,
    plan: &'a Plan,
    method: &'a Method,
    started: Instant,
    /// The ids of the method and the run, once there has been something to record.
    ids: Option<(i64, i64)>,
    long_jobs: BTreeSet<i64>,
    kind: std::marker::PhantomData<K>,
}

impl<K: Tables> Results<'_, K> {
    fn ids(&mut self) -> Result<(i64, i64)> {
        if let Some(ids) = self.ids {
            return Ok(ids);
        }
        let method_id = self.db.method_id(K::NAME, self.method)?;
        let run_id = self.db.start_run(method_id, self.started.elapsed())?;
        Ok(*self.ids.insert((method_id, run_id)))
    }
}

impl<K: Tables> Recorder<K::Solver> for Results<'_, K> {
    fn start(&mut self) {
        self.ids = None;
    }

    fn findings(&mut self, findings: &mut Findings<K::Solver>) -> Result<()> {
        let (method_id, run_id) = self.ids()?;
        let Findings { ids, puzzles, outcomes, seconds } = findings;
        let mut saver = Saver::<K>::begin(self.db, ids, true)?;
        let mut stored =
            Stored { method_id, run_id, ..Stored::new(Outcome::stopped(Stop::Cancelled), 0.0) };
        for (at, (&id, outcome)) in ids.iter().zip(outcomes).enumerate() {
            (stored.seconds, stored.cut_seconds, stored.cut_bytes) = (seconds[at], None, None);
            match outcome.cut {
                Some(Stop::Memory) => stored.cut_bytes = Some(self.plan.budget().memory() as i64),
                Some(_) => {
                    stored.cut_seconds = self.plan.timeout.map(|timeout| timeout.as_secs_f64())
                }
                // A long job that was not cut short needs its pieces no more.
                None if self.long_jobs.contains(&id) => {
                    self.db.drop_pieces(K::NAME, id, method_id)?
                }
                None => {}
            }
            // The outcome is only lent.
            std::mem::swap(&mut stored.outcome, outcome);
            let added = saver.add(id, puzzles.get(at), &mut stored);
            std::mem::swap(&mut stored.outcome, outcome);
            added?;
        }
        saver.finish().map(drop)
    }

    fn long_job(&mut self, id: i64) {
        self.long_jobs.insert(id);
    }

    fn piece(&mut self, piece: &Piece) -> Result<bool> {
        let (method_id, _) = self.ids()?;
        self.db.save_piece(K::NAME, method_id, piece)
    }

    fn finish(&mut self) -> Result<()> {
        let (_, run_id) = self.ids()?;
        self.db.finish_run(run_id)
    }
}
