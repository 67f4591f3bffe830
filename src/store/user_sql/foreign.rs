//! Reading tables from a SQLite file that need not be ours.

use std::path::Path;

use puzzledb_games::model::{Column, Result, Rows};
use rusqlite::{Connection, ErrorCode, OpenFlags};

use crate::store::connection::store::{copy_row, explained};

/// A table's name, its columns and its rows.
pub(crate) type ForeignTable<'a> = (&'a str, Vec<Column>, Rows);

/// Those of the `wanted` tables that a file has. There are none if it is not a SQLite database.
pub(crate) fn foreign_tables<'a>(path: &Path, wanted: &[&'a str]) -> Result<Vec<ForeignTable<'a>>> {
    let connection =
        Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY).map_err(explained)?;
    let mut tables = Vec::new();
    match connection.execute_batch("BEGIN; SELECT count(*) FROM sqlite_schema") {
        Err(error) if error.sqlite_error_code() == Some(ErrorCode::NotADatabase) => {
            return Ok(tables);
        }
        begun => begun.map_err(explained)?,
    }
    for &name in wanted {
        if !connection.table_exists(None, name).map_err(explained)? {
            continue;
        }
        let mut statement =
            connection.prepare(&format!("SELECT * FROM {name}")).map_err(explained)?;
        let columns = Column::all(statement.column_names());
        let (mut found, mut rows) = (statement.raw_query(), Rows::new(columns.len()));
        while let Some(row) = found.next().map_err(explained)? {
            copy_row(row, columns.len(), &mut rows).map_err(explained)?;
        }
        tables.push((name, columns, rows));
    }
    Ok(tables)
}
