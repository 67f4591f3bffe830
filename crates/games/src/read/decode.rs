//! Bytes to text, by `encoding_rs`, in the encoding that a mark, the user or `chardetng` names.

use std::io::{BufRead, BufReader, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{DecoderResult, Encoding, UTF_8, WINDOWS_1252};

use super::content::Bytes;
use crate::model::{Error, OPTION, Result};

/// How many bytes the detector is shown.
const SAMPLE: usize = 1 << 12;

/// Decodes a stream as it arrives, with every line end as `\n`.
pub(super) struct Decoder {
    bytes: BufReader<Bytes>,
    decoder: encoding_rs::Decoder,
    /// Not while there is no mark or option and all has been ASCII, which says nothing of the encoding.
    is_settled: bool,
    after_cr: bool,
    has_seen_replacement: bool,
    /// A fault that lies just past the text given out so far.
    fault: Option<String>,
    /// Doubts about the text, which the user has yet to hear.
    pub(super) notes: Vec<String>,
}

impl Decoder {
    /// A byte order mark at its `start` wins over `encoding`.
    pub(super) fn new(bytes: Bytes, start: &[u8], encoding: Option<&'static Encoding>) -> Self {
        Self {
            bytes: BufReader::with_capacity(1 << 17, bytes),
            decoder: encoding.unwrap_or(UTF_8).new_decoder(),
            is_settled: encoding.is_some() || Encoding::for_bom(start).is_some(),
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
        let mut bytes = match self.bytes.fill_buf() {
            Err(error) if error.kind() == std::io::ErrorKind::Interrupted => return Ok(true),
            other => other?.to_vec(),
        };
        self.bytes.consume(bytes.len());
        if !self.is_settled && !bytes.is_ascii() {
            self.settle(&mut bytes)?;
        }
        let (mut fresh, last) = (String::with_capacity(3 * bytes.len() + 16), bytes.is_empty());
        let (result, read) =
            self.decoder.decode_to_string_without_replacement(&bytes, &mut fresh, last);
        if let Some(zero) = memchr::memchr(0, fresh.as_bytes()) {
            fresh.truncate(zero);
            self.fault = Some(format!(
                "found a NUL byte, expected text; if it is text, give {OPTION}encoding, such as utf-16le"
            ));
        } else if let DecoderResult::Malformed(bad, after) = result {
            let at = read.checked_sub(usize::from(bad + after));
            let found = at.map_or("a byte".to_owned(), |at| format!("the byte {:#04X}", bytes[at]));
            self.fault = Some(format!(
                "found {found} out of place in {} text; save the file in one encoding, or give {OPTION}encoding",
                self.decoder.encoding().name()
            ));
        }
        if !self.has_seen_replacement && fresh.contains("\u{FFFD}") {
            self.has_seen_replacement = true;
            self.notes.push(
                "it has the replacement character \u{FFFD}, where another program lost a letter; it is kept as it is"
                    .to_owned(),
            );
        }
        for piece in fresh.split_inclusive('\r') {
            let piece = piece.strip_prefix('\n').filter(|_| self.after_cr).unwrap_or(piece);
            self.after_cr = piece.ends_with('\r');
            text.extend([piece.trim_end_matches('\r'), if self.after_cr { "\n" } else { "" }]);
        }
        Ok(!last || self.fault.is_some())
    }

    /// The detector is shown the first line that is not ASCII, since a pipe may have no more yet, and then
    /// what follows if that line seems to be in another script. Text that later leaves its encoding is a fault.
    fn settle(&mut self, bytes: &mut Vec<u8>) -> Result<()> {
        let first = Encoding::ascii_valid_up_to(bytes);
        let mut more = self.bytes.by_ref().take(SAMPLE as u64);
        if !bytes[first..].contains(&b'\n') {
            more.read_until(b'\n', bytes)?;
        }
        let guess = |bytes: &[u8], length: usize| {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            let end = bytes.len().min(first + length);
            detector.feed(&bytes[first.saturating_sub(2)..end], end < first + length);
            // As for a French site, so that a few Western letters are not taken for another script.
            detector.guess(Some(b"fr"), Utf8Detection::Allow)
        };
        let line = bytes[first..].iter().take(SAMPLE - 1).take_while(|&&byte| byte != b'\n');
        let mut encoding = guess(bytes, line.count() + 1);
        if ![UTF_8, WINDOWS_1252].contains(&encoding) {
            more.read_to_end(bytes)?;
            encoding = guess(bytes, SAMPLE);
        }
        (self.decoder, self.is_settled) = (encoding.new_decoder_without_bom_handling(), true);
        if ![UTF_8, WINDOWS_1252].contains(&encoding) {
            self.notes
                .push(format!("it is read as {}; {OPTION}encoding names another", encoding.name()));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::io::{self, Cursor};

    use super::*;
    use puzzledb_engine::Rng;

    /// Hands out its bytes a few at a time, as a pipe may.
    struct Trickle(Cursor<Vec<u8>>, Rng);

    impl Read for Trickle {
        fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
            let count = out.len().min(1 + self.1.below(5));
            self.0.read(&mut out[..count])
        }
    }

    fn decoded(bytes: Vec<u8>, seed: u64) -> Result<String> {
        let start: Vec<_> = bytes.iter().copied().take(16).collect();
        let bytes = Box::new(Trickle(Cursor::new(bytes), Rng::new(seed, 0)));
        let (mut decoder, mut text) = (Decoder::new(bytes, &start, None), String::new());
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
                marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            ];
            for bytes in encodings {
                assert_eq!(decoded(bytes, seed).unwrap(), clean);
            }
        }
    }

    #[test]
    fn utf_16_without_its_mark_is_refused() {
        for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            let error = decoded("été\n".encode_utf16().flat_map(bytes).collect(), 0).unwrap_err();
            assert!(error.to_string().contains("utf-16le"), "{error}");
        }
    }

    #[test]
    fn mixed_encodings_are_refused() {
        let error = decoded(b"\xC3\xA9t\n\xE9 x".to_vec(), 0).unwrap_err();
        assert!(error.to_string().contains("out of place in UTF-8"), "{error}");
    }

    #[test]
    fn a_run_of_accents_or_a_last_byte_is_still_western() {
        for text in ["éèàê\nchat\nélève\nété\n", "name,n\nàéîô,4\nZoé,5\n", "n,name\n4,Zoé"]
        {
            assert_eq!(decoded(WINDOWS_1252.encode(text).0.into_owned(), 0).unwrap(), text);
        }
    }

    #[test]
    fn one_western_word_is_enough() {
        for word in "n°1 été à cœur €5 Straße ÄÖÜ caña ¿qué? João Søren 1½ l’élève ÉÉ ñ 3×3 µs «a» Þór éèàç/abcd".split(' ') {
            let text = format!("name\n{word}\n");
            assert_eq!(decoded(WINDOWS_1252.encode(&text).0.into_owned(), 0).unwrap(), text);
        }
    }
}
