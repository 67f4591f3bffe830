//! Copying puzzles within one database, with all that is known about them.

use super::db::Db;
use super::sets::Set;
use super::tables::Tables;
use super::tokens::quoted;
use crate::model::{Error, Result};

/// The columns of `KIND_puzzle` that a copy has new values in.
const PLACE: [&str; 4] = ["id", "set_id", "position", "made_from_id"];

impl Db {
    /// Appends a copy of each of these puzzles to a set, with its results and its facts. Call it in
    /// [`Self::bulk`].
    pub(crate) fn copy_into<K: Tables>(&self, set: &mut Set, ids: &[i64]) -> Result<()> {
        let (table, outcomes) = (format!("{}_puzzle", K::NAME), format!("{}_outcome", K::NAME));
        let mut kept = self.columns_to_copy(&table)?;
        kept.retain(|column| !PLACE.iter().any(|place| quoted(place) == *column));
        let copy_puzzles = format!(
            "INSERT OR FAIL INTO {table} ({}, {})
             SELECT ?1 + j.key, ?2, ?3 + j.key, old.id, old.{}
             FROM json_each(?4) AS j CROSS JOIN {table} AS old ON old.id = j.value",
            PLACE.join(", "),
            kept.join(", "),
            kept.join(", old.")
        );
        let by_id = K::ANSWER_TABLES.iter().copied().chain([&*outcomes]).map(|table| (table, "id"));
        let tables: Vec<_> = by_id.chain(K::PUZZLE_TABLES.iter().copied()).collect();
        let mut first = self.first_free_id::<K>()?;
        // SQLite sets aside all that it reads from a table before it writes to the same one.
        for ids in ids.chunks(if K::HAS_OWN_TABLES { 16 } else { 2048 }) {
            self.monitor.check()?;
            let (list, last) =
                (serde_json::Value::from(ids).to_string(), first + ids.len() as i64 - 1);
            self.execute(
                &copy_puzzles,
                &[first.into(), set.id.into(), (set.last_position + 1).into(), (&list).into()],
            )?;
            for &(table, column) in &tables {
                self.copy_rows(table, column, first, &list)?;
            }
            set.ids = Some((set.ids.map_or(first, |(first, _)| first), last));
            set.last_position += ids.len() as i64;
            self.monitor.advance(ids.len());
            first = last + 1;
        }
        Ok(())
    }

    /// Gives the puzzles with ids from `first` the rows that their `origins` have in `tables`.
    pub(crate) fn inherit(&self, tables: &[&str], first: i64, origins: &[i64]) -> Result<()> {
        let list = serde_json::Value::from(origins).to_string();
        tables.iter().try_for_each(|table| self.copy_rows(table, "id", first, &list))
    }

    /// `origins` is a JSON list of the ids whose rows go to the ids from `first`.
    fn copy_rows(&self, table: &str, id: &str, first: i64, origins: &str) -> Result<()> {
        if self.integer(&format!("SELECT 1 FROM {table} LIMIT 1"), &[])?.is_none() {
            return Ok(());
        }
        let mut kept = self.columns_to_copy(table)?;
        kept.retain(|column| *column != quoted(id));
        let sql = format!(
            "INSERT OR FAIL INTO {table} ({id}, {}) SELECT ?1 + j.key, old.{}
             FROM json_each(?2) AS j CROSS JOIN {table} AS old ON old.{id} = j.value",
            kept.join(", "),
            kept.join(", old.")
        );
        self.execute(&sql, &[first.into(), origins.into()]).map(drop)
    }

    /// A table's columns, quoted, with any that a user has added.
    fn columns_to_copy(&self, table: &str) -> Result<Vec<String>> {
        let columns = self.select("SELECT name FROM pragma_table_info(?)", &[table.into()])?;
        Ok(columns.iter().map(|row| quoted(&row.at(0).to_string())).collect())
    }

    /// The id from which all are free, even of rows that were typed ahead of their puzzle.
    fn first_free_id<K: Tables>(&self) -> Result<i64> {
        let sql = "SELECT seq FROM sqlite_sequence WHERE name = ? || '_puzzle'";
        let mut highest = self.integer(sql, &[K::NAME.into()])?.unwrap_or(0);
        for (table, id) in K::PUZZLE_TABLES {
            let sql =
                format!("SELECT CAST(max({id}) AS INTEGER) FROM {table} WHERE {id} < {}", i64::MAX);
            highest = highest.max(self.integer(&sql, &[])?.unwrap_or(0));
        }
        if highest > i64::MAX - i64::from(u32::MAX) {
            Err(Error::database("no ids are left"))
        } else {
            Ok(highest + 1)
        }
    }
}
