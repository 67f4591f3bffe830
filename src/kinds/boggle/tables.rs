//! Boards, their words and lexicons in the database.

use super::game::Boggle;
use super::packed::Packed;
use super::puzzle::{Answer, Puzzle};
use super::shelf::{Shelf, built_in};
use super::solver::BoggleSolver;
use crate::engine::boggle::{Board, Lexicon, WordRules};
use crate::model::{Error, Result, Row, ValueRef};
use crate::store::{Db, Scope, Tables, TypedSet};

impl Tables for Boggle {
    const TYPED_SET: Option<TypedSet> =
        Some(TypedSet { name: "manual-boggle", holds: "Boggle boards" });
    const ANSWER_TABLES: &'static [&'static str] = &["boggle_found"];
    const SHARED_TABLES: &'static [(&'static str, &'static str)] =
        &[("boggle_lexicon", "name, compiled")];

    fn load(db: &Db, _id: i64, row: Row) -> Result<Puzzle> {
        let [board, lexicon] = row.array().map(ValueRef::text);
        let (board, lexicon) = (board?, lexicon?);
        let qu = board.contains('q') && rules(db, lexicon)?.qu;
        Ok(Puzzle { qu, ..Puzzle::new(Board::as_written(board).map_err(Error::input)?, lexicon) })
    }

    fn load_answer(db: &Db, id: i64, method_id: i64, row: Row) -> Result<Answer> {
        let sql = "SELECT lexicon, width, words FROM boggle_found WHERE id = ? AND method_id = ?";
        let words = db.select(sql, &[id.into(), method_id.into()])?;
        let [lexicon, word_count, score] = row.array();
        let packed = |[own, width, text]: [ValueRef; 3]| match own == lexicon {
            true => width.integer().map(|width| Packed { width, text: text.to_string() }),
            false => {
                Err(Error::input(format!("its words are stored under another lexicon, `{own}`")))
            }
        };
        let lexicon = lexicon.optional(ValueRef::text)?;
        Ok(Answer {
            lexicon: lexicon.map(str::to_owned),
            word_count: word_count.optional(ValueRef::integer)?,
            score: score.optional(ValueRef::integer)?,
            words: words.iter().next().map(|row| packed(row.array())).transpose()?,
            rules: lexicon.map_or(Ok(WordRules::default()), |name| rules(db, name))?,
        })
    }

    fn save_lists(db: &Db, id: i64, method_id: i64, answer: &Answer) -> Result<()> {
        let (Some(lexicon), Some(words)) = (&answer.lexicon, &answer.words) else { return Ok(()) };
        let sql = "INSERT OR FAIL INTO boggle_found (id, method_id, lexicon, width, words) VALUES (?, ?, ?, ?, ?)";
        db.execute(
            sql,
            &[
                id.into(),
                method_id.into(),
                lexicon.into(),
                words.width.into(),
                (&words.text).into(),
            ],
        )
        .map(drop)
    }

    fn shared(db: &Db) -> Result<Shelf> {
        let list = |[name, compiled]: [ValueRef; 2]| match compiled {
            ValueRef::Blob(bytes) => (name.to_string(), bytes.to_vec()),
            _ => (name.to_string(), Vec::new()),
        };
        let rows = db.select("SELECT name, compiled FROM boggle_lexicon", &[])?;
        Ok(Shelf::new(rows.iter().map(|row| list(row.array())).collect(), Some(db.monitor.clone())))
    }

    /// Copies in the built-in lists that the solver will use, so that the results in a file always go
    /// with the words in that file.
    fn before_solving(db: &Db, BoggleSolver { lexicon, shelf, .. }: &BoggleSolver) -> Result<()> {
        let names = match lexicon {
            Some(name) => db.select("SELECT ?", &[name.into()])?,
            None => db.select("SELECT DISTINCT lexicon FROM boggle_puzzle", &[])?,
        };
        let takes_lists = db.writable && db.shard()?.is_none();
        for name in names.iter().map(|row| row.at(0).to_string()).filter(|name| shelf.has(name)) {
            let lexicon = shelf.get(&name)?;
            if let Some(list) = built_in(&name).filter(|_| takes_lists)
                && stored_rules(db, &name)?.is_none()
            {
                write_lexicon(db, &name, lexicon, list.source)?;
            }
        }
        Ok(())
    }
}

/// The rules of a lexicon, if the database holds it.
fn stored_rules(db: &Db, name: &str) -> Result<Option<WordRules>> {
    let sql = "SELECT qu, shortest, letters FROM boggle_lexicon WHERE name = ?";
    db.select(sql, &[name.into()])?.iter().next().map(|row| rules_of(row.array())).transpose()
}

pub(super) fn rules_of([qu, shortest, letters]: [ValueRef; 3]) -> Result<WordRules> {
    let letters = letters.optional(ValueRef::text)?.unwrap_or("").parse().map_err(Error::input)?;
    Ok(WordRules { qu: qu.integer::<i64>()? != 0, shortest: shortest.integer()?, letters })
}

/// The rules of any lexicon; the usual ones if there is none of this name.
fn rules(db: &Db, name: &str) -> Result<WordRules> {
    let built_in = || built_in(name).map(|list| (list.load)().rules().clone());
    Ok(stored_rules(db, name)?.or_else(built_in).unwrap_or_default())
}

pub(super) fn write_lexicon(db: &Db, name: &str, lexicon: &Lexicon, source: &str) -> Result<()> {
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

/// The id of the last copy of a board in a scope.
pub(crate) fn id_of(db: &Db, scope: &Scope, board: &Board, lexicon: &str) -> Result<i64> {
    let board = Puzzle::new(board.clone(), lexicon).board.to_string();
    let copies = scope.and("p.board = ? AND p.lexicon = ?", &[(&board).into(), lexicon.into()]);
    let id = db.integer(&format!("SELECT max(p.id) FROM {}", copies.sql()), &copies.arguments())?;
    id.ok_or_else(|| Error::input(format!("{board} was removed as soon as it was stored")))
}
