//! Loading puzzles into sets: one thread reads while another writes, all in one transaction.

use std::path::PathBuf;
use std::time::Duration;

use crossbeam_channel::{Receiver, RecvTimeoutError};

use crate::error::{Error, Result, counted};
use crate::flags::Flags;
use crate::read::{Event, Input, Origin, ReadOptions, Readable, Refusal, Sink, Source};
use crate::rows::Value;
use crate::store::puzzles::Span;
use crate::store::sets::Set;
use crate::store::{Db, Kind};
use crate::write::{Format, OutputFile, Printer, Style};

/// What to read, and how.
#[derive(Clone, Debug, Default)]
pub(crate) struct Files {
    pub(crate) sources: Vec<Source>,
    pub(crate) options: ReadOptions,
    pub(crate) flags: Flags,
    pub(crate) skip_bad: bool,
    /// Where to write the rows that are skipped.
    pub(crate) rejects: Option<PathBuf>,
}

/// What an import does when its set holds other content.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Existing {
    /// It fails.
    #[default]
    Refuse,
    /// It adds to the set.
    Append,
    /// It removes the set's puzzles and their results first.
    Replace,
}

/// Where puzzles go.
#[derive(Clone, Debug, Default)]
pub(crate) struct Target {
    /// `None` names a set after each file.
    pub(crate) set: Option<String>,
    pub(crate) existing: Existing,
}

/// What an import did to one set.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Imported {
    /// The set's name.
    pub set: String,
    /// Puzzles added.
    pub added: u64,
    /// Puzzles not added because the set already held their file.
    pub already_there: u64,
    /// Puzzles removed to make way.
    pub removed: u64,
}

/// How many refused rows are shown one by one.
const REFUSALS_SHOWN: u64 = 10;

/// Starts `produce` on a thread of its own, and gives what it puts in its sink.
///
/// The thread is never joined, since it may be waiting on standard input. It ends at its next
/// puzzle once the receiver is gone. `None` marks the end, so that a panic cannot pass for one.
pub(super) fn in_background<P: Readable + Send + 'static>(
    capacity: usize,
    produce: impl FnOnce(&mut Sink<P>) -> Result<()> + Send + 'static,
) -> Receiver<Result<Option<Event<P>>>> {
    let (sender, receiver) = crossbeam_channel::bounded(capacity);
    std::thread::spawn(move || {
        let mut sink =
            Sink::new(|event| sender.send(Ok(Some(event))).map_err(|_| Error::interrupted()));
        let _ = sender.send(produce(&mut sink).map(|()| None));
    });
    receiver
}

pub(super) fn reader_failed() -> Error {
    Error::input("the reader stopped before the end of its input")
}

impl Files {
    pub(super) fn read<P: Readable>(&self, sink: &mut Sink<P>) -> Result<()> {
        sink.skip_bad = self.skip_bad;
        P::read_all(
            self.sources.iter().map(|source| Input::open(source, &self.options)),
            &self.flags,
            sink,
        )
    }

    pub(crate) fn paths(&self) -> impl Iterator<Item = &std::path::Path> {
        self.sources.iter().filter_map(|source| match source {
            Source::File(path) => Some(&**path),
            Source::Text(..) => None,
        })
    }
}

pub(crate) fn import<K: Kind>(db: &Db, files: &Files, target: &Target) -> Result<Vec<Imported>> {
    let create = |path: &PathBuf| OutputFile::create(path, files.paths().chain([db.path()]));
    let mut file = files.rejects.as_ref().map(create).transpose()?;
    let style = Style { format: Format::Csv, ..Style::default() };
    let columns = ["file", "line", "column", "reason", "row"];
    let mut rejects = file.as_mut().map(|file| Printer::new(file, style, &columns));

    let (owned, mut refused) = (files.clone(), 0);
    let imported = load::<K>(
        db,
        target,
        None,
        move |sink| owned.read(sink),
        |refusal| {
            refused += 1;
            if refused <= REFUSALS_SHOWN {
                db.monitor.note(&format!("skipped {refusal}"));
            }
            let Refusal { file, line, column, reason, row } = &refusal;
            let row = [
                Value::from(file),
                (*line).into(),
                column.as_ref().map(|(number, _)| *number).into(),
                reason.into(),
                row.into(),
            ];
            rejects.as_mut().map_or(Ok(()), |rejects| rejects.row(row))
        },
    );
    if imported.is_ok() || refused > 0 {
        rejects.map(Printer::finish).transpose()?;
        file.map(OutputFile::finish).transpose()?;
    }
    if refused > 0 {
        let more = match &files.rejects {
            Some(path) => format!("; they are in {}", path.display()),
            None if refused > REFUSALS_SHOWN => "; --rejects FILE lists them all".to_owned(),
            None => String::new(),
        };
        db.monitor.note(&format!("skipped {}{more}", counted(refused, "bad row")));
    }
    imported
}

