//! The one writer of a run, which commits in short transactions.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError};

use super::solve::{Plan, Tally};
use crate::engine::Stop;
use crate::error::{Error, Result, counted};
use crate::store::pieces::Piece;
use crate::store::results::Finding;
use crate::store::runs::Method;
use crate::store::{Db, Kind, Status};

/// Findings are committed when they are this old, or this many.
const COMMIT_AGE: Duration = Duration::from_millis(200);
const COMMIT_COUNT: usize = 16384;

pub(super) enum Entry<K: Kind> {
    /// In order of id.
    Findings(Vec<Finding<K>>),
    /// This puzzle is being solved in pieces.
    LongJob(i64),
    Piece(K::Puzzle, Piece),
}

pub(super) struct Ledger<'a> {
    db: &'a Db,
    plan: &'a Plan,
    started: Instant,
    /// The ids of the method and the run, once there has been something to commit.
    run: Option<(i64, i64)>,
    /// How things stood at the start, to notice changes made by others.
    edits: i64,
    shared_rows: BTreeSet<String>,
    long_jobs: BTreeSet<i64>,
    /// How many findings were dropped because their puzzle had changed.
    stale: u64,
    /// Why the first `unsupported` puzzle was.
    refusal: Option<String>,
    /// What has been committed.
    pub(super) tally: Tally,
}

impl<'a> Ledger<'a> {
    pub(super) fn new<K: Kind>(db: &'a Db, plan: &'a Plan, method: Method) -> Result<Self> {
        Ok(Self {
            db,
            plan,
            started: Instant::now(),
            run: None,
            edits: db.edits()?,
            shared_rows: db.shared_rows::<K>()?,
            long_jobs: BTreeSet::new(),
            stale: 0,
            refusal: None,
            tally: Tally { kind: K::NAME, method, statuses: [0; 6], pieces: 0, seconds: 0.0 },
        })
    }

    /// Commits entries until they end. `ending` then says whether the run was finished.
    pub(super) fn keep<K: Kind>(
        &mut self,
        entries: Receiver<Entry<K>>,
        ending: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        let (mut held, mut count, mut due) = (Vec::new(), 0, Instant::now() + COMMIT_AGE);
        loop {
            match entries.recv_deadline(due) {
                Ok(Entry::LongJob(id)) => drop(self.long_jobs.insert(id)),
                Ok(entry) => {
                    count +=
                        if let Entry::Findings(findings) = &entry { findings.len() } else { 1 };
                    held.push(entry);
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
            if count >= COMMIT_COUNT || Instant::now() >= due {
                // A run that is over in one commit is spared the change of journal mode.
                if self.run.is_none() && count > 0 {
                    self.db.welcome_readers()?;
                }
                self.commit(std::mem::take(&mut held), false)?;
                (count, due) = (0, Instant::now() + COMMIT_AGE);
            }
        }
        let ending = ending();
        self.commit(held, ending.is_ok()).and(ending)
    }

    fn commit<K: Kind>(&mut self, mut entries: Vec<Entry<K>>, finished: bool) -> Result<()> {
        entries.retain(|entry| !matches!(entry, Entry::Findings(findings) if findings.is_empty()));
        if entries.is_empty() && !(finished && self.run.is_some()) {
            return Ok(());
        }
        // Pieces go first, and findings in the order of the table.
        entries.sort_by_key(|entry| {
            if let Entry::Findings(findings) = entry { Some(findings[0].id) } else { None }
        });
        let (db, mut tally) = (self.db, self.tally.clone());
        self.run = Some(db.transaction(|| {
            let (method_id, run_id) = match self.run {
                Some(run) => run,
                None => {
                    let method_id = db.method_id(K::NAME, &tally.method)?;
                    (method_id, db.start_run(method_id, self.started.elapsed())?)
                }
            };
            let edited = db.edits()? != self.edits;
            if edited && !self.shared_rows.is_subset(&db.shared_rows::<K>()?) {
                return Err(Error::input(
                    "a table that the solver reads, such as a lexicon, was replaced during the run; solve again",
                ));
            }
            for entry in entries {
                match entry {
                    Entry::Piece(puzzle, piece)
                        if !edited || is_current::<K>(db, piece.id, Some(&puzzle))? =>
                    {
                        tally.pieces += u64::from(db.save_piece(K::NAME, method_id, &piece)?);
                    }
                    Entry::Piece(..) | Entry::LongJob(_) => {}
                    Entry::Findings(mut findings) => {
                        if edited {
                            findings = self.without_stale(findings)?;
                        }
                        for finding in &mut findings {
                            tally.statuses[finding.stored.outcome.status as usize] += 1;
                            self.stamp(finding, method_id, run_id)?;
                        }
                        db.save(&mut findings, true)?;
                    }
                }
            }
            if finished {
                db.finish_run(run_id)?;
            }
            Ok((method_id, run_id))
        })?);
        self.tally = tally;
        Ok(())
    }

    fn without_stale<K: Kind>(&mut self, findings: Vec<Finding<K>>) -> Result<Vec<Finding<K>>> {
        let mut current = Vec::new();
        for finding in findings {
            match is_current::<K>(self.db, finding.id, finding.puzzle.as_ref())? {
                true => current.push(finding),
                false => self.stale += 1,
            }
        }
        Ok(current)
    }

    /// Marks a finding with its run and with the budget that cut it short. A long job that was not
    /// cut short needs its pieces no more.
    fn stamp<K: Kind>(
        &mut self,
        finding: &mut Finding<K>,
        method_id: i64,
        run_id: i64,
    ) -> Result<()> {
        let stored = &mut finding.stored;
        (stored.method_id, stored.run_id) = (method_id, run_id);
        if let Some(detail) =
            stored.outcome.detail.as_ref().filter(|_| stored.outcome.status == Status::Unsupported)
        {
            self.refusal.get_or_insert_with(|| {
                format!("{} {} is unsupported: {detail}", K::NAME, finding.id)
            });
        }
        match stored.outcome.cut {
            Some(Stop::Memory) => stored.cut_bytes = Some(self.plan.memory as i64),
            Some(_) => stored.cut_seconds = self.plan.timeout.map(|timeout| timeout.as_secs_f64()),
            None if self.long_jobs.remove(&finding.id) => {
                self.db.drop_pieces(K::NAME, finding.id, method_id)?
            }
            None => {}
        }
        Ok(())
    }

    /// Tells the user what the run did.
    pub(super) fn report(&mut self) {
        self.tally.seconds = self.started.elapsed().as_secs_f64();
        if self.stale > 0 {
            let stale = counted(self.stale, "puzzle");
            self.db.monitor.note(&format!("{stale} changed during the run; solve again"));
        }
        self.db.monitor.note(&self.tally.to_string());
        self.refusal.iter().for_each(|refusal| self.db.monitor.note(refusal));
    }
}

/// Whether the puzzle with this id is still the one that was solved; `None` for an ill-formed one.
fn is_current<K: Kind>(db: &Db, id: i64, solved: Option<&K::Puzzle>) -> Result<bool> {
    Ok(db.find_puzzle::<K>(id)?.is_some_and(|now| now.as_ref().ok() == solved))
}
