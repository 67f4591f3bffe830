//! Loading puzzles into sets: one thread reads while another writes, all in one transaction.

use std::time::Duration;

use crossbeam_channel::RecvTimeoutError;

use super::produce::{in_background, reader_failed, reading};
use crate::formats::read::{Event, Fingerprint, Origin, PuzzleSink, ReadOptions, Refusal, Source};
use crate::formats::write::{Format, TextWriter};
use crate::kinds::Kind;
use crate::model::{Error, ErrorKind, OPTION, Result, RowSink, counted};
use crate::store::{Db, Scope, Set, Tables, TypedSet, foreign_tables};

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
#[non_exhaustive]
pub struct Target {
    /// The set for them all. By default each file is a set named after it.
    pub set: Option<String>,
    /// What to do if the set holds other content.
    pub existing: Existing,
}

/// A target, and the names that it may not have.
pub(crate) struct Destination<'a> {
    pub(crate) target: &'a Target,
    /// The option that names the set.
    pub(crate) option: &'static str,
    /// The sets that other kinds keep for themselves.
    pub(crate) reserved: Vec<TypedSet>,
}

impl Destination<'_> {
    /// The set of this name for puzzles of `kind`, which is made if it is new.
    pub(super) fn set(&self, db: &Db, kind: &str, name: &str) -> Result<Set> {
        let taken = |why: String| {
            Error::input(format!("the set `{name}` {why}; give another {OPTION}{}", self.option))
        };
        match (db.find_set(name)?, self.reserved.iter().find(|set| set.name == name)) {
            (Some(set), _) if set.kind != kind => Err(taken(format!("holds {} puzzles", set.kind))),
            (Some(set), _) => Ok(set),
            (None, Some(TypedSet { holds, .. })) => Err(taken(format!("is kept for {holds}"))),
            (None, None) if name.trim().is_empty() => {
                Err(Error::input(format!("a set needs a name; give {OPTION}{} NAME", self.option)))
            }
            (None, None) => db.create_set(kind, name),
        }
    }
}

/// Is told of each row that is skipped.
pub(crate) type OnRefusal<'a> = dyn FnMut(Refusal) -> Result<()> + 'a;

/// What an import did to one set.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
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

pub(crate) fn import<K: Kind>(
    db: &Db,
    sources: &[Source],
    options: &ReadOptions,
    destination: &Destination,
    refused: &mut OnRefusal,
) -> Result<Vec<Imported>> {
    let sources = sources.iter().map(opened::<K>).collect::<Result<Vec<_>>>()?.concat();
    load::<K>(db, destination, None, reading(&sources, options)?, refused)
}

