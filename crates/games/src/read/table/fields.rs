//! The fields of one record: a typed row, or delimited text, which quotes may stretch over several lines.

use std::cell::OnceCell;

use super::quoting::Quoting;
use crate::model::Result;
use crate::read::guard::{unguard, unguard_inside};
use crate::read::input::Input;
use crate::read::typed::{Field, FieldType, write_line};

/// The most columns of a table.
pub(crate) const MAX_COLUMNS: usize = 1000;

/// The most fields that a record keeps. One more stands for all the rest.
pub(super) const MAX_FIELDS: usize = 1 << 20;

/// The delimiters that are recognised without being named.
pub(super) const DELIMITERS: [u8; 4] = [b'\t', b';', b'|', b','];

/// The least common delimiter that splits a line.
pub fn delimiter_of(line: &str) -> Option<u8> {
    DELIMITERS.into_iter().find(|&delimiter| {
        line.contains(char::from(delimiter)) && Fields::of_line(line, delimiter).len() > 1
    })
}

/// The fields of the current record.
pub struct Fields {
    delimiter: u8,
    quoting: Quoting,
    /// The fields, end to end.
    text: String,
    raw: String,
    /// Where each is, without its padding.
    spans: Vec<(usize, usize)>,
    /// Where each is with its padding, and its type; empty for delimited text.
    typed: Vec<(usize, usize, FieldType)>,
    /// What stands for `raw` in a typed row, once it is asked for.
    as_line: OnceCell<String>,
    line: u64,
}

impl Fields {
    pub(crate) fn new(delimiter: u8) -> Self {
        let (text, raw, spans, typed, as_line) = Default::default();
        Self {
            delimiter,
            quoting: Quoting::new(delimiter, MAX_FIELDS + 1),
            text,
            raw,
            spans,
            typed,
            as_line,
            line: 0,
        }
    }

    /// The fields of one line. Delimiters inside brackets separate nothing.
    pub(crate) fn of_line(line: &str, delimiter: u8) -> Self {
        let mut fields = Self::new(delimiter);
        fields.raw.push_str(line);
        fields.split(true);
        fields
    }

    /// Reads the next record, and says whether there was one.
    pub(crate) fn read(&mut self, input: &mut Input) -> Result<bool> {
        if input.is_typed() {
            let is_there = self.peek_typed(input, 0)?;
            if is_there {
                input.take_fields();
            }
            return Ok(is_there);
        }
        let Some(line) = input.next_line()? else { return Ok(false) };
        self.clear(line.number);
        self.raw.push_str(line.text);
        if memchr::memchr(b'"', line.text.as_bytes()).is_none() {
            self.split_unquoted(line.text);
            return Ok(true);
        }
        self.quoting.feed(line.text, false);
        let most = input.max_record();
        while self.quoting.is_open() {
            match input.next_line()? {
                Some(line) if self.raw.len() + line.text.len() <= most => {
                    self.raw.extend(["\n", line.text]);
                    self.quoting.feed(line.text, false);
                }
                _ => return Err(input.fault(self.line, "a quote opens here and is never closed")),
            }
        }
        self.take_quoted();
        Ok(true)
    }

    /// Looks at the typed row that comes after `skipped` others, and says whether there is one.
    pub(super) fn peek_typed(&mut self, input: &mut Input, skipped: usize) -> Result<bool> {
        self.clear(input.line_number() + skipped as u64);
        let Some(row) = input.peek_fields(skipped)? else { return Ok(false) };
        row.for_each(|field| self.push_typed(field));
        let width = input.sheet().map_or(0, |sheet| sheet.area.columns() as usize);
        if !self.typed.is_empty() {
            (self.len()..width).for_each(|_| self.push_typed(Field::NULL));
        }
        if self.text.len() > input.max_record() {
            return Err(input.fault(self.line, input.too_long()));
        }
        Ok(true)
    }

    /// Whether a line ends inside quotes, so that its record goes on in the next.
    pub(super) fn is_unfinished(text: &str, delimiter: u8) -> bool {
        let mut quoting = Quoting::new(delimiter, MAX_FIELDS + 1);
        text.split('\n').for_each(|line| quoting.feed(line, true));
        quoting.is_open()
    }

    /// Splits the same record again. With `brackets`, `[(0,1),(1,0)]` is one field without quotes.
    pub(super) fn split(&mut self, brackets: bool) {
        let raw = std::mem::take(&mut self.raw);
        self.clear(self.line);
        if raw.contains(['"', '[', '(', '{']) {
            raw.split('\n').for_each(|line| self.quoting.feed(line, brackets));
            self.take_quoted();
        } else {
            self.split_unquoted(&raw);
        }
        self.raw = raw;
    }

    /// Takes a line whose quotes are ordinary characters.
    pub(super) fn read_unquoted(&mut self, number: u64, line: &str) {
        self.clear(number);
        self.set_raw(line);
        self.split_unquoted(line);
    }

