//! Copying puzzles within one database, with all that is known about them.

use super::condition::column_names;
use super::db::Db;
use super::journal::is_in_wal;
use super::sets::Set;
use super::tables::Tables;
use super::tokens::quoted;
use crate::model::{Emit, Error, Result, Rows};

/// The columns of `KIND_puzzle` that a copy has new values in.
const PLACE: [&str; 4] = ["id", "set_id", "position", "made_from_id"];

/// How the rows of one table are copied.
struct TableCopy<'a> {
    table: &'a str,
    columns: Vec<String>,
    /// The column that holds a puzzle's id.
    id: &'a str,
    /// The values of a new row, from the row `old`. Its id is `?1` and the puzzle's `{place}` among those copied.
    values: String,
}

impl TableCopy<'_> {
    /// The query for the new rows of these puzzles, and its parameter `?2`.
    fn select(&self, origins: &[i64]) -> (String, String) {
        let Self { table, id, values, .. } = self;
        // Scanning a run of ids is quicker than searching for each.
        let is_run = origins.array_windows().all(|[id, next]| next.checked_sub(*id) == Some(1));
        let (place, from, ids) = match origins {
            [first, .., last] if is_run => (
                format!("(old.{id} - (?2 ->> 0))"),
                format!(
                    "{table} AS old WHERE old.{id} BETWEEN ?2 ->> 0 AND ?2 ->> 1 ORDER BY old.{id}"
                ),
                &[*first, *last][..],
            ),
            _ => (
                "j.key".to_owned(),
                format!("json_each(?2) AS j CROSS JOIN {table} AS old ON old.{id} = j.value"),
                origins,
            ),
        };
        let (new, old) = values.split_once(", old.").expect("a table has columns to copy");
        let sql = format!("SELECT {}, old.{old} FROM {from}", new.replace("{place}", &place));
        (sql, serde_json::Value::from(ids).to_string())
    }
}

impl Db {
    /// Appends a copy of each of these puzzles to a set, with its results and its facts. Call it in
    /// [`Self::bulk`].
    pub(crate) fn copy_into<K: Tables>(&self, set: &mut Set, ids: &[i64]) -> Result<()> {
        let (table, outcomes) = (format!("{}_puzzle", K::NAME), format!("{}_outcome", K::NAME));
        let mut kept = self.columns_to_copy(&table)?;
        kept.retain(|column| !PLACE.iter().any(|place| quoted(place) == *column));
        let first = self.first_free_id::<K>()?;
        let puzzles = TableCopy {
            id: "id",
            values: format!(
                "?1 + {{place}}, {}, ?1 + {{place}} + {}, old.id, old.{}",
                set.id,
                set.last_position + 1 - first,
                kept.join(", old.")
            ),
            columns: PLACE.map(str::to_owned).into_iter().chain(kept).collect(),
            table: &table,
        };
        let by_id = K::ANSWER_TABLES.iter().copied().chain([&*outcomes]).map(|table| (table, "id"));
        let mut copies = vec![puzzles];
        for (table, id) in by_id.chain(K::PUZZLE_TABLES.iter().copied()) {
            copies.extend(self.copy_of(table, id)?);
        }
        // SQLite sets aside all that it reads from a table before it writes to the same one.
        let size = if K::HAS_OWN_TABLES { 16 } else { 2048 };
        let chunks = (first..).step_by(size).zip(ids.chunks(size));
        if ids.len() > size && is_in_wal(&self.connection)? {
            self.copy_side_by_side(&copies, chunks)?;
        } else {
            for (first, ids) in chunks {
                self.monitor.check()?;
                copies.iter().try_for_each(|copy| self.copy_rows(copy, first, ids))?;
                self.monitor.advance(ids.len());
            }
        }
        if !ids.is_empty() {
            let last = first + ids.len() as i64 - 1;
            set.ids = Some((set.ids.map_or(first, |(first, _)| first), last));
            set.last_position += ids.len() as i64;
        }
        Ok(())
    }

    /// Another connection reads the originals, as they were committed, while this one writes.
    fn copy_side_by_side<'a>(
        &self,
        copies: &[TableCopy],
        chunks: impl Iterator<Item = (i64, &'a [i64])> + Send,
    ) -> Result<()> {
        let read = move |reader: &Self, emit: Emit<_>| {
            for (first, ids) in chunks {
                for copy in copies {
                    let (select, list) = copy.select(ids);
                    let mut send = |rows| emit((copy, rows));
                    let (parameters, mut rest) = ([first.into(), (&list).into()], Rows::default());
                    let is_unwanted =
                        |rows: &mut Rows| rows.is_full() && send(rows.take()).is_err();
                    reader.scan(&select, &parameters, &mut rest, is_unwanted)?;
                    send(rest)?;
                }
                reader.monitor.advance(ids.len());
            }
            Ok(())
        };
        self.reading_beside(read, |(TableCopy { table, columns, .. }, rows)| {
            self.monitor.check()?;
            self.insert(table, &Vec::from_iter(columns.iter().map(String::as_str)), &rows)
        })
    }

    /// Gives the puzzles with ids from `first` the rows that their `origins` have in `tables`.
    pub(crate) fn inherit(&self, tables: &[&str], first: i64, origins: &[i64]) -> Result<()> {
        for table in tables {
            self.copy_of(table, "id")?
                .map_or(Ok(()), |copy| self.copy_rows(&copy, first, origins))?;
        }
        Ok(())
    }

    /// How to copy the rows of a table whose column `id` holds a puzzle's; `None` if it is empty.
    fn copy_of<'a>(&self, table: &'a str, id: &'a str) -> Result<Option<TableCopy<'a>>> {
        if self.integer(&format!("SELECT 1 FROM {table} LIMIT 1"), &[])?.is_none() {
            return Ok(None);
        }
        let mut columns = self.columns_to_copy(table)?;
        columns.retain(|column| *column != quoted(id));
        let values = format!("?1 + {{place}}, old.{}", columns.join(", old."));
        columns.insert(0, id.to_owned());
        Ok(Some(TableCopy { table, columns, id, values }))
    }

    fn copy_rows(&self, copy: &TableCopy, first: i64, origins: &[i64]) -> Result<()> {
        let (TableCopy { table, columns, .. }, (select, list)) = (copy, copy.select(origins));
        let sql = format!("INSERT OR FAIL INTO {table} ({}) {select}", columns.join(", "));
        self.execute(&sql, &[first.into(), (&list).into()]).map(drop)
    }

    /// A table's columns, quoted, with any that a user has added.
    fn columns_to_copy(&self, table: &str) -> Result<Vec<String>> {
        Ok(column_names(self, table)?.iter().map(|name| quoted(name)).collect())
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
