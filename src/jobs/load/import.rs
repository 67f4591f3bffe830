//! Loading puzzles into sets: one thread reads while another gathers, and one commit shows them all.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use crossbeam_channel::RecvTimeoutError;
use puzzledb_games::game::Plan;
use puzzledb_games::model::{
    Error, ErrorKind, Job, Method, OPTION, Result, RowSink, Tally, bail, counted, fault,
};
use puzzledb_games::read::{Delivery, Event, ReadOptions, Refusal};
use serde_json::json;

use super::destination::{Destination, Existing, Imported, Target};
use super::early::EarlySolver;
use super::incoming::{Incoming, IncomingFile, IncomingSet, Overflow};
use super::produce::{Producer, in_background, reader_failed, reading};
use super::replace::{Content, Visit, replace};
use crate::files::{Format, Source, TextWriter};
use crate::jobs::sets::recipe::IMPORT;
use crate::jobs::{Database, Kind};
use crate::store::{Set, Step, Store, StoredGame, foreign_tables};

/// Is told of each row that is skipped.
pub(crate) type OnRefusal<'a> = dyn FnMut(Refusal) -> Result<()> + 'a;

impl Database {
    /// Loads files of one kind: all of them, or nothing. Loading the same content again adds nothing.
    ///
    /// With [`ReadOptions::skip_bad`], `refused` is given each row that is left out. An error from it
    /// undoes the import.
    pub fn import_sources(
        &self,
        kind: &str,
        sources: &[Source],
        options: &ReadOptions,
        target: &Target,
        refused: impl FnMut(Refusal) -> Result<()>,
    ) -> Result<Vec<Imported>> {
        Ok(self.import_to_solve(kind, sources, options, target, None, refused)?.sets)
    }

    /// The same, before [`Self::solve_loaded`] with this plan. A new set may get some results at once, or all.
    #[doc(hidden)]
    pub fn import_to_solve(
        &self,
        kind: &str,
        sources: &[Source],
        options: &ReadOptions,
        target: &Target,
        plan: Option<&Plan>,
        mut refused: impl FnMut(Refusal) -> Result<()>,
    ) -> Result<Loaded> {
        let kind = Kind::named(kind)?;
        kind.check_flags(&[Job::Import], None, &options.flags)?;
        let (db, game, destination) = (&self.db, kind.game, &Destination { target, option: "set" });
        let read =
            sources.iter().map(|source| opened(game, source)).collect::<Result<Vec<_>>>()?.concat();
        let request =
            Step::new(IMPORT).with("skip-bad", options.skip_bad).with_flags(&options.given());
        let step = |files: &[Added], known: &BTreeSet<&str>| {
            let mut listed: Vec<_> =
                files.iter().map(|it| json!({"name": it.name, "digest": it.digest})).collect();
            // Several files can make one, as the paper's tables do, and it goes by the first one's name.
            let others = sources.iter().map(Source::name).filter(|name| !known.contains(&**name));
            if !game.schema().part_tables.is_empty() {
                listed.extend(others.map(|name| json!({"name": name})));
            }
            request.clone().with("files", listed)
        };
        let plan = plan.filter(|_| target.existing == Existing::Refuse);
        let early = plan.map(|plan| EarlySolver::new(game, plan)).transpose()?.flatten();
        // Where a puzzle's row will not hold it, it need not be read a second time.
        let delivery = if game.stored_columns().is_empty() || early.is_some() {
            Delivery::RowsAndPuzzles
        } else {
            Delivery::Rows
        };
        let produce = reading(game, &read, options, delivery)?;
        load(db, game, destination, Supply { produce, total: None, early }, &mut refused, &step)
    }
}

/// Appends lines of CSV that a job has made. The set's recipe keeps them, since no file does.
pub(crate) fn append_lines(
    db: &Store,
    game: &dyn StoredGame,
    set: &str,
    lines: &[String],
) -> Result<()> {
    let target =
        &Target { set: Some(set.to_owned()), existing: Existing::Append, ..Target::default() };
    let source = Source::text("the new puzzles", lines.join("\n"));
    let produce = reading(game, &[source], &ReadOptions::default(), Delivery::RowsAndPuzzles)?;
    let (destination, supply) =
        (&Destination { target, option: "set" }, Supply { produce, total: None, early: None });
    let step = Step::new(IMPORT).with("lines", lines);
    load(db, game, destination, supply, &mut |_| Ok(()), &|_, _| step.clone()).map(drop)
}

/// The sets that an import has filled.
#[doc(hidden)]
#[derive(Debug)]
pub struct Loaded {
    pub sets: Vec<Imported>,
    /// The results that each was stored with.
    pub(crate) solved: Vec<Tally>,
}

impl From<Vec<Imported>> for Loaded {
    fn from(sets: Vec<Imported>) -> Self {
        Self { solved: vec![Tally::default(); sets.len()], sets }
    }
}

/// Where a load's puzzles come from.
pub(super) struct Supply {
    pub(super) produce: Producer,
    /// How many there will be, if that is known.
    pub(super) total: Option<u64>,
    /// What solves them on the way, and its method.
    pub(super) early: Option<(EarlySolver, Method)>,
}

