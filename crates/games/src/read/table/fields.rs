//! The fields of one record: a typed row, or delimited text, which quotes may stretch over several lines.
//!
//! `csv_core` reads what is in quotes. People also type two things that CSV does not allow: spaces before an
//! opening quote, and a list in brackets with no quotes around it.

use std::cell::OnceCell;

use csv_core::{ReadFieldResult, ReaderBuilder, Terminator};

use crate::model::Result;
use crate::read::guard::{unguard, unguard_inside};
use crate::read::input::Input;
use crate::read::typed::{Field, FieldType, write_line};

/// The most columns of a table.
pub(crate) const MAX_COLUMNS: usize = 1000;

/// The most fields that a record keeps. One more stands for all the rest.
const MAX_FIELDS: usize = 1 << 20;

/// The delimiters that are recognised without being named.
pub(super) const DELIMITERS: [u8; 4] = [b'\t', b';', b'|', b','];

/// The least common delimiter that splits a line.
pub fn delimiter_of(line: &str) -> Option<u8> {
    let splits = |it| !line.contains(['"', '[', '(', '{']) || Fields::of_line(line, it).len() > 1;
    DELIMITERS.into_iter().find(|&it| line.as_bytes().contains(&it) && splits(it))
}

/// The fields of the current record.
#[derive(Default)]
pub struct Fields {
    delimiter: u8,
    /// It takes microseconds to build, which a file with no quotes need not spend.
    quotes: Option<Box<csv_core::Reader>>,
    /// Whether a quote is open, so that the record goes on in the next line.
    pub(super) is_open: bool,
    /// The fields end to end, and where each ends.
    text: String,
    ends: Vec<(usize, FieldType)>,
    raw: String,
    /// What stands for `raw` in a typed row, once it is asked for.
    as_line: OnceCell<String>,
    line: u64,
}

impl Fields {
    pub(crate) fn new(delimiter: u8) -> Self {
        Self { delimiter, ..Self::default() }
    }

    /// The fields of one line. Delimiters inside brackets separate nothing.
    pub(crate) fn of_line(line: &str, delimiter: u8) -> Self {
        let mut fields = Self::new(delimiter);
        fields.add_line(line, true);
        fields
    }

    /// Reads the next record, and says whether there was one.
    pub(crate) fn read(&mut self, input: &mut Input) -> Result<bool> {
        if input.is_typed() {
            return self.peek_typed(input, 0).map(|is_there| is_there && input.take_fields());
        }
        self.start(input.line_number(), "");
        let most = input.max_record();
        while let Some(line) = input.next_line()? {
            if self.is_open && self.raw.len() + line.text.len() > most {
                break;
            }
            self.add_line(line.text, false);
            if !self.is_open {
                return Ok(true);
            }
        }
        if self.is_open {
            return Err(input.fault(self.line, "a quote opens here and is never closed"));
        }
        Ok(false)
    }

    /// Looks at the typed row that comes after `skipped` others, and says whether there is one.
    pub(super) fn peek_typed(&mut self, input: &mut Input, skipped: usize) -> Result<bool> {
        self.start(input.line_number() + skipped as u64, "");
        let Some(row) = input.peek_fields(skipped)? else { return Ok(false) };
        row.for_each(|field| self.push(field));
        if let Some(sheet) = input.sheet().filter(|_| self.len() > 0) {
            (self.len() as u64..sheet.area.columns()).for_each(|_| self.push(Field::NULL));
        }
        if self.text.len() > input.max_record() {
            return Err(input.fault(self.line, input.too_long()));
        }
        Ok(true)
    }

    /// Begins the record that is written as `raw`, with no fields yet.
    pub(super) fn start(&mut self, line: u64, raw: &str) {
        self.line = line;
        self.text.clear();
        self.ends.clear();
        self.as_line.take();
        raw.clone_into(&mut self.raw);
        if std::mem::take(&mut self.is_open) {
            self.quotes = None;
        }
    }

    #[inline]
    pub(super) fn push(&mut self, Field { text, of }: Field) {
        if self.ends.len() <= MAX_FIELDS {
            self.text.push_str(text);
            self.ends.push((self.text.len(), of));
        }
    }

    /// Adds a line to the record. With `brackets`, `[(0,1),(1,0)]` is one field without quotes.
    pub(super) fn add_line(&mut self, line: &str, brackets: bool) {
        self.raw.extend([if self.is_open { "\n" } else { "" }, line]);
        let mut next = Some(line);
        while let Some(rest) = next {
            let is_padded = self.delimiter != b' ' && rest.starts_with(' ');
            let bare = if is_padded { rest.trim_start_matches(' ') } else { rest };
            let end = match bare.as_bytes().first() {
                first if self.is_open || first == Some(&b'"') => {
                    next = self.add_quoted(if self.is_open { rest } else { bare });
                    continue;
                }
                Some(b'[' | b'(' | b'{') if brackets => list_length(bare, self.delimiter),
                _ => first_of(self.delimiter, bare.as_bytes()),
            };
            self.push(bare[..end.unwrap_or(bare.len())].into());
            next = end.map(|end| &bare[end + 1..]);
        }
    }

