//! Readying a connection for SQL that calls the solvers.

use puzzledb_games::model::Result;
use puzzledb_games::sql::{functions, tables, working_views};

use super::functions::{register, register_guards};
use super::table_functions::register_table;
use crate::store::connection::store::{Store, explained};

impl Store {
    /// Gives SQL the games' functions, and the views that call them. Connections that are opened from this one
    /// get them too.
    pub(crate) fn offer_functions(&self) -> Result<()> {
        let (connection, watch) = (&self.connection, &self.watch);
        functions().try_for_each(|it| register(connection, it, watch)).map_err(explained)?;
        tables().try_for_each(|it| register_table(connection, it, watch)).map_err(explained)?;
        register_guards(connection, watch.clone()).map_err(explained)?;
        let views = String::from_iter(working_views().map(|(_, sql)| sql + ";"));
        self.batch(&format!(
            "PRAGMA query_only = OFF; {views} PRAGMA query_only = {}",
            !self.writable
        ))
    }
}
