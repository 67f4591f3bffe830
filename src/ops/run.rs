//! Running a solver over stored puzzles on every core, and committing as it goes.
//!
//! The calling thread writes, in short transactions. Another fetches puzzles on a connection of its
//! own and feeds the workers. Whatever ends a run, the next goes on from what was committed.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender};

use super::findings::Findings;
use super::schedule::{Queue, Share, schedule};
use crate::engine::Budget;
use crate::model::{Error, Outcome, Plan, Result, Solver, Status, Tally};
use crate::store::{Db, Fetched, Piece, Scope, Tables};

/// Findings are committed when they are this old, or this many.
const COMMIT_AGE: Duration = Duration::from_millis(200);
const COMMIT_COUNT: usize = 16384;

/// Stores what a run finds. It is called inside a transaction, and only about puzzles that are still
/// the ones that were solved. A transaction may be undone and made again.
pub(super) trait Recorder<S: Solver> {
    /// Nothing that it has stored so far was committed.
    fn start(&mut self) {}

    /// It leaves the findings as they are.
    fn findings(&mut self, findings: &mut Findings<S>) -> Result<()>;

    /// The puzzle with this id is being solved in pieces.
    fn long_job(&mut self, _id: i64) {}

    /// Stores a piece of a long job, and says whether it was new.
    fn piece(&mut self, _piece: &Piece) -> Result<bool> {
        Ok(false)
    }

    /// Every puzzle is done.
    fn finish(&mut self) -> Result<()> {
        Ok(())
    }
}

/// How things stood when a solver was prepared, to notice changes that others make meanwhile.
pub(super) struct Baseline {
    edits: i64,
    shared_rows: BTreeSet<String>,
}

impl Baseline {
    /// Call it in a write transaction.
    pub(super) fn take<K: Tables>(db: &Db) -> Result<Self> {
        db.forget_statistics()?;
        Ok(Self { edits: db.edits()?, shared_rows: db.shared_rows::<K>()? })
    }
}

pub(super) struct Run<'a> {
    pub(super) db: &'a Db,
    /// What progress calls it.
    pub(super) stage: &'a str,
    /// The puzzles to do.
    pub(super) pending: Scope,
    /// The method whose stored pieces long jobs go on from.
    pub(super) method_id: Option<i64>,
    pub(super) plan: &'a Plan,
    pub(super) baseline: Baseline,
}

impl Run<'_> {
    /// Does the work. `tally` counts what is committed, even if the run then fails.
    pub(super) fn work<K: Tables, S: Solver<Puzzle = K::Puzzle>>(
        self,
        solver: &S,
        recorder: &mut dyn Recorder<S>,
        tally: &mut Tally,
    ) -> Result<()> {
        let Self { db, stage, pending, method_id, plan, baseline } = self;
        let (monitor, started) = (&db.monitor, Instant::now());
        let total = monitor.total(|| db.count(&pending))?;
        let ((sender, entries), closed) = (crossbeam_channel::bounded(8), &AtomicBool::new(false));
        let fetch = Db::next_puzzles::<K>;
        let budget = plan.limit(monitor.budget());
        let mut queue =
            StoredQueue { db: db.reader()?, fetch, budget, pending, method_id, sender, closed };
        let mut writer = Writer { db, baseline, recorder, tally, has_committed: false };
        let ending = monitor.stage(stage, total, || {
            std::thread::scope(|scope| {
                let scheduler =
                    scope.spawn(move || schedule(K::NAME, solver, plan, monitor, &mut queue));
                let ending = writer.drain::<K>(entries, || {
                    scheduler.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                });
                closed.store(true, Ordering::Relaxed);
                ending
            })
        });
        tally.seconds = started.elapsed().as_secs_f64();
        ending
    }
}

/// What the scheduler sends to the writer.
enum Entry<S: Solver> {
    Findings(Findings<S>),
    LongJob(i64),
    Piece(S::Puzzle, Piece),
}

/// The scheduler's side of a run.
struct StoredQueue<'a, S: Solver> {
    db: Db,
    fetch: Fetch<S::Puzzle>,
    /// What loading one puzzle may use.
    budget: Budget,
    /// The puzzles not yet fetched.
    pending: Scope,
    method_id: Option<i64>,
    sender: Sender<Entry<S>>,
    /// Whether the writer has given up.
    closed: &'a AtomicBool,
}

type Fetch<P> = fn(&Db, &Scope, usize, &Budget) -> Result<Fetched<P>>;

impl<S: Solver> StoredQueue<'_, S> {
    fn send(&self, entry: Entry<S>) -> Result<()> {
        self.sender.send(entry).map_err(|_| Error::interrupted())
    }
}

