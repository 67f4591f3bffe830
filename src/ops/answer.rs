//! Solving puzzles as they arrive and printing the answers in order, with no database.

use std::collections::{BTreeMap, VecDeque};
use std::io::Write;
use std::time::Duration;

use crossbeam_channel::{Receiver, RecvTimeoutError};

use super::import::{Files, in_background, reader_failed};
use super::schedule::{self, Desk};
use super::solve::Plan;
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::read::Event;
use crate::rows::{Rows, Value};
use crate::store::Kind;
use crate::store::puzzles::Fetched;
use crate::store::results::{Finding, Stored};
use crate::write::{Printer, Style};

/// The most answers that wait for an earlier, slower one.
const MAX_AHEAD: usize = 1 << 16;

pub(crate) fn answer<K: Kind>(
    files: &Files,
    plan: &Plan,
    monitor: &Monitor,
    out: &mut dyn Write,
    style: Style,
) -> Result<()> {
    let (solver, _) = plan.solver::<K>(None)?;
    let files = files.clone();
    let events = in_background(4096, move |sink| {
        sink.unbuffered = true;
        files.read(sink)
    });
    let printer =
        Printer::new(out, style, &[&["name", "status"], K::PRINTED_COLUMNS, &["detail"]].concat());
    let mut stream = Stream::<K> {
        events,
        monitor,
        printer,
        ending: None,
        names: VecDeque::new(),
        printed: 0,
        ready: BTreeMap::new(),
    };
    schedule::run(&solver, plan, monitor, &mut stream)?;
    // The answers above a bad row are printed before it is reported.
    if stream.printed > 0 {
        stream.printer.finish()?;
    }
    stream.ending.transpose()?;
    if stream.printed == 0 { Err(Error::input("found no puzzle, expected one")) } else { Ok(()) }
}

struct Stream<'a, K: Kind> {
    events: Receiver<Result<Option<Event<K::Puzzle>>>>,
    monitor: &'a Monitor,
    printer: Printer<'a>,
    /// How the input ended, once it has.
    ending: Option<Result<()>>,
    /// The names of the puzzles fetched and not yet printed.
    names: VecDeque<Option<String>>,
    printed: i64,
    ready: BTreeMap<i64, Finding<K>>,
}

impl<K: Kind> Desk<K> for Stream<'_, K> {
    fn fetch(&mut self, limit: usize, idle: bool) -> Result<Option<Fetched<K>>> {
        let mut puzzles = Vec::new();
        while self.ending.is_none() && puzzles.len() < limit && self.names.len() < MAX_AHEAD {
            let wait = idle && puzzles.is_empty();
            if wait && self.printed > 0 {
                // Whoever feeds the stream may be waiting for these answers.
                self.printer.flush()?;
            }
            match self.events.recv_timeout(Duration::from_millis(if wait { 50 } else { 0 })) {
                Ok(Ok(Some(Event::Batch(batch)))) => {
                    for (row, (_, puzzle)) in batch.rows.iter().zip(batch.puzzles) {
                        puzzles.push((self.printed + self.names.len() as i64, Ok(puzzle)));
                        self.names.push_back(row.at(0).optional(Value::text)?.map(str::to_owned));
                    }
                }
                Ok(Ok(Some(Event::Note(note)))) => self.monitor.note(&note),
                Ok(Ok(Some(Event::Refused(refusal)))) => {
                    self.monitor.note(&format!("skipped {refusal}"))
                }
                Ok(Ok(Some(Event::Start(_) | Event::End { .. }))) => {}
                Ok(ending) => self.ending = Some(ending.map(drop)),
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => return Err(reader_failed()),
            }
        }
        Ok((self.ending.is_none() || !puzzles.is_empty()).then_some(puzzles))
    }

    fn deliver(&mut self, solved: Vec<Finding<K>>) -> Result<()> {
        self.ready.extend(solved.into_iter().map(|solved| (solved.id, solved)));
        let mut row = Rows::new(3 + K::PRINTED_COLUMNS.len());
        while let Some(Finding { puzzle: Some(puzzle), stored: Stored { outcome, .. }, .. }) =
            self.ready.remove(&self.printed)
        {
            row.clear();
            row.push(self.names.pop_front().flatten().as_ref()).push(outcome.status.name());
            K::print_answer(&puzzle, &outcome.answer, &mut row);
            self.printer.row(row.push(outcome.detail.as_deref()).row(0).values())?;
            self.printed += 1;
        }
        Ok(())
    }
}
