//! The lines of a text as they arrive, which can be looked at before they are taken.

use encoding_rs::Encoding;

use super::content::Bytes;
use super::decode::Decoder;
use crate::model::{Error, Result};

/// The longest line or record, in bytes.
pub const MAX_RECORD: usize = 64 << 20;

/// The same in an export, where the largest puzzles stand beside their answers.
pub(super) const MAX_EXPORTED: usize = 1 << 30;

/// How each row of an export in JSON starts. It has no header to be known by.
const EXPORTED_OBJECT: &str = "{\"name\":";

pub fn too_long(limit: usize) -> String {
    format!("longer than the limit of {} MiB", limit >> 20)
}

/// The file and the number of its next line, to place a fault.
type Place<'a> = (&'a str, u64);

pub(super) struct TextLines {
    decoder: Decoder,
    max_record: usize,
    ended: bool,
    text: String,
    /// Where the next line starts in `text`.
    next: usize,
    /// Whether the last line that was taken goes on in the next.
    is_within_line: bool,
}

impl TextLines {
    pub(super) fn new(bytes: Bytes, start: &[u8], encoding: Option<&'static Encoding>) -> Self {
        Self {
            decoder: Decoder::new(bytes, start, encoding),
            max_record: MAX_RECORD,
            ended: false,
            text: String::new(),
            next: 0,
            is_within_line: false,
        }
    }

    pub(super) fn take_notes(&mut self) -> Vec<String> {
        std::mem::take(&mut self.decoder.notes)
    }

    pub(super) fn max_record(&self) -> usize {
        self.max_record
    }

    pub(super) fn expect_export(&mut self) {
        self.max_record = MAX_EXPORTED;
    }

    pub(super) fn is_within_line(&self) -> bool {
        self.is_within_line
    }

    pub(super) fn has_second_line(&self) -> bool {
        self.ended
            || memchr::memchr_iter(b'\n', &self.text.as_bytes()[self.next..]).nth(1).is_some()
    }

    /// Takes the next line, and says whether that was the end of it.
    #[inline]
    pub(super) fn next(&mut self, place: Place) -> Result<Option<(&str, bool)>> {
        let Some(length) = self.line_length(0, place)? else { return Ok(None) };
        let start = self.next;
        self.is_within_line = self.is_piece(length);
        self.next = (start + length + 1).min(self.text.len());
        Ok(Some((&self.text[start..start + length], !self.is_within_line)))
    }

    pub(super) fn peek(&mut self, skipped: usize, place: Place) -> Result<Option<&str>> {
        let mut offset = 0;
        for _ in 0..skipped {
            let Some(length) = self.line_length(offset, place)? else { return Ok(None) };
            if self.is_piece(offset + length) {
                return Ok(None);
            }
            offset += length + 1;
        }
        let length = self.line_length(offset, place)?;
        Ok(length.map(|length| &self.text[self.next + offset..][..length]))
    }

    /// Whether what ends `end` bytes past the start of the next line is only a piece of a line.
    fn is_piece(&self, end: usize) -> bool {
        !self.ended && self.next + end == self.text.len()
    }

    /// The length of the line that starts `offset` bytes past the next one; `None` at the end.
    ///
    /// An array of JSON objects may be on one line of any length, which then comes in pieces.
    fn line_length(&mut self, offset: usize, (file, number): Place) -> Result<Option<usize>> {
        let mut searched = offset;
        loop {
            let unread = &self.text.as_bytes()[self.next..];
            if let Some(end) = memchr::memchr(b'\n', unread.get(searched..).unwrap_or_default()) {
                return Ok(Some(searched + end - offset));
            }
            if self.ended {
                return Ok(unread.len().checked_sub(offset).filter(|&length| length > 0));
            }
            searched = unread.len();
            let placed = |lines: &Self, error: Error| {
                error.on_line(file, number + lines.text[lines.next..].matches('\n').count() as u64)
            };
            if searched > MAX_RECORD
                && unread
                    .get(offset..)
                    .is_some_and(|line| line.starts_with(EXPORTED_OBJECT.as_bytes()))
            {
                self.expect_export();
            }
            if searched > self.max_record {
                if offset == 0 && (self.is_within_line || opens_objects(&self.text[self.next..])) {
                    return Ok(Some(searched));
                }
                return Err(placed(self, Error::input(too_long(self.max_record))));
            }
            self.text.drain(..std::mem::take(&mut self.next));
            match self.decoder.read(&mut self.text) {
                Ok(more) => self.ended = !more,
                Err(error) => return Err(placed(self, error)),
            }
        }
    }
}

fn opens_objects(text: &str) -> bool {
    text.chars().filter(|c| !c.is_whitespace()).take(3).eq("[{\"".chars())
}
