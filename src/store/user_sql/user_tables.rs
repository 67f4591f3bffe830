//! Tables of a user's own, beside ours.

use puzzledb_games::model::{Result, Rows, ValueRef, bail, values};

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
        let sql = "SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY name";
        Ok(self.texts(sql, &[])?.into_iter().filter(|name| !is_ours(name)).collect())
    }

    /// The user's table of this name, in any case. It fails if the name is one that no such table can have.
    pub(crate) fn user_table(&self, name: &str) -> Result<Option<UserTable>> {
        if name.trim().is_empty() {
            bail!("a table needs a name");
        }
        if is_ours(name) {
            bail!("`{name}` is a name of puzzledb's own, not a table of yours");
        }
        let sql = "SELECT name, type FROM sqlite_schema WHERE name = ? COLLATE NOCASE AND type <> 'trigger'";
        let Some((name, sort)) = self.each(sql, &[name.into()], pair)?.pop() else {
            return Ok(None);
        };
        if sort != "table" {
            bail!("`{name}` is your own {sort}, not a table");
        }
        let columns =
            self.each("SELECT name, type FROM pragma_table_info(?)", &values![&name], pair)?;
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
        self.each(sql, &[table.into()], |row| Ok(row.map(|it| it.to_string())))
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

fn pair([name, sort]: [ValueRef; 2]) -> Result<(String, String)> {
    Ok((name.to_string(), sort.to_string()))
}

/// A table that only this connection sees.
pub(crate) const DRAFT: &str = "temp.puzzledb_incoming";

pub(crate) fn own_table(name: &str) -> String {
    format!("main.{}", quoted(name))
}
