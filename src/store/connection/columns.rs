//! The names and declared types of columns.

use puzzledb_games::model::{Column, ColumnType, Result, values};
use rusqlite::Statement;

use super::store::{Store, explained};

pub(crate) fn columns_of(statement: &Statement) -> Vec<Column> {
    let described = |column: rusqlite::Column| {
        Column::new(column.name(), ColumnType::of_sql(column.decl_type().unwrap_or_default()))
    };
    statement.columns().map(described).collect()
}

impl Store {
    /// The columns that a query gives.
    pub(crate) fn columns(&self, query: &str) -> Result<Vec<Column>> {
        Ok(columns_of(&self.connection.prepare(query).map_err(explained)?))
    }

    /// What a table or view declares a column to hold; any type if it has no such column.
    pub(crate) fn column_type(&self, table: &str, column: &str) -> Result<ColumnType> {
        let sql = "SELECT type FROM pragma_table_info(?) WHERE name = ?";
        Ok(ColumnType::of_sql(&self.texts(sql, &values![table, column])?.concat()))
    }
}
