//! Marking the rows of a sheet on every core, and giving the marks in order.
//!
//! One thread reads the file, workers judge, and the calling thread finds the puzzles.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use crossbeam_channel::RecvTimeoutError;

use super::find::Finder;
use super::read::{Batch, Event, read_sheet};
use super::seen::Seen;
use crate::engine::{Budget, Stop};
use crate::formats::read::{ReadOptions, Source};
use crate::kinds::Kind;
use crate::model::{Error, ErrorKind, Outcome, Plan, Result, Solver, Status, fault_of};
use crate::ops::check::{CheckOptions, Mark, Marker, best_for};
use crate::ops::findings::Findings;
use crate::ops::produce::reader_failed;
use crate::ops::schedule::{Queue, schedule};
use crate::store::{Db, Fetched, Scope};

/// The most rows that wait for an earlier, slower one.
const MAX_AHEAD: i64 = 1 << 16;

/// Takes a row of a batch with its mark, or why it has none.
pub(super) type OnMark<'a> = dyn FnMut(&Batch, usize, Result<Mark>) -> Result<()> + 'a;

/// What a sheet has next.
pub(super) enum Next {
    Event(Event),
    NothingYet,
    End,
}

/// Gives that, waiting briefly if the workers are idle.
type Feed<'a> = dyn FnMut(bool) -> Result<Next> + 'a;

/// Marks the rows of a file, and returns how many could not be read, and were skipped.
pub(super) fn mark_file<K: Kind>(
    db: &Db,
    scope: &Scope,
    (source, read): (&Source, &ReadOptions),
    options: &CheckOptions,
    seen: Option<&mut Seen<K>>,
    on_mark: &mut OnMark,
) -> Result<u64> {
    let (sender, events) = crossbeam_channel::bounded(4);
    let (file, source, read, own) = (source.name(), source.clone(), read.clone(), options.clone());
    // It is never joined, since it may be waiting on standard input.
    std::thread::spawn(move || {
        let send =
            &mut |event| sender.send(Ok(Next::Event(event))).map_err(|_| Error::interrupted());
        let _ =
            sender.send(read_sheet((&source, &read), &own, K::HEADINGS, send).map(|()| Next::End));
    });
    let next =
        &mut |idle| match events.recv_timeout(Duration::from_millis(if idle { 50 } else { 0 })) {
            Err(RecvTimeoutError::Timeout) => Ok(Next::NothingYet),
            next => next.map_err(|_| reader_failed())?,
        };
    match mark_rows(db, scope, (&file, next), options, seen, on_mark)? {
        (0, _) => Err(Error::input("found no answers").in_file(&file)),
        (_, skipped) => Ok(skipped),
    }
}

/// Returns how many rows there were, and how many more were skipped. `seen` is shown each puzzle.
pub(super) fn mark_rows<K: Kind>(
    db: &Db,
    scope: &Scope,
    (file, next): (&str, &mut Feed),
    options: &CheckOptions,
    seen: Option<&mut Seen<K>>,
    on_mark: &mut OnMark,
) -> Result<(i64, u64)> {
    let shared = K::shared(db)?;
    let marker = Marker::<K>::new(&shared, options, || K::shared(db))?;
    let mut sheet = Sheet::<K> {
        db,
        next,
        finder: Finder::new(db, scope, file, seen),
        current: None,
        fetched: 0,
        delivered: 0,
        skipped: 0,
        ready: BTreeMap::new(),
        on_mark,
    };
    db.monitor.stage("marking", None, || {
        schedule(K::NAME, &marker, &Plan::default(), &db.monitor, &mut sheet)
    })?;
    Ok((sheet.fetched, sheet.skipped))
}

/// A row, with what is needed to judge it.
pub(crate) struct Case<K: Kind> {
    batch: Arc<Batch>,
    at: usize,
    /// The puzzle with its id, or the message that says why there is none.
    puzzle: Result<(i64, Arc<K::Puzzle>), String>,
    best: Option<Arc<Outcome<K::Answer>>>,
}

impl<K: Kind> Clone for Case<K> {
    fn clone(&self) -> Self {
        Self {
            batch: self.batch.clone(),
            at: self.at,
            puzzle: self.puzzle.clone(),
            best: self.best.clone(),
        }
    }
}

