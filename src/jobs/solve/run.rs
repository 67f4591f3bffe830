//! Running a solver over stored puzzles on every core, and committing as it goes.
//!
//! The calling thread writes, in short transactions. Another fetches puzzles on a connection of its
//! own and feeds the workers. Whatever ends a run, the next goes on from what was committed.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender};
use puzzledb_engine::Budget;
use puzzledb_games::any::{AnyOutcome, AnyPuzzle, AnySolver};
use puzzledb_games::game::Plan;
use puzzledb_games::model::{Error, Result, Status, Tally, bail};

use super::findings::Findings;
use super::schedule::{Queue, Share, schedule};
use crate::store::{Fetched, Piece, Scope, Store, StoredGame};

/// Findings are committed when they are this old, or this many.
const COMMIT_AGE: Duration = Duration::from_millis(200);
const COMMIT_COUNT: usize = 32768;

/// Stores what a run finds. It is called inside a transaction, and only about puzzles that are still
/// the ones that were solved. A transaction may be undone and made again.
pub(super) trait Recorder {
    /// Nothing that it has stored so far was committed.
    fn start(&mut self) {}

    fn findings(&mut self, findings: &Findings) -> Result<()>;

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
    pub(super) fn take(db: &Store, game: &dyn StoredGame) -> Result<Self> {
        db.forget_statistics()?;
        Ok(Self { edits: db.edits()?, shared_rows: db.shared_rows(game)? })
    }
}

pub(super) struct Run<'a> {
    pub(super) db: &'a Store,
    pub(super) game: &'a dyn StoredGame,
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
    pub(super) fn work(
        self,
        solver: &AnySolver,
        recorder: &mut dyn Recorder,
        tally: &mut Tally,
    ) -> Result<()> {
        let Self { db, game, stage, pending, method_id, plan, baseline } = self;
        let (monitor, started) = (&db.monitor, Instant::now());
        let total = monitor.total(|| db.count(&pending))?;
        let ((sender, entries), closed) = (crossbeam_channel::bounded(16), &AtomicBool::new(false));
        let budget = plan.limit(monitor.budget());
        let mut queue =
            StoredQueue { db: db.reader()?, game, budget, pending, method_id, sender, closed };
        let mut writer = Writer { db, game, baseline, recorder, tally, has_committed: false };
        let ending = monitor.stage(stage, total, || {
            std::thread::scope(|scope| {
                let scheduler =
                    scope.spawn(move || schedule(game.name(), solver, plan, monitor, &mut queue));
                let ending = writer.drain(entries, || {
                    scheduler.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                });
                closed.store(true, Ordering::Relaxed);
                ending
            })
        });
        tally.seconds += started.elapsed().as_secs_f64();
        ending
    }
}

/// What the scheduler sends to the writer.
enum Entry {
    Findings(Findings),
    LongJob(i64),
    Piece(AnyPuzzle, Piece),
}

/// The scheduler's side of a run.
struct StoredQueue<'a> {
    db: Store,
    game: &'a dyn StoredGame,
    /// What loading one puzzle may use.
    budget: Budget,
    /// The puzzles not yet fetched.
    pending: Scope,
    method_id: Option<i64>,
    sender: Sender<Entry>,
    /// Whether the writer has given up.
    closed: &'a AtomicBool,
}

impl StoredQueue<'_> {
    fn send(&self, entry: Entry) -> Result<()> {
        self.sender.send(entry).map_err(|_| Error::interrupted())
    }
}

impl Queue for StoredQueue<'_> {
    fn fetch(&mut self, limit: usize, _idle: bool) -> Result<Option<Fetched>> {
        let puzzles = self
            .db
            .snapshot(|| self.db.next_puzzles(self.game, &self.pending, limit, &self.budget))?;
        let Some((last, _)) = puzzles.last() else { return Ok(None) };
        self.pending = self.pending.after(*last);
        Ok(Some(puzzles))
    }

    fn deliver(&mut self, findings: Findings) -> Result<()> {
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

    fn deliver_piece(&mut self, puzzle: &AnyPuzzle, piece: Piece) -> Result<()> {
        self.send(Entry::Piece(puzzle.clone(), piece))
    }

    fn check(&self) -> Result<()> {
        if self.closed.load(Ordering::Relaxed) { Err(Error::interrupted()) } else { Ok(()) }
    }
}

