//! The table `boggle_lexicon`. A built-in list is copied into it when it is first used to solve, so
//! the results in a file always go with the words in that file.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::engine::boggle::Lexicon;
use crate::error::{Error, Result, one_of};
use crate::rows::{Rows, Value};
use crate::store::Db;

/// Name, source, and the list itself.
type BuiltIn = (&'static str, &'static str, fn() -> Lexicon);

const BUILT_IN: &[BuiltIn] = &[
    #[cfg(feature = "lexicon-en")]
    ("en", "built in: Wordnik", Lexicon::english),
    #[cfg(feature = "lexicon-fr")]
    ("fr", "built in: random_word", Lexicon::french),
];

fn built_in(name: &str) -> Option<&'static BuiltIn> {
    BUILT_IN.iter().find(|(known, ..)| *known == name)
}

/// The lexicon of this name in `db`, else the built-in one.
pub(super) fn find(db: Option<&Db>, name: &str) -> Result<Option<Lexicon>> {
    if let Some(db) = db {
        let mut statement =
            db.connection.prepare_cached("SELECT compiled FROM boggle_lexicon WHERE name = ?")?;
        if let Some(bytes) = statement.query_map([name], |row| row.get(0))?.next().transpose()? {
            let damaged = |fault| {
                Error::database(format!("lexicon `{name}`: {fault}; import it again or remove it"))
            };
            return Lexicon::from_bytes(bytes).map(Some).map_err(damaged);
        }
    }
    Ok(built_in(name).map(|(_, _, lexicon)| lexicon()))
}

/// The same, when it must exist.
pub(crate) fn load(db: Option<&Db>, name: &str) -> Result<Lexicon> {
    find(db, name)?.map_or_else(|| Err(missing(db, name)?), Ok)
}

fn missing(db: Option<&Db>, name: &str) -> Result<Error> {
    let known = one_of(list(db)?.iter().map(|row| row.at(0).to_string()));
    let advice = match db {
        Some(_) => format!("`boggle lexicon import {name} FILE` adds it"),
        None => "an imported one needs its database".to_owned(),
    };
    Ok(Error::input(format!("there is no lexicon `{name}`, only {known}; {advice}")))
}

pub(crate) const LIST_COLUMNS: [&str; 4] = ["name", "word_count", "qu", "source"];

/// The [`LIST_COLUMNS`] of every lexicon that can be used.
pub(crate) fn list(db: Option<&Db>) -> Result<Rows> {
    let sql = format!("SELECT {} FROM boggle_lexicon ORDER BY name", LIST_COLUMNS.join(", "));
    let mut rows = db.map_or(Ok(Rows::new(LIST_COLUMNS.len())), |db| db.select(&sql, &[]))?;
    for &(name, source, lexicon) in BUILT_IN {
        if rows.iter().all(|row| row.at(0) != Value::Text(name)) {
            let lexicon = lexicon();
            rows.push(name).push(lexicon.word_count()).push(lexicon.qu()).push(source);
        }
    }
    Ok(rows)
}

/// Whether Q reads QU in a lexicon, without loading it.
pub(super) fn qu(db: &Db, name: &str) -> Result<bool> {
    Ok(match db.integer("SELECT qu FROM boggle_lexicon WHERE name = ?", &[name.into()])? {
        Some(qu) => qu != 0,
        None => built_in(name).is_some_and(|(_, _, lexicon)| lexicon().qu()),
    })
}

fn is_stored(db: &Db, name: &str) -> Result<bool> {
    Ok(db.integer("SELECT 1 FROM boggle_lexicon WHERE name = ?", &[name.into()])?.is_some())
}

fn write(db: &Db, verb: &str, name: &str, lexicon: &Lexicon, source: &str) -> Result<()> {
    let sql = format!(
        "{verb} INTO boggle_lexicon (name, word_count, qu, source, compiled) VALUES (?, ?, ?, ?, ?)"
    );
    let bytes = lexicon.to_bytes();
    let values = [
        name.into(),
        lexicon.word_count().into(),
        lexicon.qu().into(),
        source.into(),
        Value::Blob(&bytes),
    ];
    db.execute(&sql, &values).map(drop)
}

/// Copies a built-in list into a database that is open for writing and has none of that name.
pub(super) fn keep_built_in(db: &Db, name: &str) -> Result<()> {
    match built_in(name) {
        Some((_, source, lexicon))
            if db.writable && !is_stored(db, name)? && db.shard()?.is_none() =>
        {
            write(db, "INSERT OR IGNORE", name, &lexicon(), source)
        }
        _ => Ok(()),
    }
}

/// Stores a lexicon, and gives how many results that drops; `None` if it was there already.
pub(crate) fn save(db: &Db, name: &str, lexicon: &Lexicon, source: &str) -> Result<Option<usize>> {
    db.refuse_shard("import lexicons into")?;
    db.transaction(|| {
        let sql = "SELECT 1 FROM boggle_lexicon WHERE name = ? AND compiled = ?";
        if db.integer(sql, &[name.into(), Value::Blob(&lexicon.to_bytes())])?.is_some() {
            return Ok(None);
        }
        write(db, "REPLACE", name, lexicon, source)?;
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
    db.execute(
        "DELETE FROM boggle_found WHERE (id, method_id) IN (SELECT id, method_id FROM boggle_outcome WHERE lexicon = ?)",
        &[name.into()],
    )?;
    let dropped = db.execute("DELETE FROM boggle_outcome WHERE lexicon = ?", &[name.into()])?;
    // A board that lost its best result takes the next, in the order of `Boggle::cost`.
    db.execute(
        "UPDATE boggle_outcome SET is_best = 1 WHERE (id, method_id) IN (
            SELECT id, method_id FROM (
                SELECT o.id, o.method_id, max(o.is_best) OVER (PARTITION BY o.id) AS has_best,
                       row_number() OVER (PARTITION BY o.id ORDER BY o.status <> 'solved', o.status,
                           o.lexicon <> p.lexicon, m.name = 'score', m.name <> 'exact', o.method_id) AS place
                FROM boggle_outcome AS o
                JOIN boggle_puzzle AS p ON p.id = o.id
                JOIN method AS m ON m.id = o.method_id)
            WHERE place = 1 AND NOT has_best)",
        &[],
    )?;
    Ok(dropped)
}

/// Lexicons that have been loaded, by name.
#[derive(Default)]
pub(crate) struct Shelf(BTreeMap<String, Arc<Lexicon>>);

impl Shelf {
    /// Those of the lexicons that boards name which exist. With no database, the built-in ones.
    pub(super) fn for_boards(db: Option<&Db>) -> Result<Self> {
        let names = match db {
            Some(db) => {
                let rows = db.select("SELECT DISTINCT lexicon FROM boggle_puzzle", &[])?;
                rows.iter().map(|row| row.at(0).to_string()).collect()
            }
            None => BUILT_IN.iter().map(|&(name, ..)| name.to_owned()).collect::<Vec<_>>(),
        };
        let mut shelf = Self::default();
        for name in names {
            shelf.0.extend(find(db, &name)?.map(|lexicon| (name, Arc::new(lexicon))));
        }
        Ok(shelf)
    }

    pub(super) fn take_down(&mut self, db: Option<&Db>, name: &str) -> Result<Arc<Lexicon>> {
        if !self.0.contains_key(name) {
            self.0.insert(name.to_owned(), Arc::new(load(db, name)?));
        }
        Ok(self.0[name].clone())
    }

    pub(super) fn get(&self, name: &str) -> Option<&Lexicon> {
        self.0.get(name).map(|lexicon| &**lexicon)
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }
}
