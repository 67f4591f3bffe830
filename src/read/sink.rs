//! Where a reader puts the puzzles it accepts and the rows it refuses.

use std::fmt::{self, Display};

use super::Readable;
use super::input::Origin;
use crate::error::{Error, Result};
use crate::rows::{Digest, Rows};

/// Accepted puzzles.
pub(crate) struct Batch<P> {
    /// Name, extra, then the kind's [`Readable::COLUMNS`].
    pub(crate) rows: Rows,
    /// The puzzles themselves, if the receiver asked for them, each with the id its file gave it.
    pub(crate) puzzles: Vec<(Option<i64>, P)>,
}

/// A refused row.
pub(crate) struct Refusal {
    pub(crate) file: String,
    pub(crate) line: u64,
    /// Its number from 1, and its header.
    pub(crate) column: Option<(usize, Option<String>)>,
    pub(crate) reason: String,
    pub(crate) row: String,
}

impl Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}, line {}", self.file, self.line)?;
        match &self.column {
            Some((number, Some(header))) => write!(out, ", column {number} ({header})")?,
            Some((number, None)) => write!(out, ", column {number}")?,
            None => {}
        }
        write!(out, ": {}", self.reason)
    }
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

pub(crate) struct Sink<'a, P> {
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

impl<'a, P: Readable> Sink<'a, P> {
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
                if known.len() == super::header::MAX_COLUMNS {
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

    /// Refuses the row that starts on `line`. That ends the import, unless bad rows are skipped.
    pub(crate) fn refuse(&mut self, line: u64, row: &str, mut fault: Error) -> Result<()> {
        self.refused += 1;
        let (file, column) = (self.file.clone(), fault.column.take());
        let refusal =
            Refusal { file, line, column, reason: fault.to_string(), row: row.to_owned() };
        if self.skip_bad {
            (self.receiver)(Event::Refused(refusal))
        } else {
            Err(Error::input(refusal))
        }
    }

    /// How many rows have been refused.
    pub(crate) fn refused(&self) -> u64 {
        self.refused
    }

    /// Tells the user how the file was understood.
    pub(crate) fn note(&mut self, message: impl Display) -> Result<()> {
        (self.receiver)(Event::Note(format!("{}: {message}", self.file)))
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
