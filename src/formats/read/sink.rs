//! Where a reader puts the puzzles it accepts and the rows it refuses.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::extra::{Cell, write_string};
use super::fields::MAX_COLUMNS;
use super::input::Origin;
use crate::model::{Digest, Error, Message, Named, Result, Rows, Tabular, describe_place, quote};

/// Accepted puzzles.
pub(crate) struct Batch<P> {
    /// Name, extra, then the kind's [`Tabular::COLUMNS`].
    pub(crate) rows: Rows,
    /// The puzzles themselves, if the receiver asked for them, each with the id its file gave it.
    pub(crate) puzzles: Vec<(Option<i64>, P)>,
}

/// Puzzles with their names, which the reader goes on adding to until they are taken. So none waits
/// for the next line of a pipe, and a fast reader still hands over hundreds at a time.
pub(crate) struct OpenBatch<P>(Arc<Mutex<Option<Vec<Named<P>>>>>);

impl<P> OpenBatch<P> {
    /// So many puzzles and their outcomes still fit in a core's own cache.
    const ROOM: usize = 512;

    fn puzzles(&self) -> MutexGuard<'_, Option<Vec<Named<P>>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn take(self) -> Vec<Named<P>> {
        self.puzzles().take().unwrap_or_default()
    }
}

/// A row that was refused, and skipped.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Refusal {
    /// Its file.
    pub file: String,
    /// The line where it starts, from 1.
    pub line: u64,
    /// The field at fault, from 1.
    pub column: Option<usize>,
    /// That field's header.
    pub header: Option<String>,
    /// What was found, and what was expected.
    pub reason: Message,
    /// The row as it was written.
    pub row: String,
}

impl Refusal {
    pub(crate) fn new(file: &str, line: u64, row: &str, fault: &Error) -> Self {
        Self {
            file: file.to_owned(),
            line,
            column: fault.column(),
            header: fault.header().map(str::to_owned),
            reason: fault.message().clone(),
            row: row.to_owned(),
        }
    }

    /// Its place and its reason, as an error would give them.
    pub fn message(&self) -> Message {
        let place = describe_place(&self.file, self.line, self.column, self.header.as_deref());
        Message::new(format!("{place}: {}", self.reason.marked()))
    }
}

/// Hears what a reader has to say about a file.
pub(crate) trait Remarks {
    /// Tells the user how the file was understood.
    fn note(&mut self, message: impl Display) -> Result<()>;

    /// Refuses the row that starts on `line`. That ends the job, unless bad rows are skipped.
    fn refuse(&mut self, line: u64, row: &str, fault: Error) -> Result<()>;
}

/// What tells a file's puzzles from any other's, however it was saved.
#[derive(Default)]
pub(crate) struct Fingerprint {
    pub(crate) now: String,
    /// The one that a database of format 6 would hold, if that is another.
    pub(crate) in_format_6: Option<String>,
}

pub(crate) enum Event<P> {
    /// A file begins.
    Start(Origin),
    Batch(Batch<P>),
    /// From a sink that is unbuffered.
    Open(OpenBatch<P>),
    Refused(Refusal),
    Note(String),
    /// The file is over: the fingerprint of its puzzles, and the keys of their `extra`.
    End {
        digest: Fingerprint,
        extra_columns: Vec<String>,
    },
}

pub(crate) struct PuzzleSink<'a, P> {
    receiver: Box<dyn FnMut(Event<P>) -> Result<()> + 'a>,
    /// Whether bad rows are reported and passed, rather than fatal.
    pub(crate) skip_bad: bool,
    /// Whether batches carry the puzzles as well as their rows.
    pub(crate) keep_puzzles: bool,
    /// Whether each puzzle is sent on at once, with no other columns and no fingerprint.
    pub(crate) unbuffered: bool,
    file: String,
    refused: u64,
    batch: Batch<P>,
    /// The last that was sent, if the sink is unbuffered.
    open: OpenBatch<P>,
    digest: Digest,
    extra_columns: Vec<String>,
    ambiguous_columns: BTreeSet<String>,
    /// The rows of the batch whose other columns format 6 wrote otherwise, and how.
    format_6_extras: Vec<(usize, String)>,
    /// The same for the puzzles themselves.
    format_6_puzzles: Vec<(usize, Rows)>,
    format_6_digest: Option<Digest>,
}

