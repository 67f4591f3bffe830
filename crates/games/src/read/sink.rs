//! Where a reader puts the puzzles it accepts and the rows it refuses.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::sync::{Arc, Mutex, PoisonError};

use super::content::Extent;
use super::input::Origin;
use super::table::extra::{Cell, DOTTED, Marks, with_dotted_as_text, write_key};
use super::table::fields::MAX_COLUMNS;
use super::typed::Field;
use crate::any::AnyPuzzle;
use crate::game::Named;
use crate::model::{
    Digest, Error, Message, Result, Rows, Tabular, ValueRef, bail, describe_place, quote,
};

/// Accepted puzzles.
pub struct Batch {
    /// Name, extra, then the kind's [`Tabular::COLUMNS`].
    pub rows: Rows,
    /// The puzzles themselves, if the recipient asked for them, each with the id its file gave it.
    pub puzzles: Vec<(Option<i64>, AnyPuzzle)>,
}

/// Takes puzzles with their names, which the reader goes on adding to until then. So none waits for the
/// next line of a pipe, and a fast reader still hands over hundreds at a time.
pub type OpenBatch = Box<dyn FnOnce() -> Vec<Named<AnyPuzzle>> + Send>;

/// What an [`OpenBatch`] takes, unless it has been taken.
type Waiting<P> = Mutex<Option<(Vec<Option<String>>, Vec<P>)>>;

/// So many puzzles and their outcomes still fit in a core's own cache.
const MOST_WAITING: usize = 512;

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
    #[serde(skip)]
    is_in_sheet: bool,
}

impl Refusal {
    #[doc(hidden)]
    pub fn new(file: &str, line: u64, row: &str, fault: &Error) -> Self {
        Self {
            file: file.to_owned(),
            line,
            column: fault.column(),
            header: fault.header().map(str::to_owned),
            reason: fault.message().clone(),
            row: row.to_owned(),
            is_in_sheet: fault.is_in_sheet(),
        }
    }

    /// Its place and its reason, as an error would give them.
    pub fn message(&self) -> Message {
        let place = describe_place(
            &self.file,
            self.line,
            self.column,
            self.header.as_deref(),
            self.is_in_sheet,
        );
        Message::new(format!("{place}: {}", self.reason.marked()))
    }
}

/// Hears what a reader has to say about a file.
pub trait Remarks {
    /// Tells the user how the file was understood.
    fn note(&mut self, message: impl Display) -> Result<()>;

    /// Refuses the row that starts on `line`. That ends the job, unless bad rows are skipped.
    fn refuse(&mut self, line: u64, row: &str, fault: Error) -> Result<()>;
}

pub enum Event {
    /// A file begins.
    Start(Origin),
    Batch(Batch),
    /// With [`Delivery::AtOnce`].
    Open(OpenBatch),
    Refused(Refusal),
    Note(String),
    /// The file is over: the fingerprint of its puzzles, and the keys of their `extra`.
    End {
        digest: String,
        extra_columns: Vec<String>,
    },
}

/// What is sent of each puzzle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Delivery {
    Rows,
    RowsAndPuzzles,
    /// The puzzle, with no other columns and no fingerprint.
    AtOnce,
}

/// Whoever a file is read for.
pub struct Recipient<'a> {
    pub send: &'a mut dyn FnMut(Event) -> Result<()>,
    pub delivery: Delivery,
    /// Whether bad rows are reported and passed, rather than fatal.
    pub skip_bad: bool,
}

pub struct PuzzleSink<'a, P> {
    recipient: Recipient<'a>,
    file: String,
    sheet: Option<Extent>,
    refused: u64,
    /// The next [`Batch`].
    rows: Rows,
    puzzles: (Vec<Option<i64>>, Vec<P>),
    /// The last [`OpenBatch`].
    waiting: Arc<Waiting<P>>,
    digest: Digest,
    extra_columns: Vec<String>,
    doubtful_columns: BTreeSet<String>,
    /// Those of each extra column, and whether such a number as `1.200` has been sent on from it as a decimal.
    marks: Vec<(Marks, bool)>,
}