    /// Takes off the apostrophes that keep a spreadsheet from running a part of a field.
    pub(crate) fn unguard_inside(&mut self) {
        if self.typed.is_empty() && memchr::memchr(b'\'', self.text.as_bytes()).is_some() {
            let (text, spans) = (std::mem::take(&mut self.text), std::mem::take(&mut self.spans));
            spans
                .into_iter()
                .for_each(|(start, end)| self.push(&unguard_inside(&text[start..end])));
        }
    }

    pub(super) fn clear(&mut self, line: u64) {
        self.line = line;
        self.text.clear();
        self.raw.clear();
        self.spans.clear();
        self.typed.clear();
        self.as_line.take();
    }

    pub(super) fn set_raw(&mut self, raw: &str) {
        raw.clone_into(&mut self.raw);
    }

    #[inline]
    pub(super) fn push_typed(&mut self, Field { text, of }: Field) {
        let (start, rest) = (self.text.len(), text.trim_start());
        self.text.push_str(text);
        let first = self.text.len() - rest.len();
        self.spans.push((first, first + rest.trim_end().len()));
        self.typed.push((start, self.text.len(), of));
    }

    fn push(&mut self, field: &str) {
        if self.spans.len() <= MAX_FIELDS {
            let start = self.text.len();
            self.text.push_str(field.trim());
            self.spans.push((start, self.text.len()));
        }
    }

    /// Most lines have no quotes, and a search for their delimiters is faster than any parser.
    fn split_unquoted(&mut self, line: &str) {
        let mut start = 0;
        for end in memchr::memchr_iter(self.delimiter, line.as_bytes()).chain([line.len()]) {
            self.push(&line[std::mem::replace(&mut start, end + 1)..end]);
        }
    }

    fn take_quoted(&mut self) {
        for field in self.quoting.finish() {
            let start = self.text.len();
            self.text.push_str(field.trim());
            self.spans.push((start, self.text.len()));
        }
    }

    /// The line where the record starts.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The record as it was written.
    pub(crate) fn raw(&self) -> &str {
        if self.typed.is_empty() || !self.raw.is_empty() {
            return &self.raw;
        }
        self.as_line.get_or_init(|| {
            let mut line = String::new();
            write_line((0..self.len()).map(|at| self.field(at)), &mut line);
            line
        })
    }

    /// The number of fields, empty ones at the end included.
    pub(crate) fn len(&self) -> usize {
        self.spans.len()
    }

    /// The number of fields up to the last that is not empty.
    pub(crate) fn filled(&self) -> usize {
        self.spans.iter().rposition(|(start, end)| start < end).map_or(0, |last| last + 1)
    }

    /// A field as it is to be kept: a typed one exactly, and text without its padding or the apostrophe that
    /// keeps a spreadsheet from running it.
    #[inline]
    pub(crate) fn field(&self, index: usize) -> Field<'_> {
        match self.typed.get(index) {
            Some(&(start, end, of)) => Field { text: &self.text[start..end], of },
            None => unguard(self.get(index)).into(),
        }
    }

    /// The text of a field, without its padding; empty past the end.
    #[inline]
    pub(crate) fn get(&self, index: usize) -> &str {
        self.spans.get(index).map_or("", |&(start, end)| &self.text[start..end])
    }

    /// The fields up to the last that is not empty.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.filled()).map(|index| self.get(index))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use puzzledb_engine::Rng;

    #[test]
    fn whatever_the_csv_crate_writes_reads_back() {
        let symbols: Vec<char> = "a,;\"\n é[]|'".chars().collect();
        for seed in 0..1000 {
            let mut rng = Rng::new(seed, 0);
            let delimiter = DELIMITERS[rng.below(4)];
            let mut field = |_| {
                let length = [0, 1, 3, 9, 400][rng.below(5)];
                (0..length).map(|_| symbols[rng.below(symbols.len())]).collect::<String>()
            };
            let records: Vec<Vec<String>> =
                (0..3).map(|_| (0..3).map(&mut field).collect()).collect();
            let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
            records.iter().for_each(|record| writer.write_record(record).unwrap());
            let text = String::from_utf8(writer.into_inner().unwrap()).unwrap();

            let mut input = Input::plain(&&*text).unwrap();
            let mut fields = Fields::new(delimiter);
            for record in &records {
                assert!(fields.read(&mut input).unwrap());
                let expected: Vec<_> = record.iter().map(|field| field.trim()).collect();
                assert_eq!(
                    (fields.len(), [0, 1, 2].map(|k| fields.get(k)).to_vec()),
                    (3, expected)
                );
            }
            assert!(!fields.read(&mut input).unwrap());
        }
    }

    #[test]
    fn brackets_hold_a_field_together() {
        let fields = Fields::of_line(r#"ex, [[1,2],[3,4]], "a,b" ,{(0,1):[(1,0)]}"#, b',');
        assert!(fields.iter().eq(["ex", "[[1,2],[3,4]]", "a,b", "{(0,1):[(1,0)]}"]));
    }
}
