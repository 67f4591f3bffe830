//! Where a reader puts the puzzles it accepts and the rows it refuses.

use std::fmt::Display;

use super::header::MAX_COLUMNS;
use super::input::Origin;
use crate::model::{Digest, Error, Message, Result, Rows, Tabular, describe_place};

/// Accepted puzzles.
pub(crate) struct Batch<P> {
    /// Name, extra, then the kind's [`Tabular::COLUMNS`].
    pub(crate) rows: Rows,
    /// The puzzles themselves, if the receiver asked for them, each with the id its file gave it.
    pub(crate) puzzles: Vec<(Option<i64>, P)>,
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

pub(crate) enum Event<P> {
    /// A file begins.
    Start(Origin),
    Batch(Batch<P>),
    Refused(Refusal),
    Note(String),
    /// The file is over: the fingerprint of its puzzles, and the keys of their `extra`.
    End {
        digest: String,
        extra_columns: Vec<String>,
    },
}

pub(crate) struct PuzzleSink<'a, P> {
    receiver: Box<dyn FnMut(Event<P>) -> Result<()> + 'a>,
    /// Whether bad rows are reported and passed, rather than fatal.
    pub(crate) skip_bad: bool,
    /// Whether batches carry the puzzles as well as their rows.
    pub(crate) keep_puzzles: bool,
    /// Whether each puzzle is sent on at once.
    pub(crate) unbuffered: bool,
    file: String,
    refused: u64,
    batch: Batch<P>,
    digest: Digest,
    extra_columns: Vec<String>,
    extra: Vec<u8>,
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
            digest: Digest::default(),
            extra_columns: Vec::new(),
            extra: Vec::new(),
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
        let digest = std::mem::take(&mut self.digest).finish();
        let extra_columns = std::mem::take(&mut self.extra_columns);
        (self.receiver)(Event::End { digest, extra_columns })
    }

    /// Names the file that notes and refusals are about.
    pub(crate) fn reading(&mut self, file: &str) {
        file.clone_into(&mut self.file);
    }

    /// Accepts a puzzle, with its name and the keys and values of its other columns.
    pub(crate) fn keep<'b>(
        &mut self,
        name: Option<&str>,
        extra: impl IntoIterator<Item = (&'b str, &'b str)>,
        puzzle: P,
    ) -> Result<()> {
        self.keep_as(None, name, extra, puzzle)
    }

    /// The same, for a puzzle that keeps `id` if no other has had it.
    pub(crate) fn keep_as<'b>(
        &mut self,
        id: Option<i64>,
        name: Option<&str>,
        extra: impl IntoIterator<Item = (&'b str, &'b str)>,
        puzzle: P,
    ) -> Result<()> {
        self.extra.clear();
        for (index, (key, value)) in extra.into_iter().enumerate() {
            let known = &mut self.extra_columns;
            if known.get(index).is_none_or(|known| known != key) && !known.iter().any(|k| k == key)
            {
                if known.len() == MAX_COLUMNS {
                    return Err(Error::input(format!("more than {} columns in all", known.len())));
                }
                known.push(key.to_owned());
            }
            self.extra.push(if index == 0 { b'{' } else { b',' });
            serde_json::to_writer(&mut self.extra, key).map_err(Error::input)?;
            self.extra.push(b':');
            if is_json_number(value) {
                self.extra.extend(value.bytes());
            } else {
                serde_json::to_writer(&mut self.extra, value).map_err(Error::input)?;
            }
        }
        self.batch.rows.push(name);
        if self.extra.is_empty() {
            self.batch.rows.push(None::<&str>);
        } else {
            self.batch
                .rows
                .push_with(|out| out.extend([&*String::from_utf8_lossy(&self.extra), "}"]));
        }
        puzzle.write(&mut self.batch.rows);
        if self.keep_puzzles {
            self.batch.puzzles.push((id, puzzle));
        }
        if self.unbuffered || self.batch.rows.is_full() { self.flush() } else { Ok(()) }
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
        self.digest.add(&self.batch.rows);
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
        (self.receiver)(Event::Refused(Refusal {
            file: self.file.clone(),
            line,
            column: fault.column(),
            header: fault.header().map(str::to_owned),
            reason: fault.message().clone(),
            row: row.to_owned(),
        }))
    }
}

/// Whether text can stand in JSON as a number, digit for digit, that SQLite reads without loss.
fn is_json_number(text: &str) -> bool {
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, "0"));
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    unsigned.len() <= 16
        && is_digits(whole)
        && is_digits(fraction)
        && (whole == "0" || !whole.starts_with('0'))
}