impl<S: Solver> Queue<S> for StoredQueue<'_, S> {
    fn fetch(&mut self, limit: usize, _idle: bool) -> Result<Option<Fetched<S::Puzzle>>> {
        let puzzles =
            self.db.snapshot(|| (self.fetch)(&self.db, &self.pending, limit, &self.budget))?;
        let Some((last, _)) = puzzles.last() else { return Ok(None) };
        self.pending = self.pending.after(*last);
        Ok(Some(puzzles))
    }

    fn deliver(&mut self, findings: Findings<S>) -> Result<()> {
        self.db.monitor.advance(findings.len());
        if findings.is_empty() { Ok(()) } else { self.send(Entry::Findings(findings)) }
    }

    fn resume(&mut self, id: i64) -> Result<(Vec<Piece>, Share)> {
        self.send(Entry::LongJob(id))?;
        let (db, kind) = (&self.db, &self.pending.kind);
        let share = match db.shard()? {
            Some(shard) if db.is_shared(kind, id)? => {
                Share { remainder: shard.number, divisor: shard.count }
            }
            _ => Share::WHOLE,
        };
        let pieces = self.method_id.map(|method_id| db.pieces(kind, id, method_id));
        Ok((pieces.transpose()?.unwrap_or_default(), share))
    }

    fn deliver_piece(&mut self, puzzle: &S::Puzzle, piece: Piece) -> Result<()> {
        self.send(Entry::Piece(puzzle.clone(), piece))
    }

    fn check(&self) -> Result<()> {
        if self.closed.load(Ordering::Relaxed) { Err(Error::interrupted()) } else { Ok(()) }
    }
}

/// The writer's side of a run.
struct Writer<'a, S: Solver> {
    db: &'a Db,
    baseline: Baseline,
    recorder: &'a mut dyn Recorder<S>,
    tally: &'a mut Tally,
    has_committed: bool,
}

/// What waits for the next commit.
struct Held<S: Solver> {
    findings: Vec<Findings<S>>,
    pieces: Vec<(S::Puzzle, Piece)>,
    count: usize,
}

impl<S: Solver> Held<S> {
    fn new() -> Self {
        Self { findings: Vec::new(), pieces: Vec::new(), count: 0 }
    }
}

impl<S: Solver> Writer<'_, S> {
    /// Commits entries until they end. `ending` then says whether the run was finished.
    fn drain<K: Tables<Puzzle = S::Puzzle>>(
        &mut self,
        entries: Receiver<Entry<S>>,
        ending: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        let (mut held, mut due) = (Held::new(), Instant::now() + COMMIT_AGE);
        loop {
            match entries.recv_deadline(due) {
                Ok(Entry::LongJob(id)) => self.recorder.long_job(id),
                Ok(Entry::Findings(findings)) => {
                    held.count += findings.len();
                    held.findings.push(findings);
                }
                Ok(Entry::Piece(puzzle, piece)) => {
                    held.count += 1;
                    held.pieces.push((puzzle, piece));
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
            if held.count >= COMMIT_COUNT || Instant::now() >= due {
                self.commit::<K>(std::mem::replace(&mut held, Held::new()), false)?;
                due = Instant::now() + COMMIT_AGE;
            }
        }
        let ending = ending();
        self.commit::<K>(held, ending.is_ok()).and(ending)
    }

    fn commit<K: Tables<Puzzle = S::Puzzle>>(
        &mut self,
        mut held: Held<S>,
        finished: bool,
    ) -> Result<()> {
        if held.count == 0 && !(finished && self.has_committed) {
            return Ok(());
        }
        // Rows go in fastest in the order of their table.
        held.findings.sort_by_key(|findings| findings.ids[0]);
        let (db, mut changed) = (self.db, 0);
        let mut tally = db.beside_readers(|| {
            let mut tally = self.tally.clone();
            if !self.has_committed {
                self.recorder.start();
            }
            let edited = db.edits()? != self.baseline.edits;
            if edited && !self.baseline.shared_rows.is_subset(&db.shared_rows::<K>()?) {
                return Err(Error::input(
                    "a table that the solver reads, such as a lexicon, was replaced during the run; solve again",
                ));
            }
            for (puzzle, piece) in &held.pieces {
                if !edited || is_unchanged::<K>(db, piece.id, Some(puzzle))? {
                    tally.pieces += u64::from(self.recorder.piece(piece)?);
                }
            }
            for findings in &mut held.findings {
                if edited {
                    changed += drop_changed::<K, S>(db, findings)?;
                }
                for (&id, outcome) in findings.ids.iter().zip(&findings.outcomes) {
                    count(&mut tally, id, outcome);
                }
                self.recorder.findings(findings)?;
            }
            if finished {
                self.recorder.finish()?;
            }
            Ok(tally)
        })?;
        tally.changed += changed;
        (*self.tally, self.has_committed) = (tally, true);
        Ok(())
    }
}

fn count<A>(tally: &mut Tally, id: i64, outcome: &Outcome<A>) {
    tally.statuses[outcome.status] += 1;
    if outcome.status == Status::Unsupported && tally.first_unsupported.is_none() {
        tally.first_unsupported = outcome.detail.as_ref().map(|why| (id, why.to_string()));
    }
}

/// Drops the findings about puzzles that have changed since, and says how many that was.
fn drop_changed<K: Tables, S: Solver<Puzzle = K::Puzzle>>(
    db: &Db,
    findings: &mut Findings<S>,
) -> Result<u64> {
    let is_kept = |(at, &id): (usize, _)| is_unchanged::<K>(db, id, findings.puzzles.get(at));
    let kept = findings.ids.iter().enumerate().map(is_kept).collect::<Result<Vec<_>>>()?;
    findings.retain(&kept);
    Ok((kept.len() - findings.len()) as u64)
}

/// Whether the puzzle with this id is still the one that was solved; `None` for an ill-formed one.
fn is_unchanged<K: Tables>(db: &Db, id: i64, solved: Option<&K::Puzzle>) -> Result<bool> {
    Ok(db.find_puzzle::<K>(id)?.is_some_and(|now| now.as_ref().ok() == solved))
}
