//! Splitting one delimited record, which quotes may stretch over several lines.

use super::quoting::Quoting;
use crate::model::Result;
use crate::read::guard::unguard_inside;
use crate::read::input::Input;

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

/// The fields of the current record, trimmed.
pub struct Fields {
    delimiter: u8,
    quoting: Quoting,
    /// The fields, end to end.
    text: String,
    raw: String,
    spans: Vec<(usize, usize)>,
    line: u64,
}

impl Fields {
    pub(crate) fn new(delimiter: u8) -> Self {
        let (text, raw, spans) = Default::default();
        Self {
            delimiter,
            quoting: Quoting::new(delimiter, MAX_FIELDS + 1),
            text,
            raw,
            spans,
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
        if memchr::memchr(b'\'', self.text.as_bytes()).is_some() {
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
    }

    pub(super) fn set_raw(&mut self, raw: &str) {
        raw.clone_into(&mut self.raw);
    }

    pub(super) fn push(&mut self, field: &str) {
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
        &self.raw
    }

    /// The number of fields, empty ones at the end included.
    pub(crate) fn len(&self) -> usize {
        self.spans.len()
    }

    /// The number of fields up to the last that is not empty.
    pub(crate) fn filled(&self) -> usize {
        self.spans.iter().rposition(|(start, end)| start < end).map_or(0, |last| last + 1)
    }

    /// A field; empty past the end.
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
