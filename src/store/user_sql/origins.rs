//! Which column of a query's rows holds the ids of puzzles.

use std::collections::BTreeSet;
use std::sync::mpsc;

use puzzledb_games::model::Result;
use rusqlite::Batch;
use rusqlite::fallible_iterator::FallibleIterator;
use rusqlite::hooks::{AuthAction, AuthContext, Authorization};

use crate::store::connection::store::{Store, explained};
use crate::store::games::all::GAMES;

/// A column that SQLite traces back to the ids of puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct IdColumn {
    /// Its place among the columns.
    pub at: usize,
    /// The kind of those puzzles, if they cannot be of several.
    pub kind: Option<&'static str>,
}

/// The game that has this table, and the column that holds its ids there.
fn owner(table: &str) -> Option<(&'static str, &'static str)> {
    GAMES.iter().find_map(|game| {
        let kind = game.name();
        let is_main = matches!(table.strip_prefix(kind), Some("_puzzle" | "_outcome"));
        let other = game.other_tables().into_iter().find(|&(other, _)| other == table);
        Some((kind, if is_main { "id" } else { other?.1 }))
    })
}

impl Store {
    /// The first such column of each statement that gives rows, as far as the first that does not compile.
    /// Nothing is run, and the connection is used up.
    pub(crate) fn id_columns(mut self, sql: &str) -> Result<Vec<Option<IdColumn>>> {
        let (tell, told) = mpsc::channel();
        let authorizer = move |context: AuthContext| match context.action {
            AuthAction::Read { table_name, .. } => {
                tell.send(owner(table_name)).ok();
                Authorization::Allow
            }
            AuthAction::Pragma { .. } => Authorization::Ignore,
            _ => Authorization::Allow,
        };
        self.connection.authorizer(Some(authorizer)).map_err(explained)?;
        let (mut statements, mut found) = (Batch::new(&self.connection, sql), Vec::new());
        while let Ok(Some(statement)) = statements.next() {
            // SQLite traces a column of a union to one of its arms.
            let kinds = BTreeSet::from_iter(told.try_iter().flatten().map(|(kind, _)| kind));
            let id = statement.columns_with_metadata().enumerate().find_map(|(at, column)| {
                let (table, name) = column.table_name().zip(column.origin_name())?;
                let kind = match owner(table) {
                    Some((kind, id)) if id == name => Some(kind).filter(|_| kinds.len() == 1),
                    None if ["attempt_log", "saved_game"].contains(&table) && name == "id" => None,
                    _ => return None,
                };
                Some(IdColumn { at, kind })
            });
            found.extend((statement.column_count() > 0).then_some(id));
        }
        Ok(found)
    }
}
