//! A file, standard input or an argument, as numbered lines.

use std::fmt::Display;

use super::content::{Content, Extent};
use super::options::{Labels, ReadOptions};
use super::text_lines::{MAX_EXPORTED, MAX_RECORD, TextLines, too_long};
use super::typed::Field;
use super::typed_lines::{TypedLines, only_count};
use crate::model::{Error, Result};

/// The most bytes that are looked at, past a paragraph's first few lines.
const MAX_PARAGRAPH: usize = 1 << 18;

/// What messages and sets call an input.
#[derive(Clone, Debug)]
pub struct Origin {
    pub file: String,
    /// The name of its set, unless the user gives one.
    pub set: String,
    /// The part that is in use, if it is a sheet.
    pub sheet: Option<Extent>,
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
        let input = Input::new("the text".into(), "text".into(), Content::text(self), options);
        Ok(Input { is_argument: true, ..input })
    }
}

enum Lines {
    Text(Box<TextLines>),
    Typed(TypedLines),
}

/// A file being read, a line at a time and in bounded memory.
///
/// Where its fields are typed, a line is a row. A table is read from the fields themselves, and only the layouts
/// of a bare grid see them joined by commas.
pub struct Input {
    origin: Origin,
    pub(super) options: ReadOptions,
    /// Whether it is text in memory, such as the argument of `answer`.
    pub is_argument: bool,
    lines: Lines,
    /// The names of the columns, if the file has a schema. They count as line 1.
    schema: Option<Vec<String>>,
    /// The most bytes of a typed row.
    max_row: usize,
    lines_read: u64,
}

impl Input {
    /// `file` and `set` are its [`Origin`].
    pub fn new(file: String, set: String, content: Content, options: &ReadOptions) -> Self {
        let (mut options, mut schema, mut sheet, mut lines_read) = (options.clone(), None, None, 0);
        let lines = match content {
            Content::Text { bytes, start } => {
                let encoding = options.encoding.map(|encoding| encoding.0);
                Lines::Text(Box::new(TextLines::new(bytes, &start, encoding)))
            }
            Content::Sheet { extent, rows } => {
                (sheet, options.delimiter) = (Some(extent), None);
                Lines::Typed(TypedLines::new(rows, Some(extent.area)))
            }
            Content::Table { names, rows } => {
                let mut lines = TypedLines::new(rows, None);
                if only_count(&names) {
                    // They are a matrix's labels, so its first row has none.
                    let has_left = options.labels.is_some_and(Labels::has_left);
                    options.labels = Some(if has_left { Labels::Left } else { Labels::None });
                    lines_read = 1;
                } else {
                    lines.put_names_first(&names);
                }
                (schema, options.delimiter) = (Some(names), None);
                Lines::Typed(lines)
            }
        };
        let origin = Origin { file, set, sheet };
        Self { origin, options, is_argument: false, lines, schema, max_row: MAX_RECORD, lines_read }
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
        let fault = Error::input(message);
        match self.origin.sheet {
            Some(sheet) => sheet.place_in_grid(fault).on_line(&self.origin.file, line),
            None => fault.on_line(&self.origin.file, line),
        }
    }

    /// What there is to say about the text so far that has not been said.
    pub(crate) fn take_notes(&mut self) -> Vec<String> {
        if let Lines::Text(lines) = &mut self.lines { lines.take_notes() } else { Vec::new() }
    }

    /// Whether it is rows of typed fields, rather than text.
    pub(crate) fn is_typed(&self) -> bool {
        matches!(self.lines, Lines::Typed(_))
    }

    pub(super) fn schema(&self) -> Option<&[String]> {
        self.schema.as_deref()
    }

    /// The part of the sheet that is in use, if it is one.
    pub(crate) fn sheet(&self) -> Option<Extent> {
        self.origin.sheet
    }

    /// Whether the first line is a header for certain, as in Parquet.
    pub(crate) fn has_own_header(&self) -> bool {
        self.schema().is_some_and(|names| !only_count(names))
    }

    /// The most bytes of a line or a record.
    pub(super) fn max_record(&self) -> usize {
        if let Lines::Text(lines) = &self.lines { lines.max_record() } else { self.max_row }
    }

    pub(super) fn too_long(&self) -> String {
        too_long(self.max_record())
    }

    /// Allows rows as long as an export's can be.
    pub(super) fn expect_export(&mut self) {
        match &mut self.lines {
            Lines::Text(lines) => lines.expect_export(),
            Lines::Typed(_) => self.max_row = MAX_EXPORTED,
        }
    }

    /// The number of the next line.
    pub(crate) fn line_number(&self) -> u64 {
        self.lines_read + 1
    }