/// A SQLite file that has the kind's own tables stands for a file of each. Any other source is itself.
fn opened<K: Kind>(source: &Source) -> Result<Vec<Source>> {
    let path = match source {
        Source::File(path) if K::HAS_OWN_TABLES && path.is_file() => path,
        _ => return Ok(vec![source.clone()]),
    };
    let names: Vec<_> = K::PUZZLE_TABLES.iter().map(|&(table, _)| table).collect();
    let tables = foreign_tables(path, &names)
        .map_err(|error| Error::at_path(path, error).into_kind(ErrorKind::Input))?;
    let (stem, mut sources) = (path.file_stem().unwrap_or_default().to_string_lossy(), Vec::new());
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

/// Stores what `produce` puts in its sink: all of it, or nothing.
pub(super) fn load<K: Tables>(
    db: &Db,
    destination: &Destination,
    total: Option<u64>,
    produce: impl FnOnce(&mut PuzzleSink<K::Puzzle>) -> Result<()> + Send + 'static,
    refused: &mut OnRefusal,
) -> Result<Vec<Imported>> {
    db.refuse_shard("add puzzles to")?;
    let events = in_background(4, |sink| {
        sink.keep_puzzles = K::HAS_OWN_TABLES;
        produce(sink)
    });
    let receive = || loop {
        db.monitor.check()?;
        match events.recv_timeout(Duration::from_millis(50)) {
            Err(RecvTimeoutError::Timeout) => {}
            received => return received.map_err(|_| reader_failed())?,
        }
    };
    // The input may come from a program that is writing to this database, so it goes first.
    let mut first = Some(receive()?);
    let store = || {
        let (mut done, mut open, mut any_refused) = (Vec::new(), None::<OpenSet>, false);
        loop {
            let event = first.take().map_or_else(receive, Ok)?;
            match (event, &mut open) {
                (None, _) => break,
                (Some(Event::Note(note)), _) => db.monitor.note(&note),
                (Some(Event::Refused(refusal)), _) => {
                    any_refused = true;
                    refused(refusal)?;
                }
                (Some(Event::Start(origin)), Some(set)) if destination.target.set.is_some() => {
                    set.start_file(origin)?
                }
                (Some(Event::Start(origin)), _) => {
                    done.extend(open.take().map(OpenSet::close).transpose()?);
                    open = Some(OpenSet::open::<K>(db, destination, origin, &done)?);
                }
                (Some(Event::Batch(batch)), Some(set)) => {
                    set.rows += batch.rows.len() as u64;
                    if set.existing != Existing::Refuse {
                        set.renumbered +=
                            db.add_puzzles::<K>(&mut set.draft, &batch.rows, &batch.puzzles, &[])?;
                    }
                    db.monitor.advance(batch.rows.len());
                }
                (Some(Event::End { digest, extra_columns }), Some(set)) => {
                    set.end_file(digest, extra_columns, any_refused)?;
                }
                (Some(Event::Open(_)), _) | (Some(_), None) => return Err(reader_failed()),
            }
        }
        done.extend(open.map(OpenSet::close).transpose()?);
        done.retain(|set| set.added + set.already_there > 0);
        if done.is_empty() { Err(Error::input("no row could be imported")) } else { Ok(done) }
    };
    db.monitor.stage(K::NAME, total, || db.bulk(store))
}

/// A set being filled. One mark in the transaction stands before the set, and one before the file.
struct OpenSet<'a> {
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

impl<'a> OpenSet<'a> {
    fn open<K: Tables>(
        db: &'a Db,
        destination: &Destination,
        origin: Origin,
        done: &[Imported],
    ) -> Result<Self> {
        let target = destination.target;
        let name = target.set.as_ref().unwrap_or(&origin.set);
        if done.iter().any(|earlier| earlier.set == *name) {
            return Err(Error::input(format!("an earlier file is also called `{name}`; give {OPTION}set to join them, or import them apart")).in_file(origin.file));
        }
        db.mark()?;
        let mut set = destination.set(db, K::NAME, name)?;
        let is_empty = db.first_id(&Scope::of(&set))?.is_none();
        let existing = if is_empty { Existing::Append } else { target.existing };
        let (old_sources, mut imported) =
            (db.sources(&set)?, Imported { set: name.clone(), ..Imported::default() });
        if existing == Existing::Replace {
            imported.removed = db.empty_set::<K>(&mut set)? as u64;
        }
        let (draft, file) = (set.clone(), String::new());
        let mut open =
            Self { db, existing, set, draft, old_sources, imported, file, rows: 0, renumbered: 0 };
        open.start_file(origin).map(|()| open)
    }

    fn start_file(&mut self, origin: Origin) -> Result<()> {
        (self.file, self.rows, self.renumbered, self.draft) = (origin.file, 0, 0, self.set.clone());
        self.db.mark()
    }

    fn end_file(
        &mut self,
        fingerprint: Fingerprint,
        extra_columns: Vec<String>,
        any_refused: bool,
    ) -> Result<()> {
        let (db, file) = (self.db, &self.file);
        let digest = &fingerprint
            .in_format_6
            .filter(|old| self.old_sources.contains(old))
            .unwrap_or(fingerprint.now);
        if self.rows == 0 && !any_refused {
            return Err(Error::input("found no puzzles, expected at least one").in_file(file));
        }
        if self.rows == 0 || db.sources(&self.set)?.iter().any(|known| known == digest) {
            self.imported.already_there += self.rows;
            return db.release(false);
        }
        if self.existing == Existing::Refuse {
            return Err(Error::input(format!(
                "the set `{}` exists with different content; give {OPTION}append, {OPTION}replace or another {OPTION}set", self.set.name)).in_file(file));
        }
        if self.renumbered > 0 {
            db.monitor
                .note(format!("{file}: {} taken, and renumbered", counted(self.renumbered, "id")));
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
