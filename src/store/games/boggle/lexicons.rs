//! Listing, saving and removing lexicons.

use puzzledb_engine::boggle::{Letters, Lexicon, WordRules, fold};
use puzzledb_games::boggle::{BUILT_IN, Boggle, Lexicons, WordList, lexicons_of, rules_of};
use puzzledb_games::game::Game;
use puzzledb_games::model::{Error, Result, Rows, ValueRef};

use crate::store::connection::store::Store;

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

/// Those that a job can use, with a database or without.
pub(crate) fn at_hand(db: Option<&Store>) -> Result<Lexicons> {
    db.map_or_else(|| Ok(Lexicons::default()), |db| lexicons_of(db))
}

/// The database's lexicons, and then the built-in ones that those do not hide.
pub(crate) fn list(db: Option<&Store>) -> Result<Vec<LexiconInfo>> {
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
pub(super) fn spell_argument(db: &Store, word: &str, lexicon: Option<&str>) -> Result<String> {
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
    db: &Store,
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
pub(crate) fn remove(db: &Store, name: &str) -> Result<usize> {
    db.refuse_shard("remove lexicons from")?;
    db.transaction(|| {
        match db.execute("DELETE FROM boggle_lexicon WHERE name = ?", &[name.into()])? {
            0 => Err(Error::input(format!("the database holds no lexicon `{name}`"))),
            _ => drop_results(db, name),
        }
    })
}

/// Drops the results that a lexicon gave, the pieces of its proofs, and the marks.
fn drop_results(db: &Store, name: &str) -> Result<usize> {
    db.note_edit()?;
    db.unmark_attempts(Boggle::NAME, "lexicon", name)?;
    // A piece names no lexicon, and nor does a proof that was cut short.
    let uses_it = "?1 = coalesce(
        (SELECT json_extract(options, '$.lexicon') FROM method WHERE id = method_id),
        (SELECT lexicon FROM boggle_puzzle AS p WHERE p.id = t.id))";
    for sql in [
        "DELETE FROM piece AS t WHERE kind = 'boggle'",
        "UPDATE boggle_outcome AS t SET lexicon = ?1 WHERE lexicon IS NULL",
    ] {
        db.execute(&format!("{sql} AND {uses_it}"), &[name.into()])?;
    }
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
        db.choose_best_again(&Boggle, row.at(0).integer()?)?;
    }
    Ok(dropped)
}

pub(super) fn write_lexicon(db: &Store, name: &str, lexicon: &Lexicon, source: &str) -> Result<()> {
    let sql =
        "REPLACE INTO boggle_lexicon (name, word_count, qu, shortest, letters, source, compiled)
               VALUES (?, ?, ?, ?, nullif(?, ''), ?, ?)";
    let WordRules { qu, shortest, ref letters } = *lexicon.rules();
    let (count, letters, bytes) = (lexicon.word_count(), letters.to_string(), lexicon.to_bytes());
    let rules = [qu.into(), shortest.into(), (&letters).into()];
    db.execute(
        sql,
        &[&[name.into(), count.into()], &rules[..], &[source.into(), ValueRef::Blob(&bytes)]]
            .concat(),
    )
    .map(drop)
}
