//! A list of words from a file.

use puzzledb_engine::boggle::{Flaw, Lexicon, LexiconError, WordRules};

use super::entries::Entries;
use super::lexicons::built_in;
use super::words::{is_built_in_name, lexicon_name, word_column, word_list};
use crate::model::{Error, OPTION, Result, quote};
use crate::read::{Open, ReadOptions};

/// A list of words, read from a file and ready to be saved.
#[non_exhaustive]
pub struct WordList {
    /// The name that it will have.
    pub name: String,
    /// The file.
    pub source: String,
    /// The words that were kept.
    pub lexicon: Lexicon,
    /// The entries that are no words, and why not.
    pub dropped: Vec<(String, Flaw)>,
    /// How the file was read, if it is not a plain list.
    pub note: Option<String>,
    /// Whether some entries have letters outside ASCII.
    pub has_accents: bool,
    /// Whether saving it hides the built-in list of its name.
    pub hides_built_in: bool,
}

impl WordList {
    /// Reads a word a line, in any order and case, and perhaps with a count, a definition or Hunspell's
    /// flags; or JSON. A Q tile always reads QU in `en` and never in `fr`, and neither can have letters of its own.
    pub fn read(
        name: &str,
        source: &dyn Open,
        options: &ReadOptions,
        rules: &WordRules,
    ) -> Result<Self> {
        let name = lexicon_name(name)?;
        if rules.qu && name == "fr" {
            return Err(Error::usage(format!(
                "Q reads Q in `fr`; give a list with {OPTION}qu another name"
            )));
        }
        if !rules.letters.is_empty() && is_built_in_name(&name) {
            return Err(Error::usage(format!(
                "letters lose their accents in `{name}`; give a list with {OPTION}letters another name"
            )));
        }
        let rules = WordRules { qu: rules.qu || name == "en", ..rules.clone() };
        let mut input = source.open(options)?;
        let source = input.origin().file;
        let Entries { words, note } = match word_column(&mut input)? {
            Some((column, words)) => Entries {
                words,
                note: Some(format!("the words are read from the column {}", quote(&column))),
            },
            None => Entries::of(&word_list(&mut input)?)
                .map_err(|fault| Error::input(fault).in_file(&source))?,
        };
        let (lexicon, dropped) = Lexicon::compile(words.iter().map(String::as_str), &rules)
            .map_err(|fault| match fault {
                LexiconError::Shortest(_) => Error::usage(fault),
                LexiconError::Empty => {
                    Error::input(format!("{fault}; expected one word a line")).in_file(&source)
                }
                _ => Error::input(fault).in_file(&source),
            })?;
        let dropped = dropped.into_iter().map(|(entry, flaw)| (entry.to_owned(), flaw)).collect();
        let hides_built_in = built_in(&name).is_some();
        let has_accents = words.iter().any(|word| !word.is_ascii());
        Ok(Self { name, source, lexicon, dropped, note, has_accents, hides_built_in })
    }
}
