//! The type that every job is a method of.

use std::path::Path;

use puzzledb_games::model::Monitor;

use crate::store::Store;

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
    pub(super) db: Store,
}

impl Database {
    /// The file that it reads. That is a temporary copy, which lasts as long as it does, if an older file could
    /// not be upgraded or was opened with [`Access::Inspect`](crate::Access::Inspect).
    pub fn path(&self) -> &Path {
        self.db.path()
    }

    /// The monitor that it was opened with.
    pub fn monitor(&self) -> &Monitor {
        &self.db.monitor
    }
}

/// The connection of a database that may not be there.
pub(super) fn connection(database: Option<&Database>) -> Option<&Store> {
    database.map(|database| &database.db)
}
