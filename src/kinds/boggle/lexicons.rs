//! Reading, listing, saving and removing lexicons.

use super::entries::Entries;
use super::game::Boggle;
use super::shelf::{BUILT_IN, Shelf, built_in};
use super::tables::write_lexicon;
use super::words::{lexicon_name, word_list};
use crate::engine::boggle::{Flaw, Lexicon};
use crate::formats::read::{Input, ReadOptions, Source};
use crate::model::{Error, OPTION, Result, Rows, ValueRef};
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
    /// Whether saving it hides the built-in list of its name.
    pub hides_built_in: bool,
}

impl WordList {
    /// Reads a word a line, in any order and case, and perhaps with a count, a definition or Hunspell's
    /// flags; or JSON. With `qu` a Q tile reads QU, as it always does in `en` and never in `fr`.
    pub fn read(name: &str, source: &Source, options: &ReadOptions, qu: bool) -> Result<Self> {
        let name = lexicon_name(name)?;
        if qu && name == "fr" {
            return Err(Error::usage(format!(
                "Q reads Q in `fr`; give a list with {OPTION}qu another name"
            )));
        }
        let mut input = Input::open(source, options)?;
        let (text, source) = (word_list(&mut input)?, input.origin().file);
        let Entries { words, note } =
            Entries::of(&text).map_err(|fault| Error::input(fault).in_file(&source))?;
        let (lexicon, dropped) =
            Lexicon::compile(words.iter().map(String::as_str), qu || name == "en").map_err(
                |fault| Error::input(format!("{fault}; expected one word a line")).in_file(&source),
            )?;
        let dropped = dropped.into_iter().map(|(entry, flaw)| (entry.to_owned(), flaw)).collect();
        let hides_built_in = built_in(&name).is_some();
        Ok(Self { name, source, lexicon, dropped, note, hides_built_in })
    }
}

/// The lexicon of this name in `db`, else the built-in one.
pub(crate) fn load(db: Option<&Db>, name: &str) -> Result<Lexicon> {
    db.map_or_else(|| Ok(Shelf::default()), Boggle::shared)?.take(name)
}

/// The database's lexicons, and then the built-in ones that those do not hide.
pub(crate) fn list(db: Option<&Db>) -> Result<Vec<LexiconInfo>> {
    let sql = "SELECT name, word_count, qu, source FROM boggle_lexicon ORDER BY name";
    let mut all = Vec::new();
    for row in db.map_or_else(|| Ok(Rows::default()), |db| db.select(sql, &[]))?.iter() {
        let [name, word_count, qu, source] = row.array();
        let (word_count, qu) = (word_count.integer()?, qu.integer::<i64>()? != 0);
        all.push(LexiconInfo {
            name: name.to_string(),
            word_count,
            qu,
            source: source.to_string(),
        });
    }
    for list in BUILT_IN {
        if all.iter().all(|stored| stored.name != list.name) {
            let lexicon = (list.load)();
            let (word_count, qu) = (lexicon.word_count() as u64, lexicon.qu());
            all.push(LexiconInfo {
                name: list.name.to_owned(),
                word_count,
                qu,
                source: list.source.to_owned(),
            });
        }
    }
    Ok(all)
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

fn drop_results(db: &Db, name: &str) -> Result<usize> {
    db.note_edit()?;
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
