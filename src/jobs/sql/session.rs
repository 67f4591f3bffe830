//! One connection that a user's statements share.

use puzzledb_games::model::{Error, Result, RowSink};

use super::queries::prepare;
use crate::jobs::Database;
use crate::store::{Argument, Query, Relayed, Store, relay};

const UNDONE: &str = "the whole transaction is undone, and nothing more runs until ROLLBACK";

/// A conversation in SQL, as at a prompt. Transactions, temporary tables and pragmas last from one call
/// to the next. Dropping it undoes a transaction that is still open.
///
/// Some failures, such as an interruption or a full disk, undo the whole transaction. The error says so,
/// and until `ROLLBACK` every other statement is refused, since it would take effect at once.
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
    db: Store,
    /// Whether a failure has undone the transaction that the user began.
    is_undone: bool,
}

impl Database {
    /// Begins a session, which can change the database if that was opened for writing.
    pub fn session(&self) -> Result<Session> {
        let db = if self.db.writable { self.db.editor()? } else { self.db.reader()? };
        Ok(Session { db, is_undone: false })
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
        let Self { db, is_undone } = self;
        if *is_undone && !db.expect_rollback(&query.sql)? {
            return Err(Error::input(UNDONE));
        }
        *is_undone = false;
        let Relayed { job, sink } = relay(db, sink, |db, sink| {
            let (sql, arguments) = prepare(db, query, arguments)?;
            db.within(query.timeout, || db.converse(&sql, &arguments, is_undone, sink))
        });
        sink.and(job).map_err(|error| match self.is_undone {
            true => error.followed_by(UNDONE),
            false => query.explained(error),
        })
    }

    /// The names of the user's own tables, as the session sees them.
    pub fn table_names(&self) -> Result<Vec<String>> {
        self.db.user_table_names()
    }

    /// Whether a `BEGIN` awaits its `COMMIT` or `ROLLBACK`.
    pub fn is_in_transaction(&self) -> bool {
        self.is_undone || self.db.is_in_transaction()
    }
}
