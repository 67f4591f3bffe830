//! Reading tables from a SQLite file that need not be ours.

use std::path::Path;

use rusqlite::{Connection, ErrorCode, OpenFlags};

use super::db::copy_row;
use crate::model::{Column, Result, Rows};

/// A table's name, its columns and its rows.
pub(crate) type ForeignTable<'a> = (&'a str, Vec<Column>, Rows);

/// Those of the `wanted` tables that a file has. There are none if it is not a SQLite database.
pub(crate) fn foreign_tables<'a>(path: &Path, wanted: &[&'a str]) -> Result<Vec<ForeignTable<'a>>> {
    let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    let mut tables = Vec::new();
    match connection.execute_batch("BEGIN; SELECT count(*) FROM sqlite_schema") {
        Err(error) if error.sqlite_error_code() == Some(ErrorCode::NotADatabase) => {
            return Ok(tables);
        }
        begun => begun?,
    }
    for &name in wanted {
        if !connection.table_exists(None, name)? {
            continue;
        }
        let mut statement = connection.prepare(&format!("SELECT * FROM {name}"))?;
        let columns = Column::all(statement.column_names());
        let (mut found, mut rows) = (statement.raw_query(), Rows::new(columns.len()));
        while let Some(row) = found.next()? {
            copy_row(row, columns.len(), &mut rows)?;
        }
        tables.push((name, columns, rows));
    }
    Ok(tables)
}