impl<K: Kind> Solver for Marker<'_, K> {
    type Puzzle = Case<K>;
    type Answer = Option<Result<Mark>>;

    fn solve(&self, case: &Case<K>, budget: &Budget) -> Outcome<Self::Answer> {
        let reply = case.batch.entry(case.at).reply;
        let puzzle = case.puzzle.as_ref().map_err(Error::input);
        match puzzle
            .and_then(|(id, puzzle)| self.mark(*id, puzzle, case.best.as_deref(), reply, budget))
        {
            Err(error) if error.kind() == ErrorKind::Interrupted => {
                Outcome::stopped(Stop::Cancelled)
            }
            mark => Outcome::new(Status::Solved, Some(mark)),
        }
    }
}

struct Sheet<'a, 'b, K: Kind> {
    db: &'a Db,
    next: &'a mut Feed<'a>,
    finder: Finder<'a, K>,
    /// The batch that is being handed out, and its next row.
    current: Option<(Arc<Batch>, usize)>,
    fetched: i64,
    delivered: i64,
    skipped: u64,
    /// Runs of marked rows, by the number of the first.
    ready: BTreeMap<i64, Findings<Marker<'a, K>>>,
    on_mark: &'a mut OnMark<'b>,
}

impl<K: Kind> Sheet<'_, '_, K> {
    fn cases(
        &mut self,
        batch: &Arc<Batch>,
        rows: std::ops::Range<usize>,
    ) -> Result<Fetched<Case<K>>> {
        let entries: Vec<_> = rows.clone().map(|at| batch.entry(at)).collect();
        let mut cases = Vec::with_capacity(entries.len());
        for ((at, entry), found) in rows.zip(&entries).zip(self.finder.find(&entries)?) {
            let (mut puzzle, mut best) = (found, None);
            if let Ok((id, found)) = &puzzle {
                match fault_of(best_for::<K>(self.db, *id, found, entry.reply))? {
                    Ok(stored) => best = stored.map(Arc::new),
                    Err(fault) => puzzle = Err(fault),
                }
            }
            let puzzle = puzzle.map_err(|fault| fault.message().marked().to_owned());
            cases.push((self.fetched, Ok(Case { batch: batch.clone(), at, puzzle, best })));
            self.fetched += 1;
        }
        Ok(cases)
    }
}

impl<'a, K: Kind> Queue<Marker<'a, K>> for Sheet<'a, '_, K> {
    fn fetch(&mut self, limit: usize, idle: bool) -> Result<Option<Fetched<Case<K>>>> {
        while self.fetched - self.delivered < MAX_AHEAD {
            if let Some((batch, next)) =
                self.current.take().filter(|(batch, next)| *next < batch.len())
            {
                let (db, end) = (self.db, batch.len().min(next + limit));
                self.current = Some((batch.clone(), end));
                return db.snapshot(|| self.cases(&batch, next..end)).map(Some);
            }
            match (self.next)(idle)? {
                Next::Event(Event::Labels(labels)) => self.finder.expect(labels)?,
                Next::Event(Event::Rows(batch)) => self.current = Some((Arc::new(batch), 0)),
                Next::Event(Event::Note(note)) => self.db.monitor.note(note),
                Next::Event(Event::Refused(refusal)) => {
                    self.skipped += 1;
                    self.db.monitor.note(format!("skipped {}", refusal.message().marked()));
                }
                Next::NothingYet => break,
                Next::End => return Ok(None),
            }
        }
        Ok(Some(Vec::new()))
    }

    fn deliver(&mut self, marked: Findings<Marker<'a, K>>) -> Result<()> {
        self.db.monitor.advance(marked.len());
        self.ready.extend(marked.ids.first().copied().map(|first| (first, marked)));
        while let Some(marked) = self.ready.remove(&self.delivered) {
            self.delivered += marked.len() as i64;
            for (case, outcome) in marked.puzzles.iter().zip(marked.outcomes) {
                if let Some(mark) = outcome.answer {
                    (self.on_mark)(&case.batch, case.at, fault_of(mark)?)?;
                }
            }
        }
        Ok(())
    }
}
