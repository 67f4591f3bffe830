//! Solving what a database holds, and committing as it goes.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use super::registry::{Jobs, Selection};
use super::schedule::{self, Desk, Solved};
use crate::engine::{Budget, Stop};
use crate::error::{Error, Result, counted};
use crate::flags::{Flags, Job};
use crate::store::pieces::Piece;
use crate::store::puzzles::{Fetched, Span};
use crate::store::results::{Finding, Stored, Wanted};
use crate::store::runs::Method;
use crate::store::shards::Shard;
use crate::store::{Db, Kind, Status};

/// Outcomes are committed when they are this old, or this many.
const COMMIT_AGE: Duration = Duration::from_millis(200);
const COMMIT_COUNT: usize = 8192;

pub(crate) const MAX_THREADS: usize = 4096;

/// How to solve.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    /// `None` is the kind's default.
    pub(crate) method: Option<String>,
    pub(crate) flags: Flags,
    pub(crate) threads: usize,
    /// For each puzzle.
    pub(crate) timeout: Option<Duration>,
    /// In bytes, for each puzzle.
    pub(crate) memory: usize,
    /// Whether to solve puzzles that already have a result.
    pub(crate) again: bool,
}

impl Default for Plan {
    fn default() -> Self {
        let (threads, memory) = (crate::monitor::cores(), Budget::default().memory());
        Self { method: None, flags: Flags::default(), threads, timeout: None, memory, again: false }
    }
}

impl Plan {
    /// A plan that wants every puzzle that any budget has cut short.
    pub(crate) fn unlimited() -> Self {
        Self { memory: isize::MAX as usize, ..Self::default() }
    }

    pub(super) fn solver<K: Kind>(&self, db: Option<&Db>) -> Result<(K::Solver, Method)> {
        let name = self.method.as_deref().unwrap_or(K::METHODS[0]);
        let solver = K::solver(name, &self.flags, db)?;
        let method = Method::new(name, K::options(&solver));
        Ok((solver, method))
    }

    pub(super) fn wanted(&self, method_id: i64) -> Wanted {
        Wanted {
            method_id: (!self.again).then_some(method_id),
            timeout: self.timeout,
            memory: self.memory,
        }
    }

    /// The selected kinds that have this plan's method and flags. It is an error if none has.
    pub(super) fn kinds(
        &self,
        db: &Db,
        selection: &Selection,
    ) -> Result<Vec<(&'static Jobs, Span)>> {
        let (mut kinds, mut refusals) = (selection.spans(db)?, Vec::new());
        kinds.retain(|(kind, _)| {
            let fits = kind.check_flags(&[Job::Solve(&[])], self.method.as_deref(), &self.flags);
            fits.map_err(|refusal| refusals.push(refusal.to_string())).is_ok()
        });
        if kinds.is_empty() && !refusals.is_empty() {
            Err(Error::usage(refusals.join("; ")))
        } else {
            Ok(kinds)
        }
    }
}

/// What one run did for one kind.
#[derive(Clone, Debug)]
pub(crate) struct Tally {
    pub(crate) kind: &'static str,
    pub(crate) method: Method,
    /// In the order of [`Status::ALL`].
    pub(crate) statuses: [u64; 6],
    pub(crate) pieces: u64,
    pub(crate) seconds: f64,
}

impl std::fmt::Display for Tally {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let counts = Status::ALL.iter().zip(self.statuses).filter(|&(_, count)| count > 0);
        let mut parts: Vec<_> =
            counts.map(|(status, count)| format!("{count} {}", status.name())).collect();
        if parts.is_empty() && self.pieces > 0 {
            parts.push(format!("{} of a long job saved", counted(self.pieces, "piece")));
        }
        write!(out, "{} {}: ", self.kind, self.method)?;
        match parts.is_empty() {
            true => write!(out, "no new results"),
            false => write!(out, "{} in {:.2} s", parts.join(", "), self.seconds),
        }
    }
}

/// Solves the selection, kind by kind. A shard defaults to the job that it was cut for.
pub(crate) fn solve_all(db: &Db, selection: &Selection, plan: &Plan) -> Result<Vec<Tally>> {
    let mut plan = plan.clone();
    if let Some(shard) = db.shard()?.filter(|_| plan.method.is_none() && plan.flags.is_empty()) {
        (plan.method, plan.flags) = (shard.method, shard.flags);
    }
    plan.kinds(db, selection)?
        .into_iter()
        .map(|(kind, span)| (kind.solve)(db, span, &plan))
        .collect()
}

pub(crate) fn solve<K: Kind>(db: &Db, span: Span, plan: &Plan) -> Result<Tally> {
    let start = Instant::now();
    db.welcome_readers()?;
    // Preparing a solver may store what it reads, which must not change before it is noted.
    let (solver, method, method_id, edits, shared_rows) = db.transaction(|| {
        let (solver, method) = plan.solver::<K>(Some(db))?;
        let method_id = db.method_id(K::NAME, &method)?;
        Ok((solver, method, method_id, db.edits()?, db.shared_rows::<K>()?))
    })?;
    let total =
        db.monitor.is_watching().then(|| db.count_wanted(K::NAME, span, plan.wanted(method_id)));
    db.monitor.start(&format!("{} {}", K::NAME, method.name), total.transpose()?);
    let mut desk = Ledger::<K> {
        db,
        plan,
        shard: db.shard()?,
        unfetched: span,
        method_id,
        run_id: None,
        edits,
        shared_rows,
        solved: Vec::new(),
        pieces: Vec::new(),
        long_jobs: BTreeSet::new(),
        committed: start,
        stale: 0,
        tally: Tally { kind: K::NAME, method, statuses: [0; 6], pieces: 0, seconds: 0.0 },
    };
    let ending = schedule::run(&solver, plan, &db.monitor, &mut desk);
    let committed = desk.commit();
    db.monitor.finish();
    desk.tally.seconds = start.elapsed().as_secs_f64();
    if desk.stale > 0 {
        db.monitor.note(&format!(
            "{} changed during the run; solve again",
            counted(desk.stale, "puzzle")
        ));
    }
    db.monitor.note(&desk.tally.to_string());
    committed.and(ending)?;
    desk.run_id.map(|run_id| db.finish_run(run_id)).transpose()?;
    Ok(desk.tally)
}

