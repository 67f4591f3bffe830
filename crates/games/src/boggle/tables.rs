//! Boards, their words and lexicons out of a database.

use puzzledb_engine::boggle::WordRules;

use super::game::Boggle;
use super::lexicon::lexicons::{Lexicons, built_in};
use super::puzzle::Puzzle;
use crate::any::{AnyOutcome, AnyPuzzle, AnyShared};
use crate::game::Storable;
use crate::model::{Error, Outcome, Result, Row, Rows, ValueRef};
use crate::tables::{Tabled, Tables};

impl Tabled for Boggle {
    fn list_table(&self) -> Option<&'static str> {
        Some("boggle_found")
    }

    fn load(&self, db: &dyn Tables, _id: i64, columns: Row) -> Result<AnyPuzzle> {
        let puzzle = Self::puzzle(columns)?;
        let qu = columns.at(0).text()?.contains('q') && rules(db, &puzzle.lexicon)?.qu;
        Ok(AnyPuzzle::of(Puzzle { qu, ..puzzle }))
    }

    fn load_answer(
        &self,
        db: &dyn Tables,
        head: Outcome<()>,
        columns: Row,
        list: &Rows,
    ) -> Result<AnyOutcome> {
        let mut answer = Self::answer(columns, list)?;
        if let Some(name) = &answer.lexicon {
            answer.rules = rules(db, name)?;
        }
        Ok(AnyOutcome::of(head.with(answer)))
    }

    fn shared(&self, db: &dyn Tables) -> Result<AnyShared> {
        lexicons_of(db).map(AnyShared::of)
    }
}

/// A database's own lexicons, and the built-in ones.
pub fn lexicons_of(db: &dyn Tables) -> Result<Lexicons> {
    if !db.has_table("boggle_lexicon")? {
        return Ok(Lexicons::default());
    }
    let list = |[name, compiled]: [ValueRef; 2]| match compiled {
        ValueRef::Blob(bytes) => Ok((name.to_string(), bytes.to_vec())),
        _ => Ok((name.to_string(), Vec::new())),
    };
    let lists = db.each("SELECT name, compiled FROM boggle_lexicon", &[], list)?;
    Ok(Lexicons::new(lists.into_iter().collect(), Some(db.monitor().clone())))
}

/// The rules of a lexicon, if the database holds it.
pub fn stored_rules(db: &dyn Tables, name: &str) -> Result<Option<WordRules>> {
    let sql = "SELECT qu, shortest, letters FROM boggle_lexicon WHERE name = ?";
    db.select(sql, &[name.into()])?.iter().next().map(|row| rules_of(row.array())).transpose()
}

/// The rules in a row of `boggle_lexicon`.
pub fn rules_of([qu, shortest, letters]: [ValueRef; 3]) -> Result<WordRules> {
    let letters = letters.optional(ValueRef::text)?.unwrap_or("").parse().map_err(Error::input)?;
    Ok(WordRules { qu: qu.integer::<i64>()? != 0, shortest: shortest.integer()?, letters })
}

/// The rules of any lexicon; the usual ones if there is none of this name.
fn rules(db: &dyn Tables, name: &str) -> Result<WordRules> {
    let built_in = || built_in(name).map(|list| (list.load)().rules().clone());
    Ok(stored_rules(db, name)?.or_else(built_in).unwrap_or_default())
}