/// A SQLite file that has the tables of a puzzle's parts stands for a file of each. Any other source is itself.
fn opened(game: &dyn StoredGame, source: &Source) -> Result<Vec<Source>> {
    let names: Vec<_> = game.schema().part_tables.iter().map(|&(table, _)| table).collect();
    let path = match source {
        Source::File(path) | Source::Copy { path, .. } if !names.is_empty() && path.is_file() => {
            path
        }
        _ => return Ok(vec![source.clone()]),
    };
    let name = PathBuf::from(source.name());
    let tables = foreign_tables(path, &names)
        .map_err(|error| Error::at_path(&name, error).into_kind(ErrorKind::Input))?;
    let (stem, mut sources) = (name.file_stem().unwrap_or_default().to_string_lossy(), Vec::new());
    for (table, columns, rows) in tables {
        let mut csv = TextWriter::new(Vec::new(), Format::Csv);
        csv.begin(&columns)?;
        csv.write(&rows)?;
        // The first gives the set its name.
        let name =
            if sources.is_empty() { stem.to_string() } else { format!("{stem}, table {table}") };
        sources.push(Source::text(name, String::from_utf8_lossy(&csv.into_inner())));
    }
    Ok(if sources.is_empty() { vec![source.clone()] } else { sources })
}

/// A file that a set has gained.
pub(super) struct Added<'a> {
    name: &'a str,
    digest: &'a str,
}

/// The step that adds these files to a set. It is also given the names of all the job's files.
pub(super) type StepOf<'a> = &'a dyn Fn(&[Added], &BTreeSet<&str>) -> Step;

/// Stores what is supplied: all of it, or nothing.
pub(super) fn load(
    db: &Store,
    game: &dyn StoredGame,
    destination: &Destination,
    supply: Supply,
    refused: &mut OnRefusal,
    step: StepOf,
) -> Result<Loaded> {
    db.refuse_shard("add puzzles to")?;
    db.monitor.stage(game.name(), supply.total, || {
        let start = Instant::now();
        let incoming = &gather(db, game, destination, supply, refused)?;
        let sets: Vec<_> =
            incoming.sets.iter().filter(|set| set.distinct_files().next().is_some()).collect();
        if sets.is_empty() {
            return Err(Error::input("no row could be imported"));
        }
        let files =
            incoming.sets.iter().flat_map(|set| &set.files).map(|file| &*file.name).collect();
        let (loaded, notes) = db.bulk(|| {
            let notes = RefCell::default();
            let store = |&set| {
                Arrival { db, incoming, set, notes: &notes }
                    .store(destination, |added| step(added, &files))
            };
            let mut loaded = Loaded::from(sets.iter().map(store).collect::<Result<Vec<_>>>()?);
            // A draft is dropped if another job has made the same set meanwhile.
            for (at, set) in sets.iter().enumerate().filter(|(at, _)| loaded.sets[*at].added > 0) {
                loaded.solved[at] = set.solved();
            }
            if loaded.solved.iter().any(|tally| tally.statuses.total() > 0) {
                incoming.publish_run(start.elapsed())?;
            }
            Ok((loaded, notes.into_inner()))
        })?;
        notes.iter().for_each(|note| db.monitor.note(note));
        Ok(loaded)
    })
}

/// Reads to the end of the input.
fn gather<'a>(
    db: &'a Store,
    game: &'a dyn StoredGame,
    destination: &Destination,
    Supply { produce, early, .. }: Supply,
    refused: &mut OnRefusal,
) -> Result<Incoming<'a>> {
    let (mut solver, method) = early.unzip();
    // With results, a commit has half as many batches.
    let ahead = if solver.is_some() { READ_AHEAD / 2 } else { READ_AHEAD };
    let events = in_background(ahead, move |send| {
        produce(&mut |mut event| {
            let results = match (&mut event, &mut solver) {
                (Event::Batch(batch), Some(solver)) => solver.solve(batch),
                _ => None,
            };
            send((event, results))
        })
    });
    let (mut incoming, mut names, mut any_refused) =
        (Incoming::new(db, game, method), BTreeSet::new(), false);
    loop {
        db.monitor.check()?;
        let (event, results) = match events.recv_timeout(Duration::from_millis(50)) {
            Err(RecvTimeoutError::Timeout) => continue,
            received => received.map_err(|_| reader_failed())??.unzip(),
        };
        match event {
            None => return incoming.end().map(|()| incoming),
            Some(Event::Note(note)) => db.monitor.note(&note),
            Some(Event::Refused(refusal)) => {
                any_refused = true;
                refused(refusal)?;
            }
            Some(Event::Start(origin)) => {
                let name = destination.target.set.as_ref().unwrap_or(&origin.set);
                if names.insert(name.clone()) {
                    incoming.start_set(name.clone(), overflow(db, game, destination, name)?);
                } else if destination.target.set.is_none() {
                    return Err(fault!(
                        "an earlier file is also called `{name}`; give {OPTION}set to join them, or import them apart"
                    )
                    .in_file(origin.file));
                }
                incoming.start_file(origin.file);
            }
            Some(Event::Batch(batch)) => {
                db.monitor.advance(batch.rows.len());
                incoming.push(batch, results.flatten())?;
            }
            Some(Event::End { digest, extra_columns }) => {
                let file = incoming.end_file(digest, extra_columns)?;
                if file.rows == 0 && !any_refused {
                    return Err(
                        Error::input("found no puzzles, expected at least one").in_file(&file.name)
                    );
                }
            }
            Some(Event::Open(_)) => return Err(reader_failed()),
        }
    }
}

