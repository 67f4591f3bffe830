//! From words as people write them to the letters `a`-`z`.
//!
//! The build script includes this file, so it uses nothing else of the crate.

use std::fmt;

use unicode_normalization::char::{decompose_compatible, is_combining_mark};

/// The fewest letters in a word.
pub const SHORTEST: usize = 3;
/// The most letters in a word.
pub const LONGEST: usize = 64;

/// Why an entry of a word list is not a word of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Flaw {
    /// It has fewer than 3 letters.
    TooShort,
    /// It has more than 64 letters.
    TooLong,
    /// It has a hyphen.
    Hyphen,
    /// It has an apostrophe.
    Apostrophe,
    /// It has a space.
    Space,
    /// It has a digit.
    Digit,
    /// It has some other character that does not fold to `a`-`z`.
    Symbol,
    /// It folds to the same letters as an earlier entry.
    Repeat,
    /// It is shorter than the shortest word of its lexicon's own rules.
    BelowShortest,
    /// It has a capital, and names are to be left out.
    Capital,
}

impl fmt::Display for Flaw {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooShort => write!(out, "fewer than {SHORTEST} letters"),
            Self::TooLong => write!(out, "more than {LONGEST} letters"),
            Self::Hyphen => out.write_str("a hyphen"),
            Self::Apostrophe => out.write_str("an apostrophe"),
            Self::Space => out.write_str("a space"),
            Self::Digit => out.write_str("a digit"),
            Self::Symbol => out.write_str("a character outside the Latin alphabet"),
            Self::Repeat => out.write_str("the same letters as an earlier entry"),
            Self::BelowShortest => out.write_str("too few letters for this lexicon"),
            Self::Capital => out.write_str("a capital"),
        }
    }
}

impl std::error::Error for Flaw {}

/// Lower-cases `text`, removes its accents and splits its ligatures: `Œuvré` is `oeuvre`.
pub fn fold(text: &str) -> Result<String, Flaw> {
    let mut letters = String::with_capacity(text.len());
    text.chars().try_for_each(|symbol| fold_char(symbol, &mut letters))?;
    Ok(letters)
}

/// Appends the letters of `symbol`: none for a combining accent, two for a ligature.
pub fn fold_char(symbol: char, letters: &mut String) -> Result<(), Flaw> {
    if symbol.is_ascii_alphabetic() {
        letters.push(symbol.to_ascii_lowercase());
        return Ok(());
    }
    let mut outcome = Ok(());
    decompose_compatible(symbol, |part| match part {
        'a'..='z' | 'A'..='Z' => letters.push(part.to_ascii_lowercase()),
        'œ' | 'Œ' => letters.push_str("oe"),
        'æ' | 'Æ' => letters.push_str("ae"),
        'ß' | 'ẞ' => letters.push_str("ss"),
        'ø' | 'Ø' => letters.push('o'),
        'ł' | 'Ł' => letters.push('l'),
        'đ' | 'Đ' => letters.push('d'),
        '-' | '\u{2010}'..='\u{2015}' => outcome = Err(Flaw::Hyphen),
        '\'' | '’' | 'ʼ' => outcome = Err(Flaw::Apostrophe),
        '0'..='9' => outcome = Err(Flaw::Digit),
        _ if part.is_whitespace() => outcome = Err(Flaw::Space),
        _ if is_combining_mark(part) => {}
        _ => outcome = Err(Flaw::Symbol),
    });
    outcome
}

/// The words among `entries`, sorted and as `fold` spells them with a byte a letter, and the other
/// entries with their flaws.
pub fn sift<'a>(
    entries: impl IntoIterator<Item = &'a str>,
    shortest: usize,
    fold: impl Fn(&str) -> Result<String, Flaw>,
) -> (Vec<String>, Vec<(&'a str, Flaw)>) {
    let (mut kept, mut dropped) = (Vec::new(), Vec::new());
    for entry in entries.into_iter().map(str::trim).filter(|entry| !entry.is_empty()) {
        match fold(entry) {
            Ok(word) if word.len() < SHORTEST => dropped.push((entry, Flaw::TooShort)),
            Ok(word) if word.len() < shortest => dropped.push((entry, Flaw::BelowShortest)),
            Ok(word) if word.len() > LONGEST => dropped.push((entry, Flaw::TooLong)),
            Ok(word) => kept.push((word, entry)),
            Err(flaw) => dropped.push((entry, flaw)),
        }
    }
    kept.sort_by(|a, b| a.0.cmp(&b.0));
    let mut words: Vec<String> = Vec::with_capacity(kept.len());
    for (word, entry) in kept {
        if words.last() == Some(&word) {
            dropped.push((entry, Flaw::Repeat));
        } else {
            words.push(word);
        }
    }
    (words, dropped)
}
