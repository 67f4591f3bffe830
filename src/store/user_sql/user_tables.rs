//! Tables of a user's own, beside ours.

use puzzledb_games::model::{Error, Result, Rows};

use super::tokens::quoted;
use crate::store::connection::store::{Store, copy_row, explained};
use crate::store::migrate::upgrade::is_ours;

/// A table of the user's own.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct UserTable {
    /// Its name.
    pub name: String,
    /// The name and the declared type of each column.
    pub columns: Vec<(String, String)>,
    /// How many rows it has.
    pub rows: u64,
}

impl Store {
    /// Their names, in order.
    pub(crate) fn user_table_names(&self) -> Result<Vec<String>> {
        let names =
            self.select("SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY name", &[])?;
        Ok(names.iter().map(|row| row.at(0).to_string()).filter(|name| !is_ours(name)).collect())
    }

    /// The user's table of this name, in any case. It fails if the name is one that no such table can have.
    pub(crate) fn user_table(&self, name: &str) -> Result<Option<UserTable>> {
        if name.trim().is_empty() {
            return Err(Error::input("a table needs a name"));
        }
        if is_ours(name) {
            return Err(Error::input(format!(
                "`{name}` is a name of puzzledb's own, not a table of yours"
            )));
        }
        let sql = "SELECT name, type FROM sqlite_schema WHERE name = ? COLLATE NOCASE AND type <> 'trigger'";
        let found = self.select(sql, &[name.into()])?;
        let Some([name, sort]) =
            found.iter().next().map(|row| row.array().map(|it| it.to_string()))
        else {
            return Ok(None);
        };
        if sort != "table" {
            return Err(Error::input(format!("`{name}` is your own {sort}, not a table")));
        }
        let columns =
            self.select("SELECT name, type FROM pragma_table_info(?)", &[(&name).into()])?;
        let columns =
            columns.iter().map(|row| (row.at(0).to_string(), row.at(1).to_string())).collect();
        let rows = self
            .integer(&format!("SELECT count(*) FROM main.{}", quoted(&name)), &[])?
            .unwrap_or(0) as u64;
        Ok(Some(UserTable { name, columns, rows }))
    }

    /// `table` is SQL for its name, as [`own_table`] or [`DRAFT`] is.
    pub(crate) fn create_table(&self, table: &str, columns: &[(String, String)]) -> Result<()> {
        let columns: Vec<_> =
            columns.iter().map(|(name, sort)| format!("{} {sort}", quoted(name))).collect();
        self.batch(&format!("CREATE TABLE {table} ({})", columns.join(", ")))
    }

    pub(crate) fn add_column(&self, table: &str, name: &str) -> Result<()> {
        self.batch(&format!("ALTER TABLE {table} ADD COLUMN {}", quoted(name)))
    }

    /// The name and the SQL of each index and trigger that the user has put on a table.
    pub(crate) fn attached_to(&self, table: &str) -> Result<Vec<[String; 2]>> {
        let sql = "SELECT name, sql FROM sqlite_schema
            WHERE tbl_name = ? COLLATE NOCASE AND type <> 'table' AND sql IS NOT NULL ORDER BY rowid";
        Ok(self
            .select(sql, &[table.into()])?
            .iter()
            .map(|row| row.array().map(|it| it.to_string()))
            .collect())
    }

    pub(crate) fn drop_table(&self, table: &str) -> Result<()> {
        self.batch(&format!("DROP TABLE {table}"))
    }

    /// Appends rows that have a value for each of these columns.
    pub(crate) fn append<'a>(
        &self,
        table: &str,
        columns: impl Iterator<Item = &'a str>,
        rows: &Rows,
    ) -> Result<()> {
        let columns: Vec<_> = columns.map(quoted).collect();
        self.insert(table, &columns.iter().map(String::as_str).collect::<Vec<_>>(), rows)
    }

    /// Gives `visit` a whole table, some rows at a time.
    pub(crate) fn read_table(
        &self,
        table: &str,
        mut visit: impl FnMut(&Rows) -> Result<()>,
    ) -> Result<()> {
        let mut statement =
            self.connection.prepare(&format!("SELECT * FROM {table}")).map_err(explained)?;
        let width = statement.column_count();
        let (mut found, mut rows) = (statement.raw_query(), Rows::new(width));
        while let Some(row) = found.next().map_err(explained)? {
            copy_row(row, width, &mut rows).map_err(explained)?;
            if rows.is_full() {
                self.monitor.check()?;
                visit(&rows.take())?;
            }
        }
        visit(&rows)
    }
}

/// A table that only this connection sees.
pub(crate) const DRAFT: &str = "temp.puzzledb_incoming";

pub(crate) fn own_table(name: &str) -> String {
    format!("main.{}", quoted(name))
}
