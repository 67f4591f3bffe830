//! A list of words from a file.

use puzzledb_engine::boggle::{Flaw, Lexicon, LexiconError, WordRules, fold};

use super::entries::{LAYOUTS, List};
use super::lexicons::built_in;
use super::words::{is_built_in_name, lexicon_name, word_column, word_list};
use crate::model::{Error, Message, OPTION, Result, Syntax, quote};
use crate::read::{Layout, LayoutInfo, Open, ReadOptions};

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
    /// How the file was read, if it is not a plain list, and whether it seems to hold names.
    pub notes: Vec<Message>,
    /// Whether some entries have letters outside ASCII.
    pub has_accents: bool,
    /// Whether saving it hides the built-in list of its name.
    pub hides_built_in: bool,
}

impl WordList {
    /// The layouts that a list may have, in the order in which they are tried.
    pub fn layouts() -> Vec<LayoutInfo> {
        LAYOUTS.iter().map(Layout::info).collect()
    }

    /// Reads a word a line, in any order and case, and perhaps with a count, a definition or Hunspell's
    /// flags; or JSON. A Q tile always reads QU in `en` and never in `fr`, and neither can have letters of its own.
    ///
    /// Among the options' `flags`, `layout` names the layout, and `skip-names` drops the entries that have a capital.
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
        let refused = |fault: String| Error::input(fault).in_file(&source);
        let (mut words, about) = match word_column(&mut input)? {
            Some((column, words)) => (words, Some(format!("the column {}", quote(&column)))),
            None => {
                let text = word_list(&mut input)?;
                let (list, named) = (List::new(&text), Layout::option(LAYOUTS));
                let first = list.lines.first().unwrap_or(&"");
                let found = || Layout::choose(LAYOUTS, first, |fits| Ok(fits(&list)))?;
                let layout = named.read("layout", &options.flags)?.map_or_else(found, Ok);
                let layout = layout.map_err(|fault| fault.in_file(&source))?;
                let about = (layout.name != "lines").then(|| layout.about.to_owned());
                ((layout.read)(&list).map_err(refused)?, about)
            }
        };
        let mut notes = Vec::from_iter(about.map(|about| format!("read as {about}")));
        let is_name = |word: &String| word.contains(char::is_uppercase);
        let (mut names, count) = (Vec::new(), words.iter().filter(|word| is_name(word)).count());
        if Syntax::switch().read("skip-names", &options.flags)? {
            names.extend(
                words.extract_if(.., |word| is_name(word)).map(|name| (name, Flaw::Capital)),
            );
        } else if let Some(name) =
            words.iter().find(|word| is_name(word)).filter(|_| 2 * count < words.len())
        {
            notes.push(format!(
                "a list in lower case has capitals in {} of its entries, such as {}; {OPTION}skip-names leaves those out",
                count, quote(name)
            ));
        }
        let is_foreign =
            |word: &&String| word.chars().all(char::is_alphabetic) && fold(word).is_err();
        let (lexicon, dropped) = Lexicon::compile(words.iter().map(String::as_str), &rules)
            .map_err(|fault| match (&fault, words.iter().find(is_foreign)) {
                (LexiconError::Shortest(_), _) => Error::usage(fault),
                (LexiconError::Empty | LexiconError::AllTooShort(_), Some(word)) => refused(
                    format!("found {}, but only the Latin alphabet is supported", quote(word)),
                ),
                (LexiconError::Empty, _) => refused(format!("{fault}; expected one word a line")),
                _ => refused(fault.to_string()),
            })?;
        let dropped = dropped
            .into_iter()
            .map(|(entry, flaw)| (entry.to_owned(), flaw))
            .chain(names)
            .collect();
        let notes = notes.iter().map(Message::new).collect();
        let hides_built_in = built_in(&name).is_some();
        let has_accents = words.iter().any(|word| !word.is_ascii());
        Ok(Self { name, source, lexicon, dropped, notes, has_accents, hides_built_in })
    }
}
