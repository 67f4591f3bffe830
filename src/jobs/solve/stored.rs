//! Solving what a database holds.

use std::collections::BTreeSet;
use std::time::Instant;

use puzzledb_engine::Stop;
use puzzledb_games::any::AnySolver;
use puzzledb_games::game::Plan;
use puzzledb_games::model::{Method, Result, Solved, Tally};

use super::findings::Findings;
use super::run::{Baseline, Recorder, Run};
use crate::jobs::load::import::Loaded;
use crate::jobs::load::order::inline_plan;
use crate::jobs::{Database, Selection};
use crate::store::{Piece, Saver, Scope, Store, Stored, StoredGame};

impl Database {
    /// Solves the selected puzzles that have no result by the plan's method, kind by kind, and commits
    /// as it goes. Kinds that lack the method are passed over. A shard defaults to the method that it
    /// was cut for.
    pub fn solve_selection(&self, selection: &Selection, plan: &Plan) -> Result<Vec<Solved>> {
        let (db, mut plan) = (&self.db, plan.clone());
        if let Some(shard) = db.shard()?.filter(|_| plan.method.is_none() && plan.flags.is_empty())
        {
            (plan.method, plan.flags) = (shard.plan.method, shard.plan.flags);
        }
        selection
            .solvable_by(db, &plan)?
            .iter()
            .map(|(kind, scope)| solve(db, kind.game, scope, &plan))
            .collect()
    }

    /// Solves what an import has left unsolved, set by set.
    #[doc(hidden)]
    pub fn solve_loaded(&self, loaded: Loaded, plan: &Plan) -> Result<()> {
        for (imported, early) in loaded.sets.iter().zip(loaded.solved) {
            let stored = early.statuses.total();
            let is_done = stored > 0 && stored == imported.added;
            for (kind, scope) in Selection::of_set(&imported.set).solvable_by(&self.db, plan)? {
                let scope = if is_done { scope.among(&[]) } else { scope };
                solve_after(&self.db, kind.game, &scope, plan, early.clone())?;
            }
        }
        Ok(())
    }
}

/// The solver that a plan asks for, whose results will be stored, and the method that they are recorded under.
pub(crate) fn stored_solver(
    db: &Store,
    game: &dyn StoredGame,
    plan: &Plan,
) -> Result<(Box<AnySolver>, Method)> {
    let shared = game.shared(db)?;
    let (solver, method) = game.solver(&inline_plan(game, plan)?, &shared)?;
    game.before_solving(db, &shared, &method).map(|()| (solver, method))
}

pub(crate) fn solve(
    db: &Store,
    game: &dyn StoredGame,
    scope: &Scope,
    plan: &Plan,
) -> Result<Solved> {
    solve_after(db, game, scope, plan, Tally::default())
}

/// The same, counting on from what has just been stored.
fn solve_after(
    db: &Store,
    game: &dyn StoredGame,
    scope: &Scope,
    plan: &Plan,
    mut tally: Tally,
) -> Result<Solved> {
    // Preparing a solver may store what it reads, which must not change before the baseline notes it.
    let ((solver, method), baseline) =
        db.beside_readers(|| Ok((stored_solver(db, game, plan)?, Baseline::take(db, game)?)))?;
    let (method_id, stage) =
        (db.find_method(game.name(), &method)?, &format!("{} {}", game.name(), method.name));
    let run = Run {
        db,
        game,
        stage,
        pending: scope.unsolved(method_id, plan),
        method_id,
        plan,
        baseline,
    };
    let mut results = Results {
        db,
        game,
        plan,
        method: &method,
        started: Instant::now(),
        ids: None,
        long_jobs: BTreeSet::new(),
    };
    let ending = run.work(&*solver, &mut results, &mut tally);
    let solved = Solved { kind: game.name(), method, tally };
    db.monitor.observer().solved(&solved);
    ending.map(|()| solved)
}

/// Records findings as results of one method and one run.
struct Results<'a> {
    db: &'a Store,
    game: &'a dyn StoredGame,
    plan: &'a Plan,
    method: &'a Method,
    started: Instant,
    /// The ids of the method and the run, once there has been something to record.
    ids: Option<(i64, i64)>,
    long_jobs: BTreeSet<i64>,
}

impl Results<'_> {
    fn ids(&mut self) -> Result<(i64, i64)> {
        if let Some(ids) = self.ids {
            return Ok(ids);
        }
        let method_id = self.db.method_id(self.game.name(), self.method)?;
        let run_id = self.db.start_run(method_id, self.started.elapsed())?;
        Ok(*self.ids.insert((method_id, run_id)))
    }
}

impl Recorder for Results<'_> {
    fn start(&mut self) {
        self.ids = None;
    }

    fn findings(&mut self, findings: &Findings) -> Result<()> {
        let (method_id, run_id) = self.ids()?;
        let Findings { ids, puzzles, outcomes, seconds } = findings;
        let mut saver = Saver::begin(self.db, self.game, ids, true)?;
        for (at, (&id, outcome)) in ids.iter().zip(outcomes).enumerate() {
            let mut stored =
                Stored { method_id, run_id, ..Stored::new(outcome.clone(), seconds[at]) };
            match outcome.cut {
                Some(Stop::Memory) => stored.cut_bytes = Some(self.plan.budget().memory() as i64),
                Some(_) => {
                    stored.cut_seconds = self.plan.timeout.map(|timeout| timeout.as_secs_f64())
                }
                // A long job that was not cut short needs its pieces no more.
                None if self.long_jobs.contains(&id) => {
                    self.db.drop_pieces(self.game.name(), id, method_id)?
                }
                None => {}
            }
            saver.add(id, puzzles.get(at), &mut stored)?;
        }
        saver.finish().map(drop)
    }

    fn long_job(&mut self, id: i64) {
        self.long_jobs.insert(id);
    }

    fn piece(&mut self, piece: &Piece) -> Result<bool> {
        let (method_id, _) = self.ids()?;
        self.db.save_piece(self.game.name(), method_id, piece)
    }

    fn finish(&mut self) -> Result<()> {
        let (_, run_id) = self.ids()?;
        self.db.finish_run(run_id)
    }
}
