//! Bytes to text: gzip, encodings, line ends, and files that are not text at all.

use std::io::{self, Cursor, Read};

use encoding_rs::{DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::model::{Error, ErrorKind, OPTION, Result};

const CHUNK: usize = 1 << 17;

/// How files that are not text begin, and what to do about each.
const NOT_TEXT: [(&[u8], &str); 8] = [
    (b"PK\x03\x04", "a workbook or zip archive; save the sheet as CSV, or unpack the archive"),
    (b"\xD0\xCF\x11\xE0", "an Excel 97 workbook; save the sheet as CSV"),
    (
        b"PAR1\x15",
        "a Parquet file; convert it to CSV, for example with DuckDB's COPY ... TO 'f.csv'",
    ),
    (
        b"SQLite format 3\0",
        "a SQLite database; open it with {OPTION}db, or export its table as CSV",
    ),
    (b"\x28\xB5\x2F\xFD", "compressed with zstd; pipe `zstd -dc FILE` into `-`"),
    (b"\xFD7zXZ", "compressed with xz; pipe `xz -dc FILE` into `-`"),
    (b"BZh91AY", "compressed with bzip2; pipe `bzip2 -dc FILE` into `-`"),
    (b"%PDF-", "a PDF document; save its puzzles as CSV"),
];

type Bytes = Box<dyn Read + Send>;

/// Decodes a stream as it arrives, with every line end as `\n`.
pub(super) struct Decoder {
    bytes: Bytes,
    gzip: bool,
    /// `None` while the text can be taken as UTF-8.
    legacy: Option<encoding_rs::Decoder>,
    /// Whether the encoding is known, so that bytes which are not UTF-8 are a fault.
    settled: bool,
    buffer: Vec<u8>,
    /// The length of the unfinished character at the front of the buffer.
    carried: usize,
    after_cr: bool,
    /// A fault that lies just past the text given out so far.
    fault: Option<String>,
}

/// The first bytes of a stream, and the whole stream again. It does not wait past a first line.
fn look_ahead(mut bytes: Bytes) -> io::Result<(Vec<u8>, Bytes)> {
    let (mut start, mut length) = (vec![0; 16], 0);
    while length < start.len() && !start[..length].contains(&b'\n') {
        match bytes.read(&mut start[length..])? {
            0 => break,
            count => length += count,
        }
    }
    start.truncate(length);
    Ok((start.clone(), Box::new(Cursor::new(start).chain(bytes))))
}

fn read_error(error: io::Error, gzip: bool) -> Error {
    if gzip && error.raw_os_error().is_none() {
        return Error::new(
            ErrorKind::Io,
            format!("the gzip data is truncated or damaged ({error})"),
        );
    }
    error.into()
}

impl Decoder {
    pub(super) fn new(bytes: Bytes, encoding: Option<&'static Encoding>) -> Result<Self> {
        let (mut start, mut bytes) = look_ahead(bytes)?;
        let gzip = start.starts_with(b"\x1F\x8B");
        if gzip {
            let unpacked = Box::new(flate2::read::MultiGzDecoder::new(bytes));
            (start, bytes) = look_ahead(unpacked).map_err(|error| read_error(error, gzip))?;
        }
        if let Some((_, advice)) = NOT_TEXT.iter().find(|(magic, _)| start.starts_with(magic)) {
            return Err(Error::input(format!("this is {advice}")));
        }
        let (marked, mark) = Encoding::for_bom(&start).unzip();
        bytes.read_exact(&mut [0; 3][..mark.unwrap_or(0)])?;
        let encoding = marked.or(encoding).or(match start[..] {
            [1..=255, 0, 1..=255, 0, ..] => Some(UTF_16LE),
            [0, 1..=255, 0, 1..=255, ..] => Some(UTF_16BE),
            _ => None,
        });
        let legacy = encoding.filter(|&encoding| encoding != UTF_8);
        Ok(Self {
            bytes,
            gzip,
            legacy: legacy.map(Encoding::new_decoder_without_bom_handling),
            settled: encoding.is_some(),
            buffer: vec![0; CHUNK],
            carried: 0,
            after_cr: false,
            fault: None,
        })
    }

    /// Appends the next stretch of text, and says whether there may be more.
    pub(super) fn read(&mut self, text: &mut String) -> Result<bool> {
        if let Some(fault) = &self.fault {
            return Err(Error::input(fault));
        }
        let count = loop {
            match self.bytes.read(&mut self.buffer[self.carried..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                other => break other.map_err(|error| read_error(error, self.gzip))?,
            }
        };
        let start = text.len();
        self.decode(self.carried + count, count == 0, text);
        if let Some(zero) = memchr::memchr(0, &text.as_bytes()[start..]) {
            text.truncate(start + zero);
            self.fault = Some(format!(
                "found a NUL byte, expected text; if it is text, give {OPTION}encoding"
            ));
        }
        self.unify_line_ends(text, start);
        Ok(count > 0 || self.fault.is_some())
    }

    fn decode(&mut self, length: usize, last: bool, text: &mut String) {
        let mut bytes = &self.buffer[..length];
        self.carried = 0;
        if self.legacy.is_none() {
            let (valid, error) = match std::str::from_utf8(bytes) {
                Ok(valid) => (valid, None),
                Err(error) => (bytes.utf8_chunks().next().map_or("", |c| c.valid()), Some(error)),
            };
            text.push_str(valid);
            self.settled = self.settled || !valid.is_ascii();
            bytes = &bytes[valid.len()..];
            match error {
                None => return,
                Some(error) if error.error_len().is_none() && !last => {
                    self.carried = bytes.len();
                    return self.buffer.copy_within(length - self.carried..length, 0);
                }
                Some(_) if self.settled => {
                    let byte = bytes[0];
                    self.fault = Some(format!(
                        "found the byte {byte:#04X} in UTF-8 text; save the file in one encoding, \
                         or give {OPTION}encoding"
                    ));
                    return;
                }
                // All before it was ASCII, which reads the same in both.
                Some(_) => self.legacy = Some(WINDOWS_1252.new_decoder_without_bom_handling()),
            }
        }
        let Some(decoder) = &mut self.legacy else { return };
        text.reserve(3 * bytes.len() + 16);
        let (result, _) = decoder.decode_to_string_without_replacement(bytes, text, last);
        if result != DecoderResult::InputEmpty {
            let name = decoder.encoding().name();
            self.fault = Some(format!("found bytes that are not {name}; give {OPTION}encoding"));
        }
    }

    fn unify_line_ends(&mut self, text: &mut String, start: usize) {
        if text.len() == start {
            return;
        }
        let after_cr = std::mem::replace(&mut self.after_cr, text.ends_with('\r'));
        if after_cr && text[start..].starts_with('\n') {
            text.remove(start);
        }
        if text[start..].contains('\r') {
            let fresh = text.split_off(start);
            for (index, piece) in fresh.split('\r').enumerate() {
                if index > 0 && !piece.starts_with('\n') {
                    text.push('\n');
                }
                text.push_str(piece);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Rng;

    /// Hands out its bytes a few at a time, as a pipe may.
    struct Trickle(Cursor<Vec<u8>>, Rng);

    impl Read for Trickle {
        fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
            let count = out.len().min(1 + self.1.below(5));
            self.0.read(&mut out[..count])
        }
    }

    fn decoded(bytes: Vec<u8>, seed: u64) -> Result<String> {
        let trickle = Trickle(Cursor::new(bytes), Rng::new(seed, 0));
        let (mut decoder, mut text) = (Decoder::new(Box::new(trickle), None)?, String::new());
        while decoder.read(&mut text)? {}
        Ok(text)
    }

    #[test]
    fn any_encoding_and_line_end_gives_the_same_text_however_it_arrives() {
        let clean = "nom,grille\n\nété €,œ\nfin é";
        for seed in 0..60 {
            let text = clean.replace('\n', ["\n", "\r\n", "\r"][seed as usize % 3]);
            let marked = format!("\u{FEFF}{text}");
            let encodings = [
                text.clone().into_bytes(),
                marked.clone().into_bytes(),
                WINDOWS_1252.encode(&text).0.into_owned(),
                marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
                text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            ];
            for bytes in encodings {
                assert_eq!(decoded(bytes, seed).unwrap(), clean);
            }
        }
    }

    #[test]
    fn mixed_encodings_are_refused() {
        let error = decoded(b"\xC3\xA9t\xE9 x".to_vec(), 0).unwrap_err();
        assert!(error.to_string().contains("0xE9"), "{error}");
    }
}