/// The writer's side of a run.
struct Writer<'a> {
    db: &'a Store,
    game: &'a dyn StoredGame,
    baseline: Baseline,
    recorder: &'a mut dyn Recorder,
    tally: &'a mut Tally,
    has_committed: bool,
}

/// What waits for the next commit.
#[derive(Default)]
struct Held {
    findings: Vec<Findings>,
    pieces: Vec<(AnyPuzzle, Piece)>,
    count: usize,
}

impl Writer<'_> {
    /// Commits entries until they end. `ending` then says whether the run was finished.
    fn drain(
        &mut self,
        entries: Receiver<Entry>,
        ending: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        let (mut held, mut due) = (Held::default(), Instant::now() + COMMIT_AGE);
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
                self.commit(std::mem::take(&mut held), false)?;
                due = Instant::now() + COMMIT_AGE;
            }
        }
        let ending = ending();
        self.commit(held, ending.is_ok()).and(ending)
    }

    fn commit(&mut self, mut held: Held, finished: bool) -> Result<()> {
        if held.count == 0 && !(finished && self.has_committed) {
            return Ok(());
        }
        // Rows go in fastest in the order of their table.
        held.findings.sort_by_key(|findings| findings.ids[0]);
        let (db, game, mut changed) = (self.db, self.game, 0);
        let mut tally = db.beside_readers(|| {
            let mut tally = self.tally.clone();
            if !self.has_committed {
                self.recorder.start();
            }
            let edited = db.edits()? != self.baseline.edits;
            if edited && !self.baseline.shared_rows.is_subset(&db.shared_rows(game, )?) {
                bail!("a table that the solver reads, such as a lexicon, was replaced during the run; solve again");
            }
            for (puzzle, piece) in &held.pieces {
                if !edited || is_unchanged(db, game, piece.id, Some(puzzle))? {
                    tally.pieces += u64::from(self.recorder.piece(piece)?);
                }
            }
            for findings in &mut held.findings {
                if edited {
                    changed += drop_changed(db, game, findings)?;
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

fn count(tally: &mut Tally, id: i64, outcome: &AnyOutcome) {
    tally.statuses[outcome.status] += 1;
    if outcome.status == Status::Unsupported && tally.first_unsupported.is_none() {
        tally.first_unsupported = outcome.detail.as_ref().map(|why| (id, why.to_string()));
    }
}

/// Drops the findings about puzzles that have changed since, and says how many that was.
fn drop_changed(db: &Store, game: &dyn StoredGame, findings: &mut Findings) -> Result<u64> {
    let is_kept = |(at, &id): (usize, _)| is_unchanged(db, game, id, findings.puzzles.get(at));
    let kept = findings.ids.iter().enumerate().map(is_kept).collect::<Result<Vec<_>>>()?;
    findings.retain(&kept);
    Ok((kept.len() - findings.len()) as u64)
}

/// Whether the puzzle with this id is still the one that was solved; `None` for an ill-formed one.
fn is_unchanged(
    db: &Store,
    game: &dyn StoredGame,
    id: i64,
    solved: Option<&AnyPuzzle>,
) -> Result<bool> {
    Ok(db.find_puzzle(game, id)?.is_some_and(|now| are_same(game, now.as_ref().ok(), solved)))
}

/// `None` stands for a puzzle that is ill-formed.
pub(crate) fn are_same(
    game: &dyn StoredGame,
    one: Option<&AnyPuzzle>,
    other: Option<&AnyPuzzle>,
) -> bool {
    one.zip(other)
        .map_or(one.is_none() && other.is_none(), |(one, other)| game.are_equal(one, other))
}
