//! Inserting many rows, which is most of the time of every job that writes.

use std::ops::Range;

use puzzledb_games::model::{Result, Rows};

use super::store::{Store, to_sql};

/// How many rows one INSERT carries. Fewer statements halve the cost of a large import.
const ROWS_PER_INSERT: usize = 64;

/// The most parameters that SQLite allows in one statement.
const MAX_PARAMETERS: usize = 32766;

impl Store {
    /// Inserts `rows` into these columns, several to a statement.
    pub(crate) fn insert(&self, table: &str, columns: &[&str], rows: &Rows) -> Result<()> {
        let at_once = ROWS_PER_INSERT.min(MAX_PARAMETERS / columns.len().max(1));
        let whole = rows.len() - rows.len() % at_once;
        [(0..whole, at_once), (whole..rows.len(), 1)]
            .into_iter()
            .filter(|(range, _)| !range.is_empty())
            .try_for_each(|part| self.insert_by(table, columns, rows, part))
            .map_err(|error| self.failure(error))
    }

    /// Inserts a range of the rows, `count` to a statement.
    fn insert_by(
        &self,
        table: &str,
        columns: &[&str],
        rows: &Rows,
        (range, count): (Range<usize>, usize),
    ) -> rusqlite::Result<()> {
        let row = format!("({})", vec!["?"; columns.len()].join(","));
        let (names, values) = (columns.join(","), vec![row; count].join(","));
        // Any failure undoes the whole transaction, so SQLite need not journal each statement.
        let sql = format!("INSERT OR FAIL INTO {table} ({names}) VALUES {values}");
        let mut statement = self.connection.prepare_cached(&sql)?;
        for first in range.clone().step_by(count) {
            for at in first..first + count {
                for column in 0..columns.len() {
                    // A value stays bound, and most columns repeat from row to row.
                    if first == range.start || !rows.is_plainly_same([at - count, at], column) {
                        let number = (at - first) * columns.len() + column + 1;
                        statement.raw_bind_parameter(number, to_sql(rows.row(at).at(column)))?;
                    }
                }
            }
            statement.raw_execute()?;
        }
        Ok(())
    }
}
