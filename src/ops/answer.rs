//! Solving puzzles as they arrive and giving the answers in order, with no database.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use crossbeam_channel::{Receiver, RecvTimeoutError};

use super::produce::{in_background, reader_failed, reading};
use super::schedule::{Findings, Queue, schedule};
use super::solve::solver_of;
use crate::formats::read::{Event, ReadOptions, Readable, Source};
use crate::kinds::Kind;
use crate::model::{Error, Monitor, Outcome, Plan, Result, RowBuffer, RowSink, Solver};
use crate::store::{Fetched, Finding};

/// So many puzzles and their outcomes still fit in a core's own cache.
const MOST_FETCHED: usize = 512;

pub(crate) fn answer<K: Kind>(
    source: &Source,
    options: &ReadOptions,
    plan: &Plan,
    monitor: &Monitor,
    sink: &mut dyn RowSink,
) -> Result<()> {
    let (solver, _) = solver_of::<K>(plan, K::Shared::default())?;
    let columns = answer_columns::<K>();
    let printer = Printer { columns, print: print_answer::<K>, most_ahead: 1 << 16 };
    stream(K::NAME, &solver, (source, options), plan, monitor, printer, sink)
}

/// The columns that [`print_answer`] fills.
pub(super) fn answer_columns<K: Kind>() -> Vec<&'static str> {
    [&["name", "status"], K::PRINTED_COLUMNS, &["detail"]].concat()
}

pub(super) fn print_answer<K: Kind>(
    out: &mut RowBuffer,
    name: Option<&str>,
    puzzle: &K::Puzzle,
    outcome: &Outcome<K::Answer>,
) -> Result<()> {
    out.row_with(|row| {
        row.push(name).push(outcome.status.name());
        K::print_answer(puzzle, &outcome.answer, row);
        row.push(outcome.detail.as_deref());
    })
}

/// Adds the rows for a puzzle, given its name and its outcome.
type Print<P, A> = fn(&mut RowBuffer, Option<&str>, &P, &Outcome<A>) -> Result<()>;

/// How the outcomes of a stream become rows.
pub(crate) struct Printer<S: Solver> {
    pub(crate) columns: Vec<&'static str>,
    pub(crate) print: Print<S::Puzzle, S::Answer>,
    /// The most outcomes that wait for an earlier, slower one.
    pub(crate) most_ahead: usize,
}

/// Runs any solver on the puzzles of a source, and prints the outcomes in order.
pub(crate) fn stream<S: Solver<Puzzle: Readable + 'static>>(
    kind: &str,
    solver: &S,
    (source, options): (&Source, &ReadOptions),
    plan: &Plan,
    monitor: &Monitor,
    printer: Printer<S>,
    sink: &mut dyn RowSink,
) -> Result<()> {
    let read = reading(std::slice::from_ref(source), options)?;
    let events = in_background(4096, move |sink| {
        sink.unbuffered = true;
        read(sink)
    });
    let mut stream = Stream {
        events,
        monitor,
        out: RowBuffer::begin(sink, &printer.columns)?,
        printer,
        ending: None,
        names: VecDeque::new(),
        written: 0,
        ready: BTreeMap::new(),
    };
    schedule(kind, solver, plan, monitor, &mut stream)?;
    // The answers above a bad row are given before it is reported.
    if stream.written > 0 {
        stream.out.end()?;
    }
    stream.ending.transpose()?;
    if stream.written == 0 { Err(Error::input("found no puzzle, expected one")) } else { Ok(()) }
}

type Unwritten<S> = <Findings<S> as IntoIterator>::IntoIter;

struct Stream<'a, S: Solver> {
    events: Receiver<Result<Option<Event<S::Puzzle>>>>,
    monitor: &'a Monitor,
    out: RowBuffer<'a>,
    printer: Printer<S>,
    /// How the input ended, once it has.
    ending: Option<Result<()>>,
    /// The names of the puzzles fetched and not yet written.
    names: VecDeque<Option<String>>,
    written: i64,
    /// What is solved and not yet written, in batches by their first id.
    ready: BTreeMap<i64, Unwritten<S>>,
}

impl<S: Solver> Queue<S> for Stream<'_, S> {
    fn fetch(&mut self, limit: usize, idle: bool) -> Result<Option<Fetched<S::Puzzle>>> {
        let limit = limit.min(MOST_FETCHED);
        let mut puzzles = Vec::with_capacity(limit.min(self.events.len()));
        while self.ending.is_none()
            && puzzles.len() < limit
            && self.names.len() < self.printer.most_ahead
        {
            let wait = idle && puzzles.is_empty();
            if wait && self.written > 0 {
                // Whoever feeds the stream may be waiting for these answers.
                self.out.flush()?;
            }
            // A receiver with a timeout reads the clock, even when it need not wait.
            let patience = Duration::from_millis(if wait { 50 } else { 0 });
            match self.events.try_recv().or_else(|_| self.events.recv_timeout(patience)) {
                Ok(Ok(Some(Event::One(name, puzzle)))) => {
                    puzzles.push((self.written + self.names.len() as i64, Ok(puzzle)));
                    self.names.push_back(name);
                }
                Ok(Ok(Some(Event::Note(note)))) => self.monitor.note(&note),
                Ok(Ok(Some(Event::Refused(refusal)))) => {
                    self.monitor.note(format!("skipped {}", refusal.message().marked()))
                }
                Ok(Ok(Some(_))) => {}
                Ok(ending) => self.ending = Some(ending.map(drop)),
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => return Err(reader_failed()),
            }
        }
        Ok((self.ending.is_none() || !puzzles.is_empty()).then_some(puzzles))
    }

    fn deliver(&mut self, solved: Findings<S>) -> Result<()> {
        self.hold(solved.into_iter());
        while let Some(mut batch) = self.ready.remove(&self.written) {
            // A batch skips the puzzles that are solved in pieces.
            while let [Finding { id, puzzle, stored }, ..] = batch.as_slice()
                && *id == self.written
            {
                let puzzle = puzzle.as_ref().expect("a stream has only puzzles that were read");
                let name = self.names.pop_front().flatten();
                (self.printer.print)(&mut self.out, name.as_deref(), puzzle, &stored.outcome)?;
                self.written += 1;
                batch.next();
            }
            self.hold(batch);
        }
        Ok(())
    }
}

impl<S: Solver> Stream<'_, S> {
    fn hold(&mut self, batch: Unwritten<S>) {
        if let [first, ..] = batch.as_slice() {
            self.ready.insert(first.id, batch);
        }
    }
}
