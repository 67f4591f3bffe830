//! Slips in a condition that SQL would pass over, choosing every row or none.

use puzzledb_games::model::{Result, bail, fault, quote};

use super::tokens::tokens;
use crate::store::connection::store::Store;

/// Fails if a condition on a kind's puzzles has one.
pub(super) fn refuse_slips(db: &Store, kind: &str, sql: &str) -> Result<()> {
    let words: Vec<_> = tokens(sql).map(|(_, token)| token).collect();
    let is = |word: &str, any: &[&str]| any.iter().any(|it| it.eq_ignore_ascii_case(word));
    for at in 0..words.len() {
        match words[at..] {
            [extra, "-", ">", ">", key, ..]
            | [extra, "-", ">", key, ..]
            | [extra, ",", key, ..]
                if is(extra, &["extra"]) && key.starts_with('\'') =>
            {
                refuse_misspelt_key(db, kind, key.trim_matches('\'').trim_start_matches("$."))?;
            }
            // A column that the table lacks is taken from the puzzle, which is then always among the rows.
            ["(", select, column, from, table, next, ..]
                if is(select, &["SELECT"])
                    && is(from, &["FROM"])
                    && is(next, &[")", "WHERE", "ORDER", "LIMIT"]) =>
            {
                let compiles = |column| {
                    db.connection.prepare(&format!("SELECT {column} FROM {table}")).is_ok()
                };
                if compiles("1") && !compiles(column) {
                    bail!("{} has no column {}", quote(table), quote(column));
                }
            }
            _ => {}
        }
    }
    Ok(())
}

/// A key that no set has may be a tag that is yet to be given, unless it is nearly one that they have.
fn refuse_misspelt_key(db: &Store, kind: &str, key: &str) -> Result<()> {
    let sets = db.sets()?.into_iter().filter(|set| set.kind == kind);
    let known: Vec<_> = sets.flat_map(|set| set.extra_columns).collect();
    let is_near = |other: &&String| {
        strsim::damerau_levenshtein(&other.to_lowercase(), &key.to_lowercase())
            <= usize::from(key.len() > 3)
    };
    match known.iter().find(is_near).filter(|_| known.iter().all(|other| other != key)) {
        Some(near) => {
            Err(fault!("no set has the column {}; did you mean {}?", quote(key), quote(near)))
        }
        None => Ok(()),
    }
}
