//! Solving what a database holds, and committing as it goes.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crossbeam_channel::Sender;

use super::ledger::{Entry, Ledger};
use super::registry::{Jobs, Selection};
use super::schedule::{self, Desk};
use crate::engine::Budget;
use crate::error::{Error, Result, counted};
use crate::flags::{Flags, Job};
use crate::store::pieces::Piece;
use crate::store::puzzles::{Fetched, Span};
use crate::store::results::{Finding, Wanted};
use crate::store::runs::Method;
use crate::store::{Db, Kind, Status};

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

    pub(super) fn wanted(&self, method_id: Option<i64>) -> Wanted {
        Wanted {
            method_id: method_id.filter(|_| !self.again),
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

/// This thread writes. Another fetches puzzles on a connection of its own, and feeds the workers.
pub(crate) fn solve<K: Kind>(db: &Db, span: Span, plan: &Plan) -> Result<Tally> {
    // Preparing a solver may store what it reads, which must not change before the ledger notes it.
    let (solver, method_id, mut ledger) = db.transaction(|| {
        let (solver, method) = plan.solver::<K>(Some(db))?;
        Ok((solver, db.find_method(K::NAME, &method)?, Ledger::new::<K>(db, plan, method)?))
    })?;
    let (monitor, wanted) = (&db.monitor, plan.wanted(method_id));
    let total = monitor.is_watching().then(|| db.count_wanted(K::NAME, span, wanted));
    monitor.start(&format!("{} {}", K::NAME, ledger.tally.method.name), total.transpose()?);

    let ((sender, entries), closed) = (crossbeam_channel::bounded(8), &AtomicBool::new(false));
    let mut feed =
        Feed::<K> { db: db.reader()?, unfetched: span, wanted, method_id, sender, closed };
    let ending = std::thread::scope(|scope| {
        let solver = &solver;
        let scheduler = scope.spawn(move || schedule::run(solver, plan, monitor, &mut feed));
        let ending = ledger.keep(entries, || {
            scheduler.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        });
        closed.store(true, Ordering::Relaxed);
        ending
    });
    monitor.finish();
    ledger.report();
    ending.map(|()| ledger.tally)
}

/// The scheduler's side of a run.
struct Feed<'a, K: Kind> {
    db: Db,
    unfetched: Span,
    wanted: Wanted,
    /// `None` if the method has never been run.
    method_id: Option<i64>,
    sender: Sender<Entry<K>>,
    /// Whether the writer has given up.
    closed: &'a AtomicBool,
}

impl<K: Kind> Feed<'_, K> {
    fn send(&self, entry: Entry<K>) -> Result<()> {
        self.sender.send(entry).map_err(|_| Error::interrupted())
    }
}

impl<K: Kind> Desk<K> for Feed<'_, K> {
    fn fetch(&mut self, limit: usize, _idle: bool) -> Result<Option<Fetched<K>>> {
        let db = &self.db;
        let puzzles = db.snapshot(|| db.next_wanted::<K>(self.unfetched, self.wanted, limit))?;
        let Some((last, _)) = puzzles.last() else { return Ok(None) };
        self.unfetched = self.unfetched.after(*last);
        Ok(Some(puzzles))
    }

    fn deliver(&mut self, findings: Vec<Finding<K>>) -> Result<()> {
        self.db.monitor.advance(findings.len() as u64);
        self.send(Entry::Findings(findings))
    }

    fn resume(&mut self, id: i64) -> Result<(Vec<Piece>, (usize, usize))> {
        self.send(Entry::LongJob(id))?;
        let share = match self.db.shard()? {
            Some(shard) if self.db.is_shared(K::NAME, id)? => (shard.number, shard.count),
            _ => (0, 1),
        };
        let pieces = self.method_id.map(|method_id| self.db.pieces(K::NAME, id, method_id));
        Ok((pieces.transpose()?.unwrap_or_default(), share))
    }

    fn deliver_piece(&mut self, puzzle: &K::Puzzle, piece: Piece) -> Result<()> {
        self.send(Entry::Piece(puzzle.clone(), piece))
    }

    fn check(&self) -> Result<()> {
        if self.closed.load(Ordering::Relaxed) { Err(Error::interrupted()) } else { Ok(()) }
    }
}
