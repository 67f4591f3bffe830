//! Words, lists of them, and the names of lexicons.

use std::cmp::Reverse;

use puzzledb_engine::boggle::Found;
use unicode_normalization::UnicodeNormalization;

use crate::model::{Error, Result, counted, quote};
use crate::read::{Input, read_column};

/// The lexicon of a board that names none.
pub const DEFAULT_LEXICON: &str = "fr";

/// The name of a lexicon, in lower case.
pub fn lexicon_name(text: &str) -> Result<String> {
    let text = &text.nfkc().collect::<String>();
    let is_plain = |c: char| c.is_alphanumeric() || "-_.".contains(c);
    if text.starts_with(char::is_alphanumeric) && text.len() <= 64 && text.chars().all(is_plain) {
        Ok(text.to_lowercase())
    } else {
        Err(Error::input(format!(
            "found {}, expected the name of a lexicon, such as fr, en or ods8",
            quote(text)
        )))
    }
}

/// Whether a name is that of a built-in list, even one that this build leaves out. Whatever list has
/// such a name folds its letters the usual way.
pub(crate) fn is_built_in_name(name: &str) -> bool {
    matches!(name, "fr" | "en")
}

/// The most text in a list of words.
const MAX_LIST: usize = 256 << 20;

/// What the column of words may be called.
pub(super) const HEADERS: [&str; 10] =
    ["word", "words", "mot", "mots", "ortho", "wort", "palabra", "lemma", "lemme", "term"];

/// The name and the entries of the column of words, if the file has a schema.
pub(super) fn word_column(input: &mut Input) -> Result<Option<(String, Vec<String>)>> {
    read_column(input, &HEADERS, MAX_LIST)
}

/// The text of a list of words, whatever its encoding.
pub(crate) fn word_list(input: &mut Input) -> Result<String> {
    if let Some((_, words)) = word_column(input)? {
        return Ok(words.join("\n"));
    }
    let mut text = String::new();
    while let Some(line) = input.next_line()? {
        if text.len() + line.text.len() > MAX_LIST {
            let number = line.number;
            return Err(input.fault(number, "the list is longer than the limit of 256 MiB"));
        }
        text.extend([line.text, "\n"]);
    }
    Ok(text)
}

/// The words that a player wrote, separated by spaces or commas, or as a JSON list.
pub fn written_words(text: &str) -> Vec<&str> {
    let separates = |c: char| c.is_whitespace() || ",;[]\"".contains(c);
    text.split(separates)
        .map(|word| word.trim_matches('\''))
        .filter(|word| !word.is_empty())
        .collect()
}

/// "12 words, 15 points (lexicon fr)".
pub fn summary(words: u32, score: u32, lexicon: &str) -> String {
    format!("{}, {} (lexicon {lexicon})", counted(words, "word"), counted(score, "point"))
}

/// Longest first, then in alphabetical order.
pub(crate) fn best_first(words: &mut [Found]) {
    words.sort_by_key(|found| Reverse(found.letters()));
}
