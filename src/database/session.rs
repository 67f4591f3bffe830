//! One connection that a user's statements share.

use super::handle::Database;
use super::queries::run;
use crate::model::{Result, RowSink};
use crate::store::{Argument, Db, Query, Relayed, relay};

/// A conversation in SQL, as at a prompt. Transactions, temporary tables and pragmas last from one call
/// to the next. Dropping it undoes a transaction that is still open.
///
/// ```
/// use puzzledb::{Database, Query, Table};
///
/// let folder = tempfile::tempdir()?;
/// let db = Database::open(folder.path().join("puzzles.db"))?;
/// let (mut session, mut rows) = (db.session()?, Table::default());
/// session.run(&Query::new("BEGIN"), &[], &mut rows)?;
/// assert_eq!(session.run(&Query::new("INSERT INTO queens_position (n) VALUES (8)"), &[], &mut rows)?, 1);
/// assert!(session.is_in_transaction());
/// drop(session);
/// assert!(db.sets()?.is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Session {
    db: Db,
}

impl Database {
    /// Begins a session, which can change the database if that was opened for writing.
    pub fn session(&self) -> Result<Session> {
        let mut db = if self.db.writable { self.db.editor()? } else { self.db.reader()? };
        db.is_session = true;
        Ok(Session { db })
    }
}

impl Session {
    /// Runs statements one by one, gives `sink` their rows, and returns how many rows they changed.
    pub fn run(
        &mut self,
        query: &Query,
        arguments: &[Argument],
        sink: &mut dyn RowSink,
    ) -> Result<u64> {
        let Relayed { job, sink } =
            relay(&mut self.db, sink, |db, sink| run(db, query, arguments, sink));
        sink.and(job)
    }

    /// The names of the user's own tables, as the session sees them.
    pub fn table_names(&self) -> Result<Vec<String>> {
        self.db.user_table_names()
    }

    /// Whether a `BEGIN` awaits its `COMMIT`.
    pub fn is_in_transaction(&self) -> bool {
        self.db.is_in_transaction()
    }
}
