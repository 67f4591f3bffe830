//! Solving puzzles as they arrive and giving the answers in order, with no database.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use crossbeam_channel::{Receiver, RecvTimeoutError};
use puzzledb_games::any::{AnyGame, AnyOutcome, AnyPuzzle, AnySolver, print_result, result_names};
use puzzledb_games::game::{Named, Plan};
use puzzledb_games::model::{Error, Job, Monitor, Result, RowBuffer, RowSink};
use puzzledb_games::read::{Delivery, Event, ReadOptions};

use super::findings::Findings;
use super::schedule::{Queue, schedule};
use crate::files::Source;
use crate::jobs::Kind;
use crate::jobs::load::order::inline_plan;
use crate::jobs::load::produce::{in_background, reader_failed, reading};
use crate::store::Fetched;

impl Kind {
    /// Solves the puzzles of a source as they arrive, with no database, and gives `sink` a row for each
    /// in their order.
    ///
    /// ```
    /// use puzzledb::{Kind, Monitor, Plan, ReadOptions, Source, Table, Value};
    ///
    /// let (puzzles, mut table) = (Source::text("sizes", "3\n4\n"), Table::default());
    /// let (read, plan) = (ReadOptions::default(), Plan::default());
    /// Kind::named("queens")?.answer(&puzzles, &read, &plan, &Monitor::default(), &mut table)?;
    /// assert_eq!(table.columns[1], "status");
    /// assert_eq!([&table.rows[0][1], &table.rows[1][1]], [&Value::of("unsolvable"), &Value::of("solved")]);
    /// # Ok::<(), puzzledb::Error>(())
    /// ```
    pub fn answer(
        &self,
        source: &Source,
        options: &ReadOptions,
        plan: &Plan,
        monitor: &Monitor,
        sink: &mut dyn RowSink,
    ) -> Result<()> {
        self.check_flags(&[Job::Import], None, &options.flags)?;
        self.check_flags(&[Job::Solve], plan.method.as_deref(), &plan.flags)?;
        let game = self.game;
        let (solver, _) = game.solver(&inline_plan(game, plan)?, &game.built_in())?;
        let print =
            &|out: &mut RowBuffer, name: Option<&str>, puzzle: &AnyPuzzle, outcome: &AnyOutcome| {
                out.row_with(|row| print_result(game, puzzle, outcome, row.push(name)))
            };
        let columns = [&["name"][..], &result_names(game)].concat();
        let printer = Printer { columns, print, most_ahead: 1 << 16 };
        stream(game, &*solver, (source, options), plan, monitor, printer, sink)
    }
}

/// Adds the rows for a puzzle, given its name and its outcome.
type Print<'a> = &'a dyn Fn(&mut RowBuffer, Option<&str>, &AnyPuzzle, &AnyOutcome) -> Result<()>;

/// How the outcomes of a stream become rows.
pub(crate) struct Printer<'a> {
    pub(crate) columns: Vec<&'static str>,
    pub(crate) print: Print<'a>,
    /// The most outcomes that wait for an earlier, slower one.
    pub(crate) most_ahead: usize,
}

/// Runs any solver on the puzzles of a source, and prints the outcomes in order.
pub(crate) fn stream(
    game: &dyn AnyGame,
    solver: &AnySolver,
    (source, options): (&Source, &ReadOptions),
    plan: &Plan,
    monitor: &Monitor,
    printer: Printer,
    sink: &mut dyn RowSink,
) -> Result<()> {
    let events =
        in_background(16, reading(game, std::slice::from_ref(source), options, Delivery::AtOnce)?);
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
    schedule(game.name(), solver, plan, monitor, &mut stream)?;
    // The answers above a bad row are given before it is reported.
    if stream.written > 0 {
        stream.out.end()?;
    }
    stream.ending.transpose()?;
    if stream.written == 0 { Err(Error::input("found no puzzle, expected one")) } else { Ok(()) }
}

struct Stream<'a> {
    events: Receiver<Result<Option<Event>>>,
    monitor: &'a Monitor,
    out: RowBuffer<'a>,
    printer: Printer<'a>,
    /// How the input ended, once it has.
    ending: Option<Result<()>>,
    /// What is read and not yet fetched.
    arrived: std::vec::IntoIter<Named<AnyPuzzle>>,
    /// The names of the puzzles fetched and not yet written.
    names: VecDeque<Option<String>>,
    written: i64,
    /// What is solved and not yet written, by its first id: a batch, and where in it that starts.
    ready: BTreeMap<i64, (Findings, usize)>,
}

impl Queue for Stream<'_> {
    fn fetch(&mut self, limit: usize, idle: bool) -> Result<Option<Fetched>> {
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

    fn deliver(&mut self, solved: Findings) -> Result<()> {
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

impl Stream<'_> {
    /// Takes what the reader has sent, as far as its next puzzles. It waits briefly if the workers are `idle`.
    fn receive(&mut self, idle: bool) -> Result<()> {
        while self.ending.is_none() && self.arrived.len() == 0 {
            if idle && self.written > 0 && self.events.is_empty() {
                // Whoever feeds the stream may be waiting for these answers.
                self.out.flush()?;
            }
            match self.events.recv_timeout(Duration::from_millis(if idle { 50 } else { 0 })) {
                Ok(Ok(Some(Event::Open(batch)))) => self.arrived = batch().into_iter(),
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

    fn hold(&mut self, batch: Findings, from: usize) {
        if let Some(&first) = batch.ids.get(from) {
            self.ready.insert(first, (batch, from));
        }
    }
}