/// A puzzle's other columns as a JSON object, and as format 6 wrote them if that differs.
#[derive(Default)]
struct Extra {
    json: Option<String>,
    as_format_6: Option<String>,
}

impl<'a, P: Tabular> PuzzleSink<'a, P> {
    pub(crate) fn new(receiver: impl FnMut(Event<P>) -> Result<()> + 'a) -> Self {
        Self {
            receiver: Box::new(receiver),
            skip_bad: false,
            keep_puzzles: true,
            unbuffered: false,
            file: String::new(),
            refused: 0,
            batch: Batch { rows: Rows::new(2 + P::COLUMNS.len()), puzzles: Vec::new() },
            open: OpenBatch(Arc::default()),
            digest: Digest::default(),
            extra_columns: Vec::new(),
            ambiguous_columns: BTreeSet::new(),
            format_6_extras: Vec::new(),
            format_6_puzzles: Vec::new(),
            format_6_digest: None,
        }
    }

    /// Takes what `read` keeps as the content of one file.
    pub(crate) fn source(
        &mut self,
        origin: &Origin,
        read: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        self.reading(&origin.file);
        (self.receiver)(Event::Start(origin.clone()))?;
        read(self)?;
        self.flush()?;
        let digest = Fingerprint {
            now: std::mem::take(&mut self.digest).finish(),
            in_format_6: self.format_6_digest.take().map(|digest| digest.finish()),
        };
        self.ambiguous_columns.clear();
        let extra_columns = std::mem::take(&mut self.extra_columns);
        (self.receiver)(Event::End { digest, extra_columns })
    }

    /// Names the file that notes and refusals are about.
    pub(crate) fn reading(&mut self, file: &str) {
        file.clone_into(&mut self.file);
    }

