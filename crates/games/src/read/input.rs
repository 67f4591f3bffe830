//! A file, standard input or an argument, as numbered lines.

use std::fmt::Display;

use super::content::{Saved, Unpacked};
use super::decode::Decoder;
use super::options::{Labels, ReadOptions};
use crate::model::{Error, OPTION, Result, quote};

/// The longest line or record, in bytes.
const MAX_RECORD: usize = 64 << 20;

/// The same in an export, where the largest puzzles stand beside their answers.
const MAX_EXPORTED: usize = 1 << 30;

/// How each row of an export in JSON starts. It has no header to be known by.
const EXPORTED_OBJECT: &str = "{\"name\":";

/// The most bytes that are looked at, past a paragraph's first few lines.
const MAX_PARAGRAPH: usize = 1 << 18;

/// What messages and sets call an input.
#[derive(Clone, Debug)]
pub struct Origin {
    pub file: String,
    /// The name of its set, unless the user gives one.
    pub set: String,
}

#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    /// From 1.
    pub(crate) number: u64,
    pub(crate) text: &'a str,
}

/// Something to read, such as a file.
pub trait Open {
    fn open(&self, options: &ReadOptions) -> Result<Input>;
}

/// Text is read as an argument is.
impl Open for &str {
    fn open(&self, options: &ReadOptions) -> Result<Input> {
        let origin = Origin { file: "the text".into(), set: "text".into() };
        Ok(Input { is_argument: true, ..Input::new(origin, Unpacked::text(self), options) })
    }
}

/// Text being read, a line at a time and in bounded memory.
pub struct Input {
    origin: Origin,
    pub(super) options: ReadOptions,
    /// Whether it is text in memory, such as the argument of `answer`.
    pub is_argument: bool,
    saved: Saved,
    decoder: Decoder,
    max_record: usize,
    ended: bool,
    text: String,
    /// Where the next line starts in `text`.
    next: usize,
    lines_read: u64,
    /// Whether the last line that was taken goes on in the next.
    is_within_line: bool,
}

impl Input {
    pub fn new(origin: Origin, unpacked: Unpacked, options: &ReadOptions) -> Self {
        let (mut options, saved) = (options.clone(), unpacked.saved);
        let mut encoding = options.encoding.map(|encoding| encoding.0);
        if saved != Saved::Text {
            (encoding, options.delimiter) = (Some(encoding_rs::UTF_8), None);
        }
        // Parquet leaves no doubt about its header, and this one is gone already.
        if saved == (Saved::Parquet { has_header: false }) {
            let has_left = options.labels.is_some_and(Labels::has_left);
            options.labels = Some(if has_left { Labels::Left } else { Labels::None });
        }
        Self {
            origin,
            options,
            is_argument: false,
            saved,
            decoder: Decoder::new(unpacked, encoding),
            max_record: MAX_RECORD,
            ended: false,
            text: String::new(),
            next: 0,
            lines_read: 0,
            is_within_line: false,
        }
    }

    /// Opens a source about which the user has said nothing.
    pub fn plain(source: &dyn Open) -> Result<Self> {
        source.open(&ReadOptions::default())
    }

    pub fn origin(&self) -> Origin {
        self.origin.clone()
    }

    /// A fault that spoils the whole file, at `line`.
    pub fn fault(&self, line: u64, message: impl Display) -> Error {
        Error::input(message).on_line(&self.origin.file, line)
    }

    /// What there is to say about the text so far that has not been said.
    pub(crate) fn take_notes(&mut self) -> Vec<String> {
        std::mem::take(&mut self.decoder.notes)
    }

    /// Whether the first line is a header for certain, as in Parquet.
    pub(crate) fn has_own_header(&self) -> bool {
        self.saved == Saved::Parquet { has_header: true }
    }

    /// Fails if all that the file has is one column, whose name no reader has known. That name must not
    /// be read as a puzzle, or as a row of one.
    pub(super) fn refuse_lone_header(&mut self) -> Result<()> {
        let has_own_header = self.has_own_header();
        match self.peek_line(0)? {
            Some(Line { number: 1, text }) if has_own_header && !text.contains(',') => {
                let name = quote(text);
                Err(self.fault(1, format!("found only the column {name}; if it holds the puzzles, name it with {OPTION}column")))
            }
            _ => Ok(()),
        }
    }

    /// The most bytes of a line or a record.
    pub(super) fn max_record(&self) -> usize {
        self.max_record
    }

    pub(super) fn too_long(&self) -> String {
        format!("longer than the limit of {} MiB", self.max_record >> 20)
    }

    /// Allows rows as long as an export's can be.
    pub(super) fn expect_export(&mut self) {
        self.max_record = MAX_EXPORTED;
    }

    /// The number of the next line.
    pub(crate) fn line_number(&self) -> u64 {
        self.lines_read + 1
    }

    /// The length of the line that starts `offset` bytes past the next one; `None` at the end.
    ///
    /// An array of JSON objects may be on one line of any length, which then comes in pieces. In a table of
    /// typed cells a line is a row, whatever line ends its cells hold.
    fn line_length(&mut self, offset: usize) -> Result<Option<usize>> {
        let (mut searched, mut is_quoted) = (offset, false);
        loop {
            let unread = &self.text.as_bytes()[self.next..];
            let rest = unread.get(searched..).unwrap_or_default();
            let end = match self.saved {
                Saved::Text => memchr::memchr(b'\n', rest),
                _ => memchr::memchr2_iter(b'\n', b'"', rest).find(|&at| {
                    is_quoted ^= rest[at] == b'"';
                    rest[at] == b'\n' && !is_quoted
                }),
            };
            if let Some(end) = end {
                return Ok(Some(searched + end - offset));
            }
            if self.ended {
                return Ok(unread.len().checked_sub(offset).filter(|&length| length > 0));
            }
            searched = unread.len();
            let placed = |input: &Self, error: Error| {
                let ahead = input.text[input.next..].matches('\n').count() as u64;
                error.on_line(&input.origin.file, input.line_number() + ahead)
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
                return Err(placed(self, Error::input(self.too_long())));
            }
            self.text.drain(..std::mem::take(&mut self.next));
            match self.decoder.read(&mut self.text) {
                Ok(more) => self.ended = !more,
                Err(error) => return Err(placed(self, error)),
            }
        }
    }