impl<'a, P: Tabular + Send + Sync + 'static> PuzzleSink<'a, P> {
    pub(crate) fn new(recipient: Recipient<'a>) -> Self {
        Self {
            recipient,
            file: String::new(),
            sheet: None,
            refused: 0,
            rows: Rows::new(2 + P::COLUMNS.len()),
            puzzles: Default::default(),
            waiting: Arc::default(),
            digest: Digest::default(),
            extra_columns: Vec::new(),
            doubtful_columns: BTreeSet::new(),
            marks: Vec::new(),
        }
    }

    /// Takes what `read` keeps as the content of one file.
    pub(crate) fn source(
        &mut self,
        origin: &Origin,
        read: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        self.reading(&origin.file);
        self.sheet = origin.sheet;
        (self.recipient.send)(Event::Start(origin.clone()))?;
        read(self)?;
        self.flush()?;
        for ((marks, is_sent), key) in
            std::mem::take(&mut self.marks).iter().zip(&self.extra_columns)
        {
            if let Some(text) = marks.clash().filter(|_| *is_sent) {
                bail!("{}: {} in the column {} {DOTTED}", self.file, quote(text), quote(key));
            }
        }
        let digest = std::mem::take(&mut self.digest).finish();
        self.doubtful_columns.clear();
        let extra_columns = std::mem::take(&mut self.extra_columns);
        (self.recipient.send)(Event::End { digest, extra_columns })
    }

    /// Names the file that notes and refusals are about.
    pub(crate) fn reading(&mut self, file: &str) {
        (self.file, self.sheet) = (file.to_owned(), None);
    }

    /// Accepts a puzzle, with its name and the keys and values of its other columns.
    #[inline]
    pub(crate) fn keep<'b>(
        &mut self,
        name: Option<&str>,
        extra: impl IntoIterator<Item = (&'b str, Field<'b>)>,
        puzzle: P,
    ) -> Result<()> {
        self.keep_as(None, name, extra, puzzle)
    }

    /// The same, for a puzzle that keeps `id` if no other has had it.
    #[inline]
    pub(crate) fn keep_as<'b>(
        &mut self,
        id: Option<i64>,
        name: Option<&str>,
        extra: impl IntoIterator<Item = (&'b str, Field<'b>)>,
        puzzle: P,
    ) -> Result<()> {
        let mut extra = extra.into_iter().peekable();
        let extra = if extra.peek().is_some() { Some(self.write_extra(extra)?) } else { None };
        if self.is_unbuffered() {
            return self.send_at_once(name.map(str::to_owned), puzzle);
        }
        puzzle.write(self.rows.push(name).push(extra.as_ref()));
        if self.recipient.delivery == Delivery::RowsAndPuzzles {
            self.puzzles.extend([(id, puzzle)]);
        }
        if self.rows.is_full() { self.flush() } else { Ok(()) }
    }

    #[inline(always)]
    fn send_at_once(&mut self, name: Option<String>, puzzle: P) -> Result<()> {
        if let Some((names, puzzles)) =
            &mut *self.waiting.lock().unwrap_or_else(PoisonError::into_inner)
            && names.len() < MOST_WAITING
        {
            names.push(name);
            puzzles.push(puzzle);
            return Ok(());
        }
        let mut first = (Vec::with_capacity(MOST_WAITING), Vec::with_capacity(MOST_WAITING));
        first.extend([(name, puzzle)]);
        self.waiting = Arc::new(Mutex::new(Some(first)));
        let waiting = self.waiting.clone();
        (self.recipient.send)(Event::Open(Box::new(move || {
            let (names, puzzles) =
                waiting.lock().unwrap_or_else(PoisonError::into_inner).take().unwrap_or_default();
            names.into_iter().zip(AnyPuzzle::all(puzzles)).collect()
        })))
    }

    /// A puzzle's other columns, of which there is at least one, as a JSON object.
    fn write_extra<'b>(
        &mut self,
        fields: impl IntoIterator<Item = (&'b str, Field<'b>)>,
    ) -> Result<String> {
        let mut json = Vec::with_capacity(64);
        for (index, (key, field)) in fields.into_iter().enumerate() {
            let known = &mut self.extra_columns;
            let in_place = known.get(index).is_some_and(|known| known == key).then_some(index);
            let at =
                in_place.or_else(|| known.iter().position(|it| it == key)).unwrap_or(known.len());
            if at == MAX_COLUMNS {
                bail!("more than {at} columns in all");
            } else if at == known.len() {
                known.push(key.to_owned());
                self.marks.push(Default::default());
            }
            let (mut cell, marks) = (Cell::of_field(field), &mut self.marks[at].0);
            let had_clash = marks.clash().is_some();
            if marks.see(field, &cell) && marks.clash().is_some() {
                cell = Cell::Text;
            }
            if let Some(first) = marks.clash().filter(|_| !had_clash).map(quote) {
                self.note(format!(
                    "{first} in the column {} is kept as text: it {DOTTED}",
                    quote(key)
                ))?;
                self.keep_dotted_as_text(key)?;
            }
            if let Some(doubt) = cell.doubt(field)
                && !self.doubtful_columns.contains(key)
            {
                self.doubtful_columns.insert(key.to_owned());
                self.note(format!("{} in the column {} {doubt}", quote(field.text), quote(key)))?;
            }
            write_key(key, &mut json);
            cell.write(field.text, &mut json);
        }
        Ok(String::from_utf8(json).expect("JSON is UTF-8") + "}")
    }

    /// Corrects a column of the rows that have not been sent on.
    #[cold]
    fn keep_dotted_as_text(&mut self, column: &str) -> Result<()> {
        for row in self.rows.take().iter() {
            for at in 0..2 + P::COLUMNS.len() {
                match row.at(at) {
                    ValueRef::Text(extra) if at == 1 => {
                        self.rows.push(&*with_dotted_as_text(extra, column)?)
                    }
                    _ => self.rows.push_from(row, at),
                };
            }
        }
        Ok(())
    }

    /// Whether someone waits for each puzzle as soon as it is read.
    pub(crate) fn is_unbuffered(&self) -> bool {
        self.recipient.delivery == Delivery::AtOnce
    }

    /// How many rows have been refused.
    pub(crate) fn refused(&self) -> u64 {
        self.refused
    }

    /// Sends on the puzzles kept so far.
    fn flush(&mut self) -> Result<()> {
        if self.rows.is_empty() {
            return Ok(());
        }
        self.digest.add(&self.rows);
        for (marks, is_sent) in &mut self.marks {
            *is_sent |= marks.has_dotted() && marks.clash().is_none();
        }
        let (ids, puzzles) = std::mem::take(&mut self.puzzles);
        let puzzles = ids.into_iter().zip(AnyPuzzle::all(puzzles)).collect();
        (self.recipient.send)(Event::Batch(Batch { rows: self.rows.take(), puzzles }))
    }
}

impl<P> Remarks for PuzzleSink<'_, P> {
    fn note(&mut self, message: impl Display) -> Result<()> {
        (self.recipient.send)(Event::Note(format!("{}: {message}", self.file)))
    }

    fn refuse(&mut self, line: u64, row: &str, fault: Error) -> Result<()> {
        self.refused += 1;
        let fault = if let Some(sheet) = self.sheet { sheet.place_in_grid(fault) } else { fault };
        if !self.recipient.skip_bad {
            return Err(fault.on_line(&self.file, line));
        }
        (self.recipient.send)(Event::Refused(Refusal::new(&self.file, line, row, &fault)))
    }
}