/// The database's side of a run.
struct Ledger<'a, K: Kind> {
    db: &'a Db,
    plan: &'a Plan,
    shard: Option<Shard>,
    unfetched: Span,
    method_id: i64,
    /// Set once there is something to solve.
    run_id: Option<i64>,
    /// How things stood at the start, to notice changes made by others.
    edits: i64,
    shared_rows: BTreeSet<String>,
    /// Not yet committed.
    solved: Vec<Vec<Solved<K>>>,
    pieces: Vec<(K::Puzzle, Piece)>,
    long_jobs: BTreeSet<i64>,
    committed: Instant,
    stale: u64,
    tally: Tally,
}

impl<K: Kind> Desk<K> for Ledger<'_, K> {
    fn fetch(&mut self, limit: usize, _idle: bool) -> Result<Option<Fetched<K>>> {
        let (db, wanted) = (self.db, self.plan.wanted(self.method_id));
        let puzzles = db.snapshot(|| db.next_wanted::<K>(self.unfetched, wanted, limit))?;
        let Some((last, _)) = puzzles.last() else { return Ok(None) };
        self.unfetched = self.unfetched.after(*last);
        if self.run_id.is_none() {
            self.run_id = Some(db.start_run(self.method_id)?);
        }
        Ok(Some(puzzles))
    }

    fn deliver(&mut self, solved: Vec<Solved<K>>) -> Result<()> {
        self.db.monitor.advance(solved.len() as u64);
        self.solved.push(solved);
        Ok(())
    }

    fn tick(&mut self) -> Result<()> {
        let held: usize = self.solved.iter().map(Vec::len).sum();
        if held >= COMMIT_COUNT || self.committed.elapsed() >= COMMIT_AGE {
            self.commit()
        } else {
            Ok(())
        }
    }

    fn resume(&mut self, id: i64) -> Result<(Vec<Piece>, (usize, usize))> {
        self.long_jobs.insert(id);
        let share = match &self.shard {
            Some(shard) if self.db.is_shared(K::NAME, id)? => (shard.number, shard.count),
            _ => (0, 1),
        };
        Ok((self.db.pieces(K::NAME, id, self.method_id)?, share))
    }

    fn deliver_piece(&mut self, puzzle: &K::Puzzle, piece: Piece) {
        self.pieces.push((puzzle.clone(), piece));
    }
}

impl<K: Kind> Ledger<'_, K> {
    fn commit(&mut self) -> Result<()> {
        let (mut batches, pieces) =
            (std::mem::take(&mut self.solved), std::mem::take(&mut self.pieces));
        if batches.is_empty() && pieces.is_empty() {
            return Ok(());
        }
        batches.sort_by_key(|batch| batch.first().map(|solved| solved.id));
        let (db, mut tally) = (self.db, self.tally.clone());
        db.transaction(|| {
            let edited = db.edits()? != self.edits;
            if edited && !self.shared_rows.is_subset(&db.shared_rows::<K>()?) {
                return Err(Error::input(
                    "what the solver reads was replaced during the run; solve again",
                ));
            }
            let is_current = |id, puzzle: Option<&K::Puzzle>| -> Result<bool> {
                Ok(!edited
                    || db.find_puzzle::<K>(id)?.is_some_and(|now| now.as_ref().ok() == puzzle))
            };
            for (puzzle, piece) in &pieces {
                if is_current(piece.id, Some(puzzle))? {
                    tally.pieces += u64::from(db.save_piece(K::NAME, self.method_id, piece)?);
                }
            }
            for batch in batches {
                let mut findings = Vec::with_capacity(batch.len());
                for solved in batch {
                    if !is_current(solved.id, solved.puzzle.as_ref())? {
                        self.stale += 1;
                        continue;
                    }
                    if solved.outcome.cut.is_none() && self.long_jobs.remove(&solved.id) {
                        db.drop_pieces(K::NAME, solved.id, self.method_id)?;
                    }
                    tally.statuses[solved.outcome.status as usize] += 1;
                    findings.push(self.finding(solved));
                }
                db.save(findings, true)?;
            }
            Ok(())
        })?;
        (self.tally, self.committed) = (tally, Instant::now());
        Ok(())
    }

    fn finding(&self, Solved { id, puzzle, outcome, seconds }: Solved<K>) -> Finding<K> {
        let timeout = self.plan.timeout.filter(|_| outcome.cut == Some(Stop::Time));
        let stored = Stored {
            method_id: self.method_id,
            run_id: self.run_id.unwrap_or_default(),
            is_best: true,
            seconds,
            cut_seconds: timeout.map(|timeout| timeout.as_secs_f64()),
            cut_bytes: (outcome.cut == Some(Stop::Memory)).then_some(self.plan.memory as i64),
            outcome,
        };
        Finding { id, puzzle, stored }
    }
}