    /// Accepts a puzzle, with its name and the keys and values of its other columns.
    #[inline]
    pub(crate) fn keep<'b>(
        &mut self,
        name: Option<&str>,
        extra: impl IntoIterator<Item = (&'b str, &'b str)>,
        puzzle: P,
    ) -> Result<()> {
        self.keep_as(None, name, extra, puzzle)
    }

    /// The same, for a puzzle that format 6 stored as `in_format_6`.
    pub(crate) fn keep_changed<'b>(
        &mut self,
        name: Option<&str>,
        extra: impl IntoIterator<Item = (&'b str, &'b str)>,
        puzzle: P,
        in_format_6: &P,
    ) -> Result<()> {
        let (extra, mut old) = (self.write_extra(extra)?, Rows::new(P::COLUMNS.len()));
        in_format_6.write(&mut old);
        self.format_6_puzzles.extend((!self.unbuffered).then_some((self.batch.rows.len(), old)));
        self.push(None, name, extra, puzzle)
    }

    /// The same, for a puzzle that keeps `id` if no other has had it.
    #[inline]
    pub(crate) fn keep_as<'b>(
        &mut self,
        id: Option<i64>,
        name: Option<&str>,
        extra: impl IntoIterator<Item = (&'b str, &'b str)>,
        puzzle: P,
    ) -> Result<()> {
        let mut extra = extra.into_iter().peekable();
        let extra =
            if extra.peek().is_some() { self.write_extra(extra)? } else { Extra::default() };
        self.push(id, name, extra, puzzle)
    }

    #[inline(always)]
    fn send_at_once(&mut self, name: Option<String>, puzzle: P) -> Result<()> {
        if let Some(waiting) = &mut *self.open.puzzles()
            && waiting.len() < OpenBatch::<P>::ROOM
        {
            waiting.push((name, puzzle));
            return Ok(());
        }
        let mut puzzles = Vec::with_capacity(OpenBatch::<P>::ROOM);
        puzzles.push((name, puzzle));
        self.open = OpenBatch(Arc::new(Mutex::new(Some(puzzles))));
        (self.receiver)(Event::Open(OpenBatch(self.open.0.clone())))
    }

    #[inline]
    fn push(&mut self, id: Option<i64>, name: Option<&str>, extra: Extra, puzzle: P) -> Result<()> {
        if self.unbuffered {
            return self.send_at_once(name.map(str::to_owned), puzzle);
        }
        let Extra { json, as_format_6 } = extra;
        let rows = &mut self.batch.rows;
        self.format_6_extras.extend(as_format_6.map(|extra| (rows.len(), extra)));
        rows.push(name).push(json.as_ref());
        puzzle.write(&mut self.batch.rows);
        if self.keep_puzzles {
            self.batch.puzzles.push((id, puzzle));
        }
        if self.batch.rows.is_full() { self.flush() } else { Ok(()) }
    }

    fn write_extra<'b>(
        &mut self,
        fields: impl IntoIterator<Item = (&'b str, &'b str)>,
    ) -> Result<Extra> {
        let (mut json, mut old) = (Vec::new(), None::<Vec<u8>>);
        for (index, (key, text)) in fields.into_iter().enumerate() {
            let known = &mut self.extra_columns;
            if known.get(index).is_none_or(|known| known != key) && !known.iter().any(|k| k == key)
            {
                if known.len() == MAX_COLUMNS {
                    return Err(Error::input(format!("more than {} columns in all", known.len())));
                }
                known.push(key.to_owned());
            }
            let (cell, old_cell) = (Cell::of(text), Cell::in_format_6(text));
            if cell == Cell::Ambiguous && self.ambiguous_columns.insert(key.to_owned()) {
                let (text, key) = (quote(text), quote(key));
                self.note(format!(
                    "{text} in the column {key} could have decimals or thousands, so it is kept as text, which SQL \
                     sorts above any number; write it with a point, or with no separator"
                ))?;
            }
            if old.is_none() && cell != old_cell {
                old = Some(json.clone());
            }
            for (cell, out) in
                [(cell, &mut json)].into_iter().chain(old.as_mut().map(|old| (old_cell, old)))
            {
                out.reserve(64);
                out.push(if index == 0 { b'{' } else { b',' });
                write_string(key, out);
                out.push(b':');
                cell.write(text, out);
            }
        }
        let closed = |json: Vec<u8>| String::from_utf8(json).expect("JSON is UTF-8") + "}";
        Ok(Extra { json: (!json.is_empty()).then(|| closed(json)), as_format_6: old.map(closed) })
    }

    /// Adds the batch to both fingerprints. The second is the first until a row differs.
    fn fingerprint(&mut self) {
        let rows = &self.batch.rows;
        let differs = !self.format_6_extras.is_empty() || !self.format_6_puzzles.is_empty();
        if differs || self.format_6_digest.is_some() {
            let mut puzzles = self.format_6_puzzles.drain(..).peekable();
            let (mut old, mut extras) =
                (Rows::new(rows.width()), self.format_6_extras.drain(..).peekable());
            for (index, row) in rows.iter().enumerate() {
                let ([name, extra], puzzle) = row.split();
                let other = extras.next_if(|(at, _)| *at == index);
                let changed = puzzles.next_if(|(at, _)| *at == index);
                let puzzle =
                    changed.as_ref().and_then(|(_, rows)| rows.iter().next()).unwrap_or(puzzle);
                old.push(name)
                    .push(other.as_ref().map_or(extra, |(_, other)| other.into()))
                    .extend(puzzle.values());
            }
            self.format_6_digest.get_or_insert_with(|| self.digest.clone()).add(&old);
        }
        self.digest.add(rows);
    }

    /// How many rows have been refused.
    pub(crate) fn refused(&self) -> u64 {
        self.refused
    }

    /// Sends on the puzzles kept so far.
    pub(crate) fn flush(&mut self) -> Result<()> {
        if self.batch.rows.is_empty() {
            return Ok(());
        }
        self.fingerprint();
        let puzzles = std::mem::take(&mut self.batch.puzzles);
        (self.receiver)(Event::Batch(Batch { rows: self.batch.rows.take(), puzzles }))
    }
}

impl<P> Remarks for PuzzleSink<'_, P> {
    fn note(&mut self, message: impl Display) -> Result<()> {
        (self.receiver)(Event::Note(format!("{}: {message}", self.file)))
    }

    fn refuse(&mut self, line: u64, row: &str, fault: Error) -> Result<()> {
        self.refused += 1;
        if !self.skip_bad {
            return Err(fault.on_line(&self.file, line));
        }
        (self.receiver)(Event::Refused(Refusal::new(&self.file, line, row, &fault)))
    }
}