    /// Takes the next line, without its line end.
    pub(crate) fn next_line(&mut self) -> Result<Option<Line<'_>>> {
        let Some(length) = self.line_length(0)? else { return Ok(None) };
        let start = self.next;
        let number = self.line_number();
        self.is_within_line = self.is_piece(length);
        self.next = (start + length + 1).min(self.text.len());
        self.lines_read += u64::from(!self.is_within_line);
        Ok(Some(Line { number, text: &self.text[start..start + length] }))
    }

    /// Whether what ends `end` bytes past the start of the next line is only a piece of a line.
    fn is_piece(&self, end: usize) -> bool {
        !self.ended && self.next + end == self.text.len()
    }

    pub(super) fn is_within_line(&self) -> bool {
        self.is_within_line
    }

    /// Whether a second line has arrived, so that looking at it does not wait for a pipe.
    pub(crate) fn has_second_line(&self) -> bool {
        self.ended
            || memchr::memchr_iter(b'\n', &self.text.as_bytes()[self.next..]).nth(1).is_some()
    }

    pub(crate) fn has_named_delimiter(&self) -> bool {
        self.options.delimiter.is_some()
    }

    /// Looks at the line that comes after `skipped` others, without taking any.
    pub(crate) fn peek_line(&mut self, skipped: usize) -> Result<Option<Line<'_>>> {
        let mut offset = 0;
        for _ in 0..skipped {
            let Some(length) = self.line_length(offset)? else { return Ok(None) };
            if self.is_piece(offset + length) {
                return Ok(None);
            }
            offset += length + 1;
        }
        let Some(length) = self.line_length(offset)? else { return Ok(None) };
        let number = self.line_number() + skipped as u64;
        Ok(Some(Line { number, text: &self.text[self.next + offset..][..length] }))
    }

    /// Looks at up to `most` lines before the next blank one, and says whether those are all of them.
    pub(crate) fn peek_paragraph(&mut self, most: usize) -> Result<(Vec<String>, bool)> {
        let (mut lines, mut bytes) = (Vec::new(), 0);
        while let Some(line) = self.peek_line(lines.len())? {
            if line.text.trim_matches(' ').is_empty() {
                break;
            }
            bytes += line.text.len();
            if lines.len() == most || bytes > MAX_PARAGRAPH && lines.len() > 2 {
                return Ok((lines, false));
            }
            lines.push(line.text.to_owned());
        }
        Ok((lines, true))
    }

    /// Takes all the lines that are left, as one record.
    pub fn rest(&mut self) -> Result<String> {
        let (first, mut text) = (self.line_number(), String::new());
        while let Some(line) = self.next_line()? {
            text.extend([line.text, "\n"]);
            if text.len() > self.max_record {
                return Err(self.fault(first, self.too_long()));
            }
        }
        Ok(text)
    }

    /// Takes the lines that hold nothing, or nothing but delimiters.
    pub(crate) fn skip_empty_lines(&mut self) -> Result<()> {
        while self.peek_line(0)?.is_some_and(|line| is_empty_row(line.text)) {
            self.next_line()?;
        }
        Ok(())
    }
}

/// The fault of a file that has more than `most` of some things.
pub(crate) fn over_limit(most: usize, things: &str) -> String {
    format!("more than the limit of {most} {things}")
}

/// The fields of a line whose delimiter is not known yet, to tell data from a header.
pub(crate) fn rough_fields(line: &str) -> impl Iterator<Item = &str> {
    line.split([',', ';', '\t', '|']).map(|field| field.trim_matches(['"', ' ']))
}

/// Whether the line is a comment, or a fence of a block that is pasted from a chat.
pub(crate) fn is_aside(line: &str) -> bool {
    ["#", "//", "```"].iter().any(|start| line.trim_start().starts_with(start))
}

/// Whether a line is what a spreadsheet saves for an empty row.
pub fn is_empty_row(text: &str) -> bool {
    text.chars().all(|c| c.is_whitespace() || ",;|\"".contains(c))
}

/// Whether a line is drawn around a board or between its rows, as `+---+---+` is.
pub(crate) fn is_border(text: &str) -> bool {
    let is_stroke = |c| matches!(c, '-' | '=' | '+' | '|' | ' ' | '\u{2500}'..='\u{257f}');
    text.chars().all(is_stroke) && text.contains(['+', '=', '─', '━', '═'])
}

/// The size on a line that holds nothing else: `4`, `4 5` or `4x5`.
pub(crate) fn size_line(text: &str) -> Option<(usize, usize)> {
    let words = text.split([' ', '\t', ',', ';', '"', 'x', '×']).filter(|word| !word.is_empty());
    let side = |word: &str| word.parse().ok().filter(|_| !word.starts_with(['0', '+']));
    match words.take(3).map(side).collect::<Option<Vec<_>>>()?[..] {
        [side] => Some((side, side)),
        [rows, columns] => Some((rows, columns)),
        _ => None,
    }
}

fn opens_objects(text: &str) -> bool {
    text.chars().filter(|c| !c.is_whitespace()).take(3).eq("[{\"".chars())
}
