//! Records with quotes, which the `csv` crate reads.
//!
//! People type two things that CSV does not allow: spaces before an opening quote, and a list in brackets
//! with no quotes around it. Those are put right first, and the same pass tells whether a line ends its record.

use std::io::Cursor;

use csv::{ByteRecord, Reader, ReaderBuilder, Terminator};

pub(super) struct Quoting {
    delimiter: u8,
    /// The record so far, as strict CSV.
    strict: Vec<u8>,
    /// Where in it the field starts whose quote is open.
    open: Option<usize>,
    /// How many fields have ended, and where the first starts that is one too many.
    ended: usize,
    surplus: Option<usize>,
    most: usize,
    /// It takes microseconds to build, which a file with no quotes need not spend.
    reader: Option<Box<Reader<Cursor<Vec<u8>>>>>,
    record: ByteRecord,
}

impl Quoting {
    /// Only the first `most` fields of a record are given.
    pub(super) fn new(delimiter: u8, most: usize) -> Self {
        Self {
            delimiter,
            strict: Vec::new(),
            open: None,
            ended: 0,
            surplus: None,
            most,
            reader: None,
            record: ByteRecord::new(),
        }
    }

    /// Whether a quote is open, so that the record goes on in the next line.
    pub(super) fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// Adds a line to the record. With `brackets`, `[(0,1),(1,0)]` is one field without quotes.
    pub(super) fn feed(&mut self, line: &str, brackets: bool) {
        let (mut rest, delimiter) = (line.as_bytes(), self.delimiter);
        loop {
            // Where the search for the delimiter starts.
            let mut from = 0;
            if self.open.is_none() {
                while let ([b' ', after @ ..], false) = (rest, delimiter == b' ') {
                    rest = after;
                }
                if rest.starts_with(b"\"") {
                    (self.open, from) = (Some(self.strict.len()), 1);
                } else if brackets && matches!(rest, [b'[' | b'(' | b'{', ..]) {
                    let list;
                    (list, rest) = rest.split_at(list_length(rest, delimiter));
                    self.push_quoted(list);
                }
            }
            if self.open.is_some() {
                let Some(end) = closing_quote(rest, from) else {
                    self.strict.extend(rest);
                    return self.strict.push(b'\n');
                };
                (self.open, from) = (None, end);
            }
            let Some(end) = memchr::memchr(delimiter, &rest[from..]) else {
                return self.strict.extend(rest);
            };
            let field;
            (field, rest) = rest.split_at(from + end + 1);
            self.strict.extend(field);
            self.ended += 1;
            if self.ended == self.most {
                self.surplus = Some(self.strict.len());
            }
        }
    }

    fn push_quoted(&mut self, text: &[u8]) {
        self.strict.push(b'"');
        for piece in text.split_inclusive(|&byte| byte == b'"') {
            self.strict.extend(piece);
            self.strict.extend(piece.last().filter(|&&byte| byte == b'"'));
        }
        self.strict.push(b'"');
    }

    /// Ends the record, and gives its fields. One whose quote is still open is left out.
    pub(super) fn finish(&mut self) -> impl Iterator<Item = &str> {
        let cut = self.surplus.take().or(self.open);
        (self.open, self.ended) = (None, 0);
        self.strict.truncate(cut.unwrap_or(self.strict.len()));
        // The reader skips an empty line, so one more field makes sure that this is none.
        self.strict.extend([self.delimiter, b'\n']);
        let reader = self.reader.get_or_insert_with(|| {
            let mut builder = ReaderBuilder::new();
            builder.delimiter(self.delimiter).terminator(Terminator::Any(b'\n'));
            Box::new(builder.has_headers(false).flexible(true).from_reader(Cursor::default()))
        });
        let spent =
            std::mem::replace(reader.get_mut(), Cursor::new(std::mem::take(&mut self.strict)));
        self.strict = spent.into_inner();
        self.strict.clear();
        reader.read_byte_record(&mut self.record).expect("a record in memory can be read");
        let count = self.record.len() - 1 - usize::from(cut.is_some());
        let fields = self.record.iter().take(count);
        fields.map(|field| str::from_utf8(field).expect("text is cut only at ASCII"))
    }
}

/// The place just past the first quote from `from` on that is not doubled.
fn closing_quote(text: &[u8], mut from: usize) -> Option<usize> {
    loop {
        from += memchr::memchr(b'"', &text[from..])? + 1;
        if text.get(from) != Some(&b'"') {
            return Some(from);
        }
        from += 1;
    }
}

/// How far it is to the first delimiter outside brackets.
fn list_length(text: &[u8], delimiter: u8) -> usize {
    let mut depth = 0;
    let end = text.iter().position(|byte| {
        depth += i32::from(b"[({".contains(byte)) - i32::from(b"])}".contains(byte));
        depth <= 0 && *byte == delimiter
    });
    end.unwrap_or(text.len())
}
