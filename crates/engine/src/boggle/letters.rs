//! How one language plays its accented letters.

use std::fmt;
use std::str::FromStr;

use unicode_normalization::UnicodeNormalization;

use super::graph::LETTERS;
use super::spelling::{self, Flaw, fold_char};
use crate::literal::quote;

/// How many letters a lexicon can have beside `a`-`z`.
const MAX_APART: usize = LETTERS - 26;

/// The accented letters that do not simply lose their accents. The default has none.
///
/// It parses from a list in which `ä=ae` reads one letter as others, and a letter alone stays apart
/// from all others.
///
/// ```
/// # mod puzzledb { pub use puzzledb_engine as engine; }
/// use puzzledb::engine::boggle::Letters;
///
/// let letters: Letters = "Ñ, ä=ae".parse()?;
/// assert_eq!(letters.fold("Cañón")?, "cañon");
/// assert_eq!(letters.fold("BÄR")?, "baer");
/// assert_eq!(letters.to_string(), "ä=ae,ñ");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Letters {
    /// Each letter in order, with what it reads; `None` if it stays apart.
    rules: Vec<(char, Option<String>)>,
}

/// Why some text is not a list of [`Letters`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LettersError {
    /// An item of the list is no rule.
    #[error(
        "found {}, expected an accented Latin letter, alone as in ñ or with the 1 or 2 plain letters \
         that it reads as in ä=ae", quote(.0)
    )]
    Rule(String),
    /// A letter has two rules.
    #[error("`{0}` is given twice, expected it once")]
    Repeated(char),
    /// Too many letters stay apart.
    #[error("found {0} letters that stay apart, expected at most {MAX_APART}")]
    TooMany(usize),
}

/// The lower case of `symbol`, if it is a letter that can have a rule.
pub(super) fn accented(symbol: char) -> Option<char> {
    let letter = symbol.to_lowercase().next()?;
    let is_latin = matches!(letter, 'ß'..='\u{24f}' | '\u{1e00}'..='\u{1eff}');
    (is_latin && fold_char(letter, &mut String::new()).is_ok()).then_some(letter)
}

impl Letters {
    /// Whether every letter simply loses its accents.
    pub fn is_empty(&self) -> bool {
        self.rules.is_empty()
    }

    /// `text` as it is played: as [`fold`](super::fold) gives it, but for these letters.
    pub fn fold(&self, text: &str) -> Result<String, Flaw> {
        if self.is_empty() {
            return spelling::fold(text);
        }
        let mut folded = String::with_capacity(text.len());
        for symbol in text.nfc() {
            let letter = accented(symbol);
            match self.rules.iter().find(|(own, _)| Some(*own) == letter) {
                Some((_, Some(plain))) => folded.push_str(plain),
                Some((apart, None)) => folded.push(*apart),
                None => fold_char(symbol, &mut folded)?,
            }
        }
        Ok(folded)
    }

    /// Every letter that a word can have, in order: `a`-`z`, then those that stay apart.
    pub(super) fn alphabet(&self) -> impl Iterator<Item = char> {
        let apart = self.rules.iter().filter(|(_, plain)| plain.is_none());
        ('a'..='z').chain(apart.map(|&(letter, _)| letter))
    }

    /// A folded word as the graph has it, a byte a letter: those that stay apart follow `z` in ASCII.
    /// `None` if it has a letter outside the alphabet.
    pub(super) fn encode(&self, word: &str) -> Option<String> {
        let code = |letter: char| match letter {
            'a'..='z' => Some(letter),
            _ => Some(char::from(b'a' + self.alphabet().position(|own| own == letter)? as u8)),
        };
        word.chars().map(code).collect()
    }
}

impl FromStr for Letters {
    type Err = LettersError;

    fn from_str(text: &str) -> Result<Self, LettersError> {
        let text =
            text.nfc().collect::<String>().split('=').map(str::trim).collect::<Vec<_>>().join("=");
        let items = text.split([',', ';', ' ']).filter(|item| !item.is_empty());
        let rule = |item| parse_rule(item).ok_or_else(|| LettersError::Rule(item.to_owned()));
        let mut rules = items.map(rule).collect::<Result<Vec<_>, _>>()?;
        rules.sort();
        rules.dedup();
        if let Some([(letter, _), _]) = rules.array_windows().find(|[a, b]| a.0 == b.0) {
            return Err(LettersError::Repeated(*letter));
        }
        match rules.iter().filter(|(_, plain)| plain.is_none()).count() {
            0..=MAX_APART => Ok(Self { rules }),
            apart => Err(LettersError::TooMany(apart)),
        }
    }
}

fn parse_rule(item: &str) -> Option<(char, Option<String>)> {
    let (letter, reads) = item.split_once('=').unwrap_or((item, item));
    let letter = accented(letter.parse().ok()?)?;
    if reads.parse().ok().and_then(accented) == Some(letter) {
        return Some((letter, None));
    }
    // Two letters take no more room on a tile than the accented one does.
    let is_plain =
        (1..=2).contains(&reads.len()) && reads.bytes().all(|it| it.is_ascii_alphabetic());
    is_plain.then(|| (letter, Some(reads.to_ascii_lowercase())))
}

impl fmt::Display for Letters {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let item = |(letter, plain): &(char, Option<String>)| match plain {
            Some(plain) => format!("{letter}={plain}"),
            None => letter.to_string(),
        };
        out.write_str(&self.rules.iter().map(item).collect::<Vec<_>>().join(","))
    }
}
