//! Solving puzzles as they arrive and giving the answers in order, with no database.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use crossbeam_channel::{Receiver, RecvTimeoutError};

use super::findings::Findings;
use super::produce::{in_background, reader_failed, reading};
use super::schedule::{Queue, schedule};
use super::solve::solver_of;
use crate::formats::read::{Event, ReadOptions, Readable, Source};
use crate::kinds::Kind;
use crate::model::{Error, Monitor, Named, Outcome, Plan, Result, RowBuffer, RowSink, Solver};
use crate::store::Fetched;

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
fn answer_columns<K: Kind>() -> Vec<&'static str> {
    [&["name", "status"], K::PRINTED_COLUMNS, &["detail"]].concat()
}

fn print_answer<K: Kind>(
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
    let events = in_background(16, move |sink| {
        sink.unbuffered = true;
        read(sink)
    });
    let mut stream = Stream {
        events,
        monitor,
        out: RowBuffer::begin(sink, &printer.columns)?,
        printer,
        ending: None,
        arrived: Vec::new().into_iter(),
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

struct Stream<'a, S: Solver> {
    events: Receiver<Result<Option<Event<S::Puzzle>>>>,
    monitor: &'a Monitor,
    out: RowBuffer<'a>,
    printer: Printer<S>,
    /// How the input ended, once it has.
    ending: Option<Result<()>>,
    /// What is read and not yet fetched.
    arrived: std::vec::IntoIter<Named<S::Puzzle>>,
    /// The names of the puzzles fetched and not yet written.
    names: VecDeque<Option<String>>,
    written: i64,
    /// What is solved and not yet written, by its first id: a batch, and where in it that starts.
    ready: BTreeMap<i64, (Findings<S>, usize)>,
}

impl<S: Solver> Queue<S> for Stream<'_, S> {
    fn fetch(&mut self, limit: usize, idle: bool) -> Result<Option<Fetched<S::Puzzle>>> {
        if self.arrived.len() == 0 {
            self.receive(idle)?;
        }
        if self.arrived.len() == 0 && self.ending.is_some() {
            return Ok(None);
        }
        let limit = limit.min(self.printer.most_ahead - self.names.len());
        let fetched = |(name, puzzle)| {
            self.names.push_back(name);
            (self.written + self.names.len() as i64 - 1, Ok(puzzle))
        };
        Ok(Some(self.arrived.by_ref().take(limit).map(fetched).collect()))
    }

    fn deliver(&mut self, solved: Findings<S>) -> Result<()> {
        self.hold(solved, 0);
        while let Some((batch, mut at)) = self.ready.remove(&self.written) {
            // A batch skips the puzzles that are solved in pieces.
            while batch.ids.get(at) == Some(&self.written) {
                let (name, print) = (self.names.pop_front().flatten(), self.printer.print);
                print(&mut self.out, name.as_deref(), &batch.puzzles[at], &batch.outcomes[at])?;
                self.written += 1;
                at += 1;
            }
            self.hold(batch, at);
        }
        Ok(())
    }
}

impl<S: Solver> Stream<'_, S> {
    /// Takes what the reader has sent, as far as its next puzzles. It waits briefly if the workers are `idle`.
    fn receive(&mut self, idle: bool) -> Result<()> {
        while self.ending.is_none() && self.arrived.len() == 0 {
            if idle && self.written > 0 && self.events.is_empty() {
                // Whoever feeds the stream may be waiting for these answers.
                self.out.flush()?;
            }
            match self.events.recv_timeout(Duration::from_millis(if idle { 50 } else { 0 })) {
                Ok(Ok(Some(Event::Open(batch)))) => self.arrived = batch.take().into_iter(),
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
        Ok(())
    }

    fn hold(&mut self, batch: Findings<S>, from: usize) {
        if let Some(&first) = batch.ids.get(from) {
            self.ready.insert(first, (batch, from));
        }
    }
}
