//! The puzzles of a text, each with what stands around it: a title above, and a solution below.

use super::sink::{PuzzleSink, Remarks};
use super::typed::Field;
use crate::model::{Result, Tabular, fault_of};

pub struct Entry<P> {
    pub(crate) line: u64,
    pub(crate) name: Option<String>,
    pub(crate) extra: Vec<(String, String)>,
    pub(crate) puzzle: P,
}

impl<P> Entry<P> {
    pub(crate) fn new(line: u64, puzzle: impl Into<P>) -> Self {
        Self { line, name: None, extra: Vec::new(), puzzle: puzzle.into() }
    }
}

/// Given an open puzzle and a full one below it, says whether it has made that the other's solution. It
/// is told whether the file has had solutions so far.
pub type Adopt<P> = fn(&mut Entry<P>, &Entry<P>, bool) -> Option<bool>;

const SOLUTION: &str = "starts a full grid under a puzzle, which is read as its solution";
const STRAY: &str =
    "does not solve the puzzle right above it, so this full grid is read as a puzzle";

/// Holds each puzzle back until the next begins. A sink that cannot wait gets it at once, without
/// what follows it.
pub(crate) struct Entries<'a, 'b, P> {
    pub(crate) sink: &'a mut PuzzleSink<'b, P>,
    pub(crate) last: Option<Entry<P>>,
    /// What stands above the next board.
    pub(crate) title: Option<String>,
    adopt: Adopt<P>,
    told: Vec<&'static str>,
}

impl<'a, 'b, P: Tabular + Clone + Send + Sync + 'static> Entries<'a, 'b, P> {
    pub(super) fn new(sink: &'a mut PuzzleSink<'b, P>, adopt: Adopt<P>) -> Self {
        Self { sink, last: None, title: None, adopt, told: Vec::new() }
    }

    /// Says something of a line, unless the file has had it.
    pub(crate) fn tell(&mut self, line: u64, note: &'static str) -> Result<()> {
        if self.told.contains(&note) {
            return Ok(());
        }
        self.told.push(note);
        self.sink.note(format!("line {line} {note}"))
    }

    /// Takes a line of words between boards.
    pub(crate) fn entitle(&mut self, line: u64, text: &str) -> Result<()> {
        let title = text.trim_matches(|c: char| c.is_whitespace() || ",;:|\"".contains(c));
        if title.is_empty() || title.starts_with('#') {
            return Ok(());
        }
        match self.title.replace(title.to_owned()) {
            Some(_) => {
                self.tell(line, "is more text that is not a grid; all but titles is skipped")
            }
            None => self.tell(line, "is taken as a title"),
        }
    }

    #[inline]
    pub(crate) fn push(&mut self, entry: Entry<P>) -> Result<()> {
        let has_solutions = self.told.contains(&SOLUTION);
        match self.last.as_mut().and_then(|last| (self.adopt)(last, &entry, has_solutions)) {
            Some(true) => return self.tell(entry.line, SOLUTION),
            Some(false) => self.tell(entry.line, STRAY)?,
            None => {}
        }
        self.flush()?;
        if self.sink.is_unbuffered() {
            self.sink.keep(entry.name.as_deref(), pairs(&entry.extra), entry.puzzle.clone())?;
        }
        self.last = Some(entry);
        Ok(())
    }

    /// Takes what was read from `row`, or refuses it.
    pub(crate) fn take(&mut self, line: u64, row: &str, entry: Result<Entry<P>>) -> Result<()> {
        match entry {
            Ok(entry) => self.push(entry),
            Err(fault) => self.flush().and_then(|()| self.sink.refuse(line, row, fault)),
        }
    }

    /// Sends on the puzzle that is held.
    pub(super) fn flush(&mut self) -> Result<()> {
        let Some(Entry { line, name, extra, puzzle }) = self.last.take() else { return Ok(()) };
        if self.sink.is_unbuffered() {
            return Ok(());
        }
        fault_of(self.sink.keep(name.as_deref(), pairs(&extra), puzzle))?
            .or_else(|fault| self.sink.refuse(line, "", fault))
    }
}

fn pairs(extra: &[(String, String)]) -> impl Iterator<Item = (&str, Field<'_>)> {
    extra.iter().map(|(key, value)| (&**key, value.as_str().into()))
}
