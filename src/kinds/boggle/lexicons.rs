//! Reading, listing, saving and removing lexicons.

use super::entries::Entries;
use super::game::Boggle;
use super::shelf::{BUILT_IN, Shelf, built_in};
use super::tables::{rules_of, write_lexicon};
use super::words::{is_built_in_name, lexicon_name, word_list};
use crate::engine::boggle::{Flaw, Letters, Lexicon, LexiconError, WordRules, fold};
use crate::formats::read::{Input, ReadOptions, Source};
use crate::model::{Error, Game, OPTION, Result, Rows, ValueRef};
use crate::store::{Db, Tables};

/// A lexicon that can be used.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct LexiconInfo {
    /// Its name.
    pub name: String,
    /// How many words it has.
    pub word_count: u64,
    /// Whether a Q tile reads QU.
    pub qu: bool,
    /// The file that it came from, or that it is built in.
    pub source: String,
    /// The fewest letters in a word.
    pub shortest: usize,
    /// The letters that do not simply lose their accents, as in `ä=ae,ñ`.
    pub letters: Option<String>,
}

impl LexiconInfo {
    fn new(name: &str, word_count: u64, source: &str, rules: &WordRules) -> Self {
        Self {
            name: name.to_owned(),
            word_count,
            qu: rules.qu,
            source: source.to_owned(),
            shortest: rules.shortest,
            letters: (!rules.letters.is_empty()).then(|| rules.letters.to_string()),
        }
    }
}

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
    /// flags; or JSON. With `qu` a Q tile reads QU, as it always does in `en` and never in `fr`.
    pub fn read(name: &str, source: &Source, options: &ReadOptions, qu: bool) -> Result<Self> {
        Self::read_with(name, source, options, &WordRules::usual(qu))
    }

    /// The same, under any rules. A list called `en` or `fr` can have no letters of its own.
    pub fn read_with(
        name: &str,
        source: &Source,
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
        let mut input = Input::open(source, options)?;
        let (text, source) = (word_list(&mut input)?, input.origin().file);
        let Entries { words, note } =
            Entries::of(&text).map_err(|fault| Error::input(fault).in_file(&source))?;
        let (lexicon, dropped) = Lexicon::compile_with(words.iter().map(String::as_str), &rules)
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

/// The lexicon of this name in `db`, else the built-in one.
pub(crate) fn load(db: Option<&Db>, name: &str) -> Result<Lexicon> {
    db.map_or_else(|| Ok(Shelf::default()), Boggle::shared)?.take(name)
}

/// The database's lexicons, and then the built-in ones that those do not hide.
pub(crate) fn list(db: Option<&Db>) -> Result<Vec<LexiconInfo>> {
    let sql =
        "SELECT name, word_count, source, qu, shortest, letters FROM boggle_lexicon ORDER BY name";
    let mut all = Vec::new();
    for row in db.map_or_else(|| Ok(Rows::default()), |db| db.select(sql, &[]))?.iter() {
        let [name, word_count, source, rules @ ..] = row.array::<6>();
        let (name, source) = (name.to_string(), source.to_string());
        all.push(LexiconInfo::new(&name, word_count.integer()?, &source, &rules_of(rules)?));
    }
    for list in BUILT_IN {
        if all.iter().all(|stored| stored.name != list.name) {
            let lexicon = (list.load)();
            let word_count = lexicon.word_count() as u64;
            all.push(LexiconInfo::new(list.name, word_count, list.source, lexicon.rules()));
        }
    }
    Ok(all)
}

/// A query's word, as the lexicon that the query names spells it. What cannot be folded is no word,
/// and finds nothing.
pub(super) fn spell_argument(db: &Db, word: &str, lexicon: Option<&str>) -> Result<String> {
    let usual = fold(word).unwrap_or_else(|_| word.to_owned());
    for LexiconInfo { name, letters, .. } in list(Some(db))? {
        let Some(letters) = letters.and_then(|text| text.parse::<Letters>().ok()) else { continue };
        match (letters.fold(word), lexicon) {
            (Ok(own), Some(named)) if named == name => return Ok(own),
            (Ok(own), None) if own != usual => {
                return Err(Error::input(format!(
                    "the lexicon `{name}` spells it `{own}`, and others `{usual}`; say which with `lexicon=`"
                )));
            }
            _ => {}
        }
    }
    Ok(usual)
}

/// Stores a lexicon, and gives how many results that drops; `None` if it was there already.
pub(crate) fn save(
    db: &Db,
    WordList { name, source, lexicon, .. }: &WordList,
) -> Result<Option<usize>> {
    db.refuse_shard("import lexicons into")?;
    db.transaction(|| {
        let sql = "SELECT 1 FROM boggle_lexicon WHERE name = ? AND compiled = ?";
        if db.integer(sql, &[name.into(), ValueRef::Blob(&lexicon.to_bytes())])?.is_some() {
            return Ok(None);
        }
        write_lexicon(db, name, lexicon, source)?;
        drop_results(db, name).map(Some)
    })
}

/// Deletes a lexicon, and gives how many results that drops.
pub(crate) fn remove(db: &Db, name: &str) -> Result<usize> {
    db.refuse_shard("remove lexicons from")?;
    db.transaction(|| {
        match db.execute("DELETE FROM boggle_lexicon WHERE name = ?", &[name.into()])? {
            0 => Err(Error::input(format!("the database holds no lexicon `{name}`"))),
            _ => drop_results(db, name),
        }
    })
}

/// Drops the results that a lexicon gave, and the marks.
fn drop_results(db: &Db, name: &str) -> Result<usize> {
    db.note_edit()?;
    db.unmark_attempts(Boggle::NAME, "lexicon", name)?;
    let losers = db.select(
        "SELECT id FROM boggle_outcome AS o WHERE lexicon = ?1 AND is_best
         AND EXISTS (SELECT 1 FROM boggle_outcome WHERE id = o.id AND lexicon IS NOT ?1)",
        &[name.into()],
    )?;
    db.execute(
        "DELETE FROM boggle_found WHERE (id, method_id) IN (SELECT id, method_id FROM boggle_outcome WHERE lexicon = ?)",
        &[name.into()],
    )?;
    let dropped = db.execute("DELETE FROM boggle_outcome WHERE lexicon = ?", &[name.into()])?;
    for row in losers.iter() {
        db.choose_best_again::<Boggle>(row.at(0).integer()?)?;
    }
    Ok(dropped)
}