    /// Adds a field in quotes, or what this line has of it, and gives the rest of the line.
    fn add_quoted<'a>(&mut self, mut rest: &'a str) -> Option<&'a str> {
        // Most such fields end at their next quote.
        if !self.is_open
            && let Some(end) = first_of(b'"', &rest.as_bytes()[1..]).map(|length| length + 2)
            && rest.as_bytes().get(end).is_none_or(|&next| next == self.delimiter)
        {
            self.push(rest[1..end - 1].into());
            return rest.get(end + 1..);
        }
        let reader = self.quotes.get_or_insert_with(|| {
            let mut builder = ReaderBuilder::new();
            Box::new(builder.delimiter(self.delimiter).terminator(Terminator::Any(b'\n')).build())
        });
        let mut out = [0; 256];
        while !rest.is_empty() {
            let piece = &rest.as_bytes()[..rest.floor_char_boundary(out.len() - 1)];
            let (result, read, written) = reader.read_field(piece, &mut out);
            self.text.push_str(str::from_utf8(&out[..written]).expect("only ASCII is taken out"));
            rest = &rest[read..];
            if matches!(result, ReadFieldResult::Field { .. }) {
                self.is_open = false;
                self.push("".into());
                return Some(rest);
            }
        }
        self.is_open = reader.read_field(b"\n", &mut out).0 == ReadFieldResult::InputEmpty;
        if self.is_open {
            self.text.push('\n')
        } else {
            self.push("".into())
        }
        None
    }

    /// Splits the same record again, with each list in brackets as one field.
    pub(super) fn join_lists(&mut self) {
        let raw = std::mem::take(&mut self.raw);
        self.start(self.line, "");
        raw.split('\n').for_each(|line| self.add_line(line, true));
        self.raw = raw;
    }

    /// Takes off the apostrophes that keep a spreadsheet from running a part of a field.
    pub(super) fn unguard_inside(&mut self) {
        if memchr::memchr(b'\'', self.text.as_bytes()).is_some() {
            let plain =
                Vec::from_iter((0..self.len()).map(|at| unguard_inside(self.get(at)).into_owned()));
            (self.text, self.ends) = Default::default();
            plain.iter().for_each(|text| self.push(text.as_str().into()));
        }
    }

    /// Whether some field has one of these two bytes.
    pub(super) fn has_any(&self, [one, other]: [u8; 2]) -> bool {
        memchr::memchr2(one, other, self.text.as_bytes()).is_some()
    }

    /// The line where the record starts.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The record as it was written.
    pub(crate) fn raw(&self) -> &str {
        if !self.raw.is_empty() {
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
        self.ends.len()
    }

    /// The number of fields up to the last that is not empty.
    pub(crate) fn filled(&self) -> usize {
        (0..self.len()).rposition(|at| !self.get(at).is_empty()).map_or(0, |last| last + 1)
    }

    #[inline]
    fn padded(&self, index: usize) -> Field<'_> {
        let Some(&(end, of)) = self.ends.get(index) else { return "".into() };
        Field { text: &self.text[index.checked_sub(1).map_or(0, |it| self.ends[it].0)..end], of }
    }

    /// A field as it is to be kept: a typed one exactly, and text without its padding or the apostrophe that
    /// keeps a spreadsheet from running it.
    #[inline]
    pub(crate) fn field(&self, index: usize) -> Field<'_> {
        let field = self.padded(index);
        if field.of == FieldType::Unknown { unguard(trimmed(field.text)).into() } else { field }
    }

    /// The text of a field, without its padding; empty past the end.
    #[inline]
    pub(crate) fn get(&self, index: usize) -> &str {
        trimmed(self.padded(index).text)
    }

    /// The fields up to the last that is not empty.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.filled()).map(|index| self.get(index))
    }
}

/// `memchr`, which costs more than it saves on a field of one cell.
#[inline]
fn first_of(wanted: u8, bytes: &[u8]) -> Option<usize> {
    bytes.iter().take(2).position(|&byte| byte == wanted).or_else(|| memchr::memchr(wanted, bytes))
}

/// `str::trim`, which need decode nothing where both ends are plainly no spaces.
#[inline]
fn trimmed(text: &str) -> &str {
    let is_bare = [text.as_bytes().first(), text.as_bytes().last()]
        .iter()
        .flatten()
        .all(|it| it.is_ascii_graphic());
    if is_bare { text } else { text.trim() }
}

/// How far it is to the first delimiter outside brackets.
fn list_length(text: &str, delimiter: u8) -> Option<usize> {
    let mut depth = 0;
    text.bytes().position(|byte| {
        depth += i32::from(b"[({".contains(&byte)) - i32::from(b"])}".contains(&byte));
        depth <= 0 && byte == delimiter
    })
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
