//! Marking the rows of a sheet on every core, and giving the marks in order.
//!
//! One thread reads the file, workers judge, and the calling thread finds the puzzles.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use crossbeam_channel::RecvTimeoutError;
use puzzledb_engine::{Budget, Stop};
use puzzledb_games::any::{AnyOutcome, AnyPuzzle};
use puzzledb_games::game::{Plan, Solver};
use puzzledb_games::model::{Error, ErrorKind, Outcome, Result, Status, fault_of};
use puzzledb_games::read::ReadOptions;

use super::find::Finder;
use super::read::{Batch, Event, read_sheet};
use super::seen::Seen;
use crate::files::Source;
use crate::jobs::judge::check::{CheckOptions, Mark, Marker};
use crate::jobs::load::produce::reader_failed;
use crate::jobs::solve::findings::Findings;
use crate::jobs::solve::schedule::{Queue, schedule};
use crate::store::{Fetched, Scope, Store, StoredGame};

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
pub(super) fn mark_file(
    db: &Store,
    game: &dyn StoredGame,
    scope: &Scope,
    (source, read): (&Source, &ReadOptions),
    options: &CheckOptions,
    seen: Option<&mut Seen>,
    on_mark: &mut OnMark,
) -> Result<u64> {
    let (sender, events) = crossbeam_channel::bounded(4);
    let headings = game.about().headings;
    let (file, source, read, own) = (source.name(), source.clone(), read.clone(), options.clone());
    // It is never joined, since it may be waiting on standard input.
    std::thread::spawn(move || {
        let send =
            &mut |event| sender.send(Ok(Next::Event(event))).map_err(|_| Error::interrupted());
        let _ = sender.send(read_sheet((&source, &read), &own, headings, send).map(|()| Next::End));
    });
    let next =
        &mut |idle| match events.recv_timeout(Duration::from_millis(if idle { 50 } else { 0 })) {
            Err(RecvTimeoutError::Timeout) => Ok(Next::NothingYet),
            next => next.map_err(|_| reader_failed())?,
        };
    match mark_rows(db, game, scope, (&file, next), options, seen, on_mark)? {
        (0, _) => Err(Error::input("found no answers").in_file(&file)),
        (_, skipped) => Ok(skipped),
    }
}

/// Returns how many rows there were, and how many more were skipped. `seen` is shown each puzzle.
pub(super) fn mark_rows(
    db: &Store,
    game: &dyn StoredGame,
    scope: &Scope,
    (file, next): (&str, &mut Feed),
    options: &CheckOptions,
    seen: Option<&mut Seen>,
    on_mark: &mut OnMark,
) -> Result<(i64, u64)> {
    let marker = Marker::new(game, &game.shared(db)?, options)?;
    let mut sheet = SheetQueue {
        db,
        game,
        next,
        finder: Finder::new(db, game, scope, file, seen),
        current: None,
        fetched: 0,
        delivered: 0,
        skipped: 0,
        ready: BTreeMap::new(),
        on_mark,
    };
    db.monitor.stage("marking", None, || {
        schedule(game.name(), &marker, &Plan::default(), &db.monitor, &mut sheet)
    })?;
    Ok((sheet.fetched, sheet.skipped))
}

/// A row, with what is needed to judge it.
#[derive(Clone)]
pub(crate) struct Case {
    batch: Arc<Batch>,
    at: usize,
    /// The puzzle with its id, or the message that says why there is none.
    puzzle: Result<(i64, AnyPuzzle), String>,
    best: Option<AnyOutcome>,
}

type Marking = Option<Result<Mark>>;

impl Solver for Marker<'_> {
    type Puzzle = Case;
    type Answer = Marking;

    fn solve(&self, case: &Case, budget: &Budget) -> Outcome<Self::Answer> {
        let reply = case.batch.entry(case.at).reply;
        let puzzle = case.puzzle.as_ref().map_err(Error::input);
        match puzzle
            .and_then(|(id, puzzle)| self.mark(*id, puzzle, case.best.as_ref(), reply, budget))
        {
            Err(error) if error.kind() == ErrorKind::Interrupted => {
                Outcome::stopped(Stop::Cancelled)
            }
            mark => Outcome::new(Status::Solved, Some(mark)),
        }
    }
}

struct SheetQueue<'a, 'b> {
    db: &'a Store,
    game: &'a dyn StoredGame,
    next: &'a mut Feed<'a>,
    finder: Finder<'a>,
    /// The batch that is being handed out, and its next row.
    current: Option<(Arc<Batch>, usize)>,
    fetched: i64,
    delivered: i64,
    skipped: u64,
    /// Runs of marked rows, by the number of the first.
    ready: BTreeMap<i64, Findings<Case, Marking>>,
    on_mark: &'a mut OnMark<'b>,
}

impl SheetQueue<'_, '_> {
    fn cases(&mut self, batch: &Arc<Batch>, rows: std::ops::Range<usize>) -> Result<Fetched<Case>> {
        let entries: Vec<_> = rows.clone().map(|at| batch.entry(at)).collect();
        let mut cases = Vec::with_capacity(entries.len());
        for ((at, entry), found) in rows.zip(&entries).zip(self.finder.find(&entries)?) {
            let (mut puzzle, mut best) = (found, None);
            if let Ok((id, found)) = &puzzle {
                match fault_of(self.db.best_for(self.game, *id, found, entry.reply))? {
                    Ok(stored) => best = stored,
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

impl Queue<Case, Marking> for SheetQueue<'_, '_> {
    fn fetch(&mut self, limit: usize, idle: bool) -> Result<Option<Fetched<Case>>> {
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

    fn deliver(&mut self, marked: Findings<Case, Marking>) -> Result<()> {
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