    /// Takes the next line, without its line end.
    #[inline]
    pub(crate) fn next_line(&mut self) -> Result<Option<Line<'_>>> {
        let (number, file) = (self.line_number(), &self.origin.file);
        let (text, is_whole) = match &mut self.lines {
            Lines::Text(lines) => match lines.next((file, number))? {
                Some(next) => next,
                None => return Ok(None),
            },
            Lines::Typed(lines) => {
                let Some(row) = lines.find(0).map_err(|it| it.in_file(file))? else {
                    return Ok(None);
                };
                lines.take();
                (lines.line(row, number), true)
            }
        };
        self.lines_read += u64::from(is_whole);
        Ok(Some(Line { number, text }))
    }

    /// Looks at the line that comes after `skipped` others, without taking any.
    pub(crate) fn peek_line(&mut self, skipped: usize) -> Result<Option<Line<'_>>> {
        let (next, file) = (self.line_number(), &self.origin.file);
        let number = next + skipped as u64;
        let text = match &mut self.lines {
            Lines::Text(lines) => lines.peek(skipped, (file, next))?,
            Lines::Typed(lines) => {
                let row = lines.find(skipped).map_err(|error| error.in_file(file))?;
                row.map(|row| lines.line(row, number))
            }
        };
        Ok(text.map(|text| Line { number, text }))
    }

    /// Looks at the fields of the row that comes after `skipped` others. Text has none.
    #[inline]
    pub(super) fn peek_fields(
        &mut self,
        skipped: usize,
    ) -> Result<Option<impl Iterator<Item = Field<'_>>>> {
        let Lines::Typed(lines) = &mut self.lines else { return Ok(None) };
        let row = lines.find(skipped).map_err(|error| error.in_file(&self.origin.file))?;
        Ok(row.map(|row| lines.fields(row)))
    }

    /// Takes the row whose fields were just looked at, and says that it has.
    pub(super) fn take_fields(&mut self) -> bool {
        let Lines::Typed(lines) = &mut self.lines else { return false };
        lines.take();
        self.lines_read += 1;
        true
    }

    /// Whether the last line that was taken goes on in the next.
    pub(super) fn is_within_line(&self) -> bool {
        matches!(&self.lines, Lines::Text(lines) if lines.is_within_line())
    }

    /// Whether a second line has arrived, so that looking at it does not wait for a pipe.
    pub(crate) fn has_second_line(&self) -> bool {
        if let Lines::Text(lines) = &self.lines { lines.has_second_line() } else { true }
    }

    pub(crate) fn has_named_delimiter(&self) -> bool {
        self.options.delimiter.is_some()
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
            if text.len() > self.max_record() {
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
    let line = line.trim_start();
    ["#", "//", "```"].iter().any(|start| line.starts_with(start)) && !starts_with_error(line)
}

/// A name such as `#1` at the start of a line, and what follows its delimiter. With a puzzle there, the line is no
/// comment. A longer run of digits is a puzzle itself.
pub(crate) fn split_numbered(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_start().trim_start_matches('"');
    let digits = line.strip_prefix('#')?.bytes().take_while(u8::is_ascii_digit).count();
    let (name, rest) = line.split_at(1 + digits);
    let rest = rest.trim_start_matches('"').strip_prefix([',', ';', '\t', '|', ' '])?;
    (1..16).contains(&digits).then(|| (name, rest.trim()))
}

/// Whether text starts as a spreadsheet shows a formula that failed.
pub(crate) fn starts_with_error(text: &str) -> bool {
    ["#N/A", "#DIV/0!", "#REF!", "#VALUE!", "#VALEUR!", "#NAME?", "#NOM?", "#NUM!", "#NOMBRE!"]
        .iter()
        .any(|error| text.starts_with(error))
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

/// Whether a line is only a date, as `2024-05-01` and `01/05/2024` are. No row of a board looks like one.
pub(crate) fn is_date(line: &str) -> bool {
    let is_in = |part: &str, digits, range: std::ops::Range<u32>| {
        part.len() == digits && part.parse().is_ok_and(|number| range.contains(&number))
    };
    let mut parts = line.trim_matches([' ', ',', ';', '\t', '"']).split(['-', '/']);
    let [Some(a), Some(b), Some(c), None] = [(); 4].map(|()| parts.next()) else { return false };
    let (year, other) = if a.len() == 4 { (a, c) } else { (c, a) };
    is_in(year, 4, 1900..2100)
        && is_in(b, 2, 1..32)
        && is_in(other, 2, 1..32)
        && b.min(other) < "13"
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
