//! Tables of the user's own, to join with ours.

use super::handle::Database;
use crate::formats::read::{Refusal, Source};
use crate::model::{Error, Result, one_of};
use crate::ops::table::{ImportedTable, TableOptions, import_table};
use crate::store::{UserTable, own_table};

impl Database {
    /// Loads any file of rows as a table: all of it, or nothing. A column is `INTEGER` or `REAL` if all
    /// its values are, and otherwise `TEXT`. If bad rows are skipped, `refused` is given each.
    pub fn import_table(
        &self,
        name: &str,
        source: &Source,
        options: &TableOptions,
        mut refused: impl FnMut(Refusal) -> Result<()>,
    ) -> Result<ImportedTable> {
        import_table(&self.db, name, source, options, &mut refused)
    }

    /// The user's tables, however they were made, by name.
    pub fn tables(&self) -> Result<Vec<UserTable>> {
        self.db.long_snapshot(|db| {
            db.user_table_names()?
                .iter()
                .filter_map(|name| db.user_table(name).transpose())
                .collect()
        })
    }

    /// Deletes one of them, and returns what it was.
    pub fn remove_table(&self, name: &str) -> Result<UserTable> {
        let db = &self.db;
        db.transaction(|| match db.user_table(name)? {
            Some(table) => db.drop_table(&own_table(name)).map(|()| table),
            None => Err(Error::input(format!(
                "you have no table `{name}`; you have {}",
                one_of(db.user_table_names()?)
            ))),
        })
    }
}
