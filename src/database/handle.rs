//! Opening a database.

use std::path::Path;

use super::functions::FUNCTIONS;
use super::registry::Kind;
use crate::model::{Monitor, Result};
use crate::store::{Access, Db};

/// A puzzle database: the same file, and the same jobs, as the command line's.
///
/// ```
/// use puzzledb::{Database, ImportOptions, SolveOptions, Value};
///
/// let folder = tempfile::tempdir()?;
/// let file = folder.path().join("grids.csv");
/// std::fs::write(&file, "name;grid;jumps\ntiny;[[2,-4],[1,7]];[(0,1),(1,0)]\n")?;
///
/// let db = Database::open(folder.path().join("puzzles.db"))?;
/// db.import("rockse", &[&file], &ImportOptions::default())?;
/// assert_eq!(db.solve(&SolveOptions::default())?, 1);
///
/// let table = db.sql("SELECT weight FROM rockse_result WHERE name = :name", &[("name", "tiny")])?;
/// assert_eq!(table.rows, [[Value::Integer(5)]]);
/// assert_eq!(db.query("rockse-cells", &[("id0", "1")])?.columns, ["i", "j", "penalite"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Database {
    pub(super) db: Db,
}

impl Database {
    /// Opens a database, creating it if it is missing and upgrading it if it is older.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_with(path, Access::Write, &Monitor::default())
    }

    /// Opens a database that exists, for the jobs that change nothing.
    pub fn open_read_only(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_with(path, Access::Read, &Monitor::default())
    }

    /// Opens a database whose jobs report to `monitor`, and stop when it is cancelled.
    pub fn open_with(path: impl AsRef<Path>, access: Access, monitor: &Monitor) -> Result<Self> {
        let mut db = Db::open(path.as_ref(), access, monitor)?;
        db.offer(&FUNCTIONS)?;
        if db.writable {
            // They are out of sight, so on a full disk they can wait.
            let _ = discard_abandoned_drafts(&db);
        }
        Ok(Self { db })
    }

    /// The file that it reads. That is a temporary copy, which lasts as long as it does, if an older file could
    /// not be upgraded or was opened with [`Access::Inspect`].
    pub fn path(&self) -> &Path {
        self.db.path()
    }

    /// The monitor that it was opened with.
    pub fn monitor(&self) -> &Monitor {
        &self.db.monitor
    }
}

/// Deletes what killed jobs had written and not yet published.
fn discard_abandoned_drafts(db: &Db) -> Result<()> {
    db.abandoned_drafts()?
        .iter()
        .try_for_each(|(kind, id)| (Kind::named(kind)?.discard_draft)(db, *id, 0))
}

/// The connection of a database that may not be there.
pub(super) fn connection(database: Option<&Database>) -> Option<&Db> {
    database.map(|database| &database.db)
}
