//! Opening a database.

use std::path::Path;

use puzzledb_games::model::{Monitor, Result};

use super::database::Database;
use super::kind::Kind;
use crate::store::{Access, Store};

impl Database {
    /// Opens a database, creating it if it is missing and upgrading it if it is older.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_with(path, Access::Write, &Monitor::default())
    }

    /// Opens a database whose jobs report to `monitor`, and stop when it is cancelled.
    pub fn open_with(path: impl AsRef<Path>, access: Access, monitor: &Monitor) -> Result<Self> {
        let db = Store::open(path.as_ref(), access, monitor)?;
        db.offer_functions()?;
        if db.writable {
            // They are out of sight, so on a full disk they can wait.
            let _ = discard_abandoned_drafts(&db);
        }
        Ok(Self { db })
    }
}

/// Deletes what killed jobs had written and not yet published.
fn discard_abandoned_drafts(db: &Store) -> Result<()> {
    db.abandoned_drafts()?
        .iter()
        .try_for_each(|(kind, id)| db.discard_draft(Kind::named(kind)?.game, *id, 0))
}