/// How many batches the reader may be ahead: as many as it can read while a draft is committed.
const READ_AHEAD: usize = 64;

/// Another job may make the set meanwhile, so rows that must then join it cannot be in a draft.
fn overflow(
    db: &Store,
    game: &dyn StoredGame,
    destination: &Destination,
    name: &str,
) -> Result<Overflow> {
    Ok(match (destination.target.existing, destination.find(db, game.name(), name)?) {
        (Existing::Refuse, Some(set)) if !db.is_empty(&set)? => Overflow::Nowhere,
        (Existing::Refuse, None) if game.schema().allows_drafts() => Overflow::Draft,
        _ => Overflow::Spool,
    })
}

/// One set's puzzles, in the transaction that stores them.
struct Arrival<'a> {
    db: &'a Store,
    incoming: &'a Incoming<'a>,
    set: &'a IncomingSet,
    /// What to say once that is committed.
    notes: &'a RefCell<Vec<String>>,
}

impl Arrival<'_> {
    fn store(
        &self,
        destination: &Destination,
        step: impl Fn(&[Added]) -> Step,
    ) -> Result<Imported> {
        let (db, name, existing) = (self.db, &self.set.name, destination.target.existing);
        let game = self.incoming.game;
        let found = destination.find(db, game.name(), name)?;
        let is_new = found.is_none();
        let mut set = match found {
            Some(set) => set,
            None => self
                .incoming
                .drafts
                .publish(name)?
                .map_or_else(|| db.create_set(game.name(), name), Ok)?,
        };
        let (before, mut files) = (set.clone(), Vec::from_iter(self.set.distinct_files()));
        let is_fresh = is_new || existing == Existing::Replace;
        let mut imported = Imported { set: name.clone(), ..Imported::default() };
        if existing == Existing::Replace && !is_new {
            imported = replace(db, game, &mut set, self, destination)?;
        } else {
            let is_closed = !is_new && existing == Existing::Refuse && !db.is_empty(&set)?;
            files = self.new_files(&set)?;
            for file in &files {
                if is_closed {
                    return Err(fault!(
                        "the set `{name}` exists with different content; give {OPTION}append, {OPTION}replace or another {OPTION}set"
                    )
                    .in_file(&file.name));
                }
                if !self.set.is_kept() || file.drafted > 0 && !is_new {
                    bail!("the set `{name}` was changed meanwhile; run it again");
                }
                self.add_file(file, &mut set, &mut || false)?;
                imported.added += file.rows;
            }
            imported.already_there =
                self.set.files.iter().map(|file| file.rows).sum::<u64>() - imported.added;
        }
        if files.is_empty() {
            return Ok(imported);
        }
        for file in &files {
            set.add_extra_columns(&file.extra_columns);
            db.add_source(&set, &file.fingerprint)?;
        }
        db.update_set(&set)?;
        let added = files.iter().map(|file| Added { name: &file.name, digest: &file.fingerprint });
        let step = step(&Vec::from_iter(added));
        if is_fresh {
            db.restart_steps(&set, &step)?
        } else {
            db.add_step(&before, &step)?
        }
        Ok(imported)
    }

    /// The files that a set does not hold yet.
    fn new_files(&self, set: &Set) -> Result<Vec<&IncomingFile>> {
        let mut files = Vec::new();
        for file in self.set.distinct_files() {
            if !self.db.has_source(set, &file.fingerprint)? {
                files.push(file);
            }
        }
        Ok(files)
    }

    fn add_file(
        &self,
        file: &IncomingFile,
        set: &mut Set,
        is_there: &mut dyn FnMut() -> bool,
    ) -> Result<()> {
        let renumbered = self.incoming.add(file, set, is_there)?;
        if renumbered > 0 {
            let note =
                format!("{}: {} taken, and renumbered", file.name, counted(renumbered, "id"));
            self.notes.borrow_mut().push(note);
        }
        Ok(())
    }
}

impl Content for Arrival<'_> {
    fn visit(&self, visit: Visit) -> Result<()> {
        self.set.distinct_files().try_for_each(|file| self.incoming.visit(file, visit))
    }

    fn add(&self, set: &mut Set, kept: &[Option<i64>]) -> Result<()> {
        let mut kept = kept.iter();
        let mut is_there = || kept.next().is_some_and(Option::is_some);
        self.set.distinct_files().try_for_each(|file| self.add_file(file, set, &mut is_there))
    }
}
