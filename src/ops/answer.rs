//! Solving puzzles as they arrive and giving the answers in order, with no database.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use crossbeam_channel::{Receiver, RecvTimeoutError};

use super::produce::{in_background, reader_failed, reading};
use super::schedule::{Findings, Queue, schedule};
use super::solve::solver_of;
use crate::formats::read::{Event, ReadOptions, Source};
use crate::kinds::Kind;
use crate::model::{Error, Monitor, Plan, Result, RowBuffer, RowSink, ValueRef};
use crate::store::{Fetched, Finding, Stored};

/// The most answers that wait for an earlier, slower one.
const MAX_AHEAD: usize = 1 << 16;

pub(crate) fn answer<K: Kind>(
    source: &Source,
    options: &ReadOptions,
    plan: &Plan,
    monitor: &Monitor,
    sink: &mut dyn RowSink,
) -> Result<()> {
    let (solver, _) = solver_of::<K>(plan, K::Shared::default())?;
    let read = reading(std::slice::from_ref(source), options)?;
    let events = in_background(4096, move |sink| {
        sink.unbuffered = true;
        read(sink)
    });
    let columns = [&["name", "status"], K::PRINTED_COLUMNS, &["detail"]].concat();
    let mut stream = Stream::<K> {
        events,
        monitor,
        out: RowBuffer::begin(sink, &columns)?,
        ending: None,
        names: VecDeque::new(),
        written: 0,
        ready: BTreeMap::new(),
    };
    schedule(K::NAME, &solver, plan, monitor, &mut stream)?;
    // The answers above a bad row are given before it is reported.
    if stream.written > 0 {
        stream.out.end()?;
    }
    stream.ending.transpose()?;
    if stream.written == 0 { Err(Error::input("found no puzzle, expected one")) } else { Ok(()) }
}

struct Stream<'a, K: Kind> {
    events: Receiver<Result<Option<Event<K::Puzzle>>>>,
    monitor: &'a Monitor,
    out: RowBuffer<'a>,
    /// How the input ended, once it has.
    ending: Option<Result<()>>,
    /// The names of the puzzles fetched and not yet written.
    names: VecDeque<Option<String>>,
    written: i64,
    ready: BTreeMap<i64, Finding<K::Puzzle, K::Answer>>,
}

impl<K: Kind> Queue<K::Solver> for Stream<'_, K> {
    fn fetch(&mut self, limit: usize, idle: bool) -> Result<Option<Fetched<K::Puzzle>>> {
        let mut puzzles = Vec::new();
        while self.ending.is_none() && puzzles.len() < limit && self.names.len() < MAX_AHEAD {
            let wait = idle && puzzles.is_empty();
            if wait && self.written > 0 {
                // Whoever feeds the stream may be waiting for these answers.
                self.out.flush()?;
            }
            match self.events.recv_timeout(Duration::from_millis(if wait { 50 } else { 0 })) {
                Ok(Ok(Some(Event::Batch(batch)))) => {
                    for (row, (_, puzzle)) in batch.rows.iter().zip(batch.puzzles) {
                        puzzles.push((self.written + self.names.len() as i64, Ok(puzzle)));
                        self.names
                            .push_back(row.at(0).optional(ValueRef::text)?.map(str::to_owned));
                    }
                }
                Ok(Ok(Some(Event::Note(note)))) => self.monitor.note(&note),
                Ok(Ok(Some(Event::Refused(refusal)))) => {
                    self.monitor.note(format!("skipped {}", refusal.message().marked()))
                }
                Ok(Ok(Some(Event::Start(_) | Event::End { .. }))) => {}
                Ok(ending) => self.ending = Some(ending.map(drop)),
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => return Err(reader_failed()),
            }
        }
        Ok((self.ending.is_none() || !puzzles.is_empty()).then_some(puzzles))
    }

    fn deliver(&mut self, solved: Findings<K::Solver>) -> Result<()> {
        self.ready.extend(solved.into_iter().map(|solved| (solved.id, solved)));
        while let Some(Finding { puzzle: Some(puzzle), stored: Stored { outcome, .. }, .. }) =
            self.ready.remove(&self.written)
        {
            let name = self.names.pop_front().flatten();
            self.out.row_with(|row| {
                row.push(name.as_ref()).push(outcome.status.name());
                K::print_answer(&puzzle, &outcome.answer, row);
                row.push(outcome.detail.as_deref());
            })?;
            self.written += 1;
        }
        Ok(())
    }
}