/// Stores what `produce` puts in its sink: all of it, or nothing.
pub(super) fn load<K: Kind>(
    db: &Db,
    target: &Target,
    total: Option<u64>,
    produce: impl FnOnce(&mut Sink<K::Puzzle>) -> Result<()> + Send + 'static,
    mut refused: impl FnMut(Refusal) -> Result<()>,
) -> Result<Vec<Imported>> {
    db.refuse_shard("add puzzles to")?;
    let events = in_background(4, |sink| {
        sink.keep_puzzles = K::PUZZLE_COLUMNS.is_empty();
        produce(sink)
    });
    db.monitor.start(K::NAME, total);
    let imported = db.bulk(|| {
        let (mut done, mut filling, mut any_refused) = (Vec::new(), None::<Filling>, false);
        loop {
            db.monitor.check()?;
            let event = match events.recv_timeout(Duration::from_millis(50)) {
                Err(RecvTimeoutError::Timeout) => continue,
                received => received.map_err(|_| reader_failed())??,
            };
            match (event, &mut filling) {
                (None, _) => break,
                (Some(Event::Note(note)), _) => db.monitor.note(&note),
                (Some(Event::Refused(refusal)), _) => {
                    any_refused = true;
                    refused(refusal)?;
                }
                (Some(Event::Start(origin)), Some(set)) if target.set.is_some() => {
                    set.start_file(origin)?
                }
                (Some(Event::Start(origin)), _) => {
                    done.extend(filling.take().map(Filling::close).transpose()?);
                    filling = Some(Filling::open::<K>(db, target, origin, &done)?);
                }
                (Some(Event::Batch(batch)), Some(set)) => {
                    set.rows += batch.rows.len() as u64;
                    if set.existing != Existing::Refuse {
                        set.renumbered += db.add_puzzles::<K>(&mut set.draft, &batch)?;
                    }
                    db.monitor.advance(batch.rows.len() as u64);
                }
                (Some(Event::End { digest, extra_columns }), Some(set)) => {
                    set.end_file(&digest, extra_columns, any_refused)?;
                }
                (Some(_), None) => return Err(reader_failed()),
            }
        }
        done.extend(filling.map(Filling::close).transpose()?);
        done.retain(|set| set.added + set.already_there > 0);
        if done.is_empty() { Err(Error::input("no row could be imported")) } else { Ok(done) }
    });
    db.monitor.finish();
    imported
}

/// A set being filled. One mark in the transaction stands before the set, and one before the file.
struct Filling<'a> {
    db: &'a Db,
    existing: Existing,
    /// The set as it was before the current file, and as it is with it.
    set: Set,
    draft: Set,
    /// The fingerprints of the files that the set held at first.
    old_sources: Vec<String>,
    imported: Imported,
    file: String,
    rows: u64,
    renumbered: u64,
}

impl<'a> Filling<'a> {
    fn open<K: Kind>(
        db: &'a Db,
        target: &Target,
        origin: Origin,
        done: &[Imported],
    ) -> Result<Self> {
        let name = target.set.as_ref().unwrap_or(&origin.set);
        if done.iter().any(|earlier| earlier.set == *name) {
            return Err(Error::input(format!(
                "{}: an earlier file is also called `{name}`; give --set to join them, or import them apart",
                origin.file
            )));
        }
        db.mark()?;
        let mut set = match db.find_set(name)? {
            Some(set) if set.kind != K::NAME => {
                return Err(Error::input(format!(
                    "the set `{name}` holds {} puzzles; give another --set",
                    set.kind
                )));
            }
            Some(set) => set,
            None => db.create_set(K::NAME, name)?,
        };
        let is_empty = db.first_id(K::NAME, Span::of(&set))?.is_none();
        let existing = if is_empty { Existing::Append } else { target.existing };
        let (old_sources, mut imported) =
            (db.sources(&set)?, Imported { set: name.clone(), ..Imported::default() });
        if existing == Existing::Replace {
            imported.removed = db.empty_set::<K>(&mut set)? as u64;
        }
        let (draft, file) = (set.clone(), String::new());
        let mut filling =
            Self { db, existing, set, draft, old_sources, imported, file, rows: 0, renumbered: 0 };
        filling.start_file(origin).map(|()| filling)
    }

    fn start_file(&mut self, origin: Origin) -> Result<()> {
        (self.file, self.rows, self.renumbered, self.draft) = (origin.file, 0, 0, self.set.clone());
        self.db.mark()
    }

    fn end_file(
        &mut self,
        digest: &str,
        extra_columns: Vec<String>,
        any_refused: bool,
    ) -> Result<()> {
        let (db, file) = (self.db, &self.file);
        if self.rows == 0 && !any_refused {
            return Err(Error::input(format!("{file}: found no puzzles, expected at least one")));
        }
        if self.rows == 0 || db.sources(&self.set)?.iter().any(|known| known == digest) {
            self.imported.already_there += self.rows;
            return db.release(false);
        }
        if self.existing == Existing::Refuse {
            return Err(Error::input(format!(
                "{file}: the set `{}` exists with different content; give --append, --replace or another --set",
                self.set.name
            )));
        }
        if self.renumbered > 0 {
            db.monitor
                .note(&format!("{file}: {} taken, and renumbered", counted(self.renumbered, "id")));
        }
        self.set = self.draft.clone();
        for column in extra_columns {
            if !self.set.extra_columns.contains(&column) {
                self.set.extra_columns.push(column);
            }
        }
        self.imported.added += self.rows;
        db.update_set(&self.set)?;
        db.add_source(&self.set, digest)?;
        db.release(true)
    }

    /// Keeps the set, unless it gained nothing: a set replaced by itself keeps its ids and results.
    fn close(self) -> Result<Imported> {
        let Imported { set, added, already_there, .. } = self.imported.clone();
        let changed = added > 0 && self.db.sources(&self.set)? != self.old_sources;
        self.db.release(changed)?;
        Ok(if changed {
            self.imported
        } else {
            Imported { set, already_there: added + already_there, ..Imported::default() }
        })
    }
}
