//! Bytes to text, by `encoding_rs`. `chardetng` tells when they are in a code page that must be named.

use std::io::{self, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::unpack::{Bytes, Unpacked};
use crate::model::{Error, OPTION, Result};

const CHUNK: usize = 1 << 17;

/// How many bytes the detector is shown, from the first that is not ASCII.
const SAMPLE: usize = 1 << 12;

/// Decodes a stream as it arrives, with every line end as `\n`.
pub(super) struct Decoder {
    bytes: Bytes,
    /// `None` while all has been ASCII, which says nothing of the encoding.
    decoder: Option<encoding_rs::Decoder>,
    buffer: Vec<u8>,
    after_cr: bool,
    has_seen_replacement: bool,
    /// A fault that lies just past the text given out so far.
    fault: Option<String>,
    /// Doubts about the text, which the user has yet to hear.
    pub(super) notes: Vec<String>,
}

impl Decoder {
    /// A byte order mark wins over `encoding`.
    pub(super) fn new(file: Unpacked, encoding: Option<&'static Encoding>) -> Self {
        let marked = Encoding::for_bom(&file.start).map(|(encoding, _)| encoding);
        // The detector follows browsers, which know UTF-16 only by its mark.
        let encoding = marked.or(encoding).or(match file.start[..] {
            [1..=255, 0, 1..=255, 0, ..] => Some(UTF_16LE),
            [0, 1..=255, 0, 1..=255, ..] => Some(UTF_16BE),
            _ => None,
        });
        Self {
            bytes: file.bytes,
            decoder: encoding.map(Encoding::new_decoder_with_bom_removal),
            buffer: vec![0; CHUNK + SAMPLE],
            after_cr: false,
            has_seen_replacement: false,
            fault: None,
            notes: Vec::new(),
        }
    }

    /// Appends the next stretch of text, and says whether there may be more.
    pub(super) fn read(&mut self, text: &mut String) -> Result<bool> {
        if let Some(fault) = &self.fault {
            return Err(Error::input(fault));
        }
        let (mut length, start) = (self.fill(0..CHUNK)?, text.len());
        let last = length == 0;
        if self.decoder.is_none() {
            let ascii = Encoding::ascii_valid_up_to(&self.buffer[..length]);
            if ascii < length {
                length = self.detect(ascii, length)?;
            }
        }
        self.decode(length, last, text);
        if let Some(zero) = memchr::memchr(0, &text.as_bytes()[start..]) {
            text.truncate(start + zero);
            self.fault = Some(format!(
                "found a NUL byte, expected text; if it is text, give {OPTION}encoding"
            ));
        }
        self.unify_line_ends(text, start);
        Ok(!last || self.fault.is_some())
    }

    fn fill(&mut self, room: std::ops::Range<usize>) -> io::Result<usize> {
        loop {
            match self.bytes.read(&mut self.buffer[room.clone()]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                other => return other,
            }
        }
    }

    /// Chooses the decoder by the bytes from `first` on. It reads to the end of that line, and returns the
    /// buffer's new length.
    fn detect(&mut self, first: usize, mut length: usize) -> Result<usize> {
        while length < first + SAMPLE && !self.buffer[first..length].contains(&b'\n') {
            match self.fill(length..first + SAMPLE)? {
                0 => break,
                count => length += count,
            }
        }
        let sample = &self.buffer[first.saturating_sub(2)..length.min(first + SAMPLE)];
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(sample, false);
        let likeliest = detector.guess(Some(b"fr"), Utf8Detection::Allow);
        // Text that starts as UTF-8 is held to it, so that a mix of encodings is a fault. On a few words the
        // detector takes `µs` for Chinese, so any other guess of its own is only advice.
        let starts_as_utf8 = Encoding::utf8_valid_up_to(&self.buffer[first..length]) > 0;
        let encoding = if starts_as_utf8 { UTF_8 } else { WINDOWS_1252 };
        if !starts_as_utf8 && ![WINDOWS_1252, UTF_8].contains(&likeliest) {
            self.notes.push(format!(
                "it is read as Windows-1252, but looks more like {}; {OPTION}encoding names another",
                likeliest.name()
            ));
        }
        self.decoder = Some(encoding.new_decoder_without_bom_handling());
        Ok(length)
    }

    fn decode(&mut self, length: usize, last: bool, text: &mut String) {
        let (bytes, start) = (&self.buffer[..length], text.len());
        let Some(decoder) = &mut self.decoder else {
            return text.push_str(str::from_utf8(bytes).expect("ASCII is UTF-8"));
        };
        // The decoder touches all the room that it is given, which in a long line is too much.
        let mut fresh = String::with_capacity(3 * length + 16);
        let (result, read) = decoder.decode_to_string_without_replacement(bytes, &mut fresh, last);
        text.push_str(&fresh);
        if let DecoderResult::Malformed(bad, after) = result {
            let at = read.checked_sub(usize::from(bad + after));
            let found = at.map_or("a byte".to_owned(), |at| format!("the byte {:#04X}", bytes[at]));
            self.fault = Some(format!(
                "found {found} out of place in {} text; save the file in one encoding, or give {OPTION}encoding",
                decoder.encoding().name()
            ));
        }
        let replacement = || memchr::memmem::find(&text.as_bytes()[start..], "\u{FFFD}".as_bytes());
        if !self.has_seen_replacement && replacement().is_some() {
            self.has_seen_replacement = true;
            self.notes.push(
                "it has the replacement character \u{FFFD}, where another program lost a letter; it is kept as it is"
                    .to_owned(),
            );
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
        if memchr::memchr(b'\r', &text.as_bytes()[start..]).is_some() {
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
    use std::io::Cursor;

    use super::super::unpack::unpack;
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
        let (mut decoder, mut text) =
            (Decoder::new(unpack(Box::new(trickle), None, None)?, None), String::new());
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

    #[test]
    fn every_western_letter_reads_whatever_the_detector_thinks() {
        for byte in 0x80..=0xFF {
            for bytes in [vec![b'a', byte], vec![byte, byte, b's', b' ', byte, b's', b'\n']] {
                let text = WINDOWS_1252.decode_without_bom_handling(&bytes).0.into_owned();
                assert_eq!(decoded(bytes, byte.into()).unwrap(), text);
            }
        }
    }
}
