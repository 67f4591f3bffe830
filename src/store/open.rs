//! Opening and closing: whose file it is, locks, and the journal mode.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rusqlite::{Connection, ErrorCode, OpenFlags};

use super::db::Db;
use super::math::register_maths;
use super::migrate::{check_application_id, is_current, upgrade};
use crate::model::{Error, ErrorKind, Monitor, Result};

/// How long to wait for another program's lock.
const PATIENCE: Duration = Duration::from_secs(3600);
const PAUSE: Duration = Duration::from_millis(5);

/// What a database is opened for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Access {
    /// The file must exist, and its content is not changed.
    Read,
    /// The file must exist.
    Update,
    /// The file is created if it is missing.
    Write,
}

impl Db {
    /// Opens a puzzledb file and brings it to the current format. Any other file is left untouched.
    pub(crate) fn open(path: &Path, access: Access, monitor: &Monitor) -> Result<Self> {
        let file = std::fs::metadata(path).ok();
        match &file {
            None if access != Access::Write => {
                return Err(Error::database(
                    "no such database; `import`, `generate` or `demo` makes one",
                ));
            }
            Some(file) if file.is_dir() => {
                return Err(Error::database("this is a folder, not a file"));
            }
            Some(file) if file.len() > 0 => refuse_foreign(path)?,
            _ => {}
        }
        let read_only = file.as_ref().is_some_and(|file| file.permissions().readonly());
        if read_only && access != Access::Read {
            return Err(Error::database("the file is read-only"));
        }
        // Even a reader asks for write access, to roll back what a killed writer left.
        let flags = match access {
            _ if read_only => OpenFlags::SQLITE_OPEN_READ_ONLY,
            Access::Read | Access::Update => OpenFlags::SQLITE_OPEN_READ_WRITE,
            Access::Write => OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE,
        };
        let mut db = Self::connect(path, flags, monitor)?;
        if !is_current(&db)? {
            let empty = db.integer("PRAGMA page_count", &[])? == Some(0);
            let upgraded = match access {
                Access::Read if empty => Err(Error::database("nothing to upgrade")),
                _ => upgrade(&db),
            };
            match upgraded {
                Err(error) if access == Access::Read && error.kind() == ErrorKind::Database => {
                    db = db.upgraded_copy()?;
                }
                other => other?,
            }
        }
        db.writable = access != Access::Read;
        db.batch(if db.writable { "PRAGMA cache_size = -4000" } else { "PRAGMA query_only = ON" })?;
        Ok(db)
    }

    /// Another connection to the same file, for a thread that only reads.
    pub(crate) fn reader(&self) -> Result<Self> {
        let mut db = Self::connect(&self.path, OpenFlags::SQLITE_OPEN_READ_WRITE, &self.monitor)?;
        db.copy = self.copy.clone();
        db.batch("PRAGMA query_only = ON")?;
        db.confine().map(|()| db)
    }

    /// Another connection to the same file, for a user's SQL that may change it. Whatever that SQL
    /// does to its connection ends with it.
    pub(crate) fn editor(&self) -> Result<Self> {
        if !self.writable {
            return Err(Error::database("it is open for reading only"));
        }
        let mut db = Self::connect(&self.path, OpenFlags::SQLITE_OPEN_READ_WRITE, &self.monitor)?;
        db.writable = true;
        db.confine().map(|()| db)
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    fn connect(path: &Path, flags: OpenFlags, monitor: &Monitor) -> Result<Self> {
        // An absolute path cannot be taken for `:memory:` or a URI.
        let path = std::path::absolute(path).map_err(Error::database)?;
        let mut connection =
            Connection::open_with_flags(&path, flags | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
        let mut waiter = Waiter::new(monitor);
        connection.busy_handler(Some(move |tries| waiter.wait(tries == 0)))?;
        connection.set_prepared_statement_cache_capacity(64);
        register_maths(&mut connection)?;
        let db = Self { connection, path, writable: false, copy: None, monitor: monitor.clone() };
        // Triggers and jobs keep the tables consistent, since other clients have foreign keys off.
        db.batch("PRAGMA foreign_keys = OFF")?;
        Ok(db)
    }

    fn upgraded_copy(&self) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("copy.db");
        self.connection.backup(rusqlite::MAIN_DB, &path, None::<fn(rusqlite::backup::Progress)>)?;
        let mut db = Self::connect(&path, OpenFlags::SQLITE_OPEN_READ_WRITE, &self.monitor)?;
        db.copy = Some(Arc::new(folder));
        upgrade(&db)?;
        Ok(db)
    }

    /// Enters WAL mode, so that queries run beside a long job. The last writer to close leaves it.
    ///
    /// A shard never enters it, because WAL does not work on network filesystems.
    pub(crate) fn welcome_readers(&self) -> Result<()> {
        if self.shard()?.is_some() {
            return Ok(());
        }
        // SQLite does not always call the busy handler for this change.
        let mut waiter = Waiter::new(&self.monitor);
        loop {
            match self.connection.execute_batch("PRAGMA journal_mode = WAL") {
                Err(error) if is_busy(&error) && waiter.wait(false) => {}
                Err(error) => return Err(self.failure(error)),
                // A power cut may then lose the last results, but cannot damage the file.
                Ok(()) => return self.batch("PRAGMA synchronous = NORMAL"),
            }
        }
    }
}

impl Drop for Db {
    /// Leaves WAL mode if no one else has the file open, so that it stands alone and can be read
    /// from a read-only folder.
    fn drop(&mut self) {
        if self.writable && self.connection.busy_timeout(Duration::ZERO).is_ok() {
            for _ in 0..40 {
                match self.connection.execute_batch("PRAGMA journal_mode = DELETE") {
                    Err(error) if is_busy(&error) => std::thread::sleep(PAUSE),
                    _ => break,
                }
            }
        }
    }
}

fn is_busy(error: &rusqlite::Error) -> bool {
    error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy)
}

/// Waits for a lock, and says so once it has taken a while.
struct Waiter {
    monitor: Monitor,
    since: Instant,
    told: bool,
}

impl Waiter {
    fn new(monitor: &Monitor) -> Self {
        Self { monitor: monitor.clone(), since: Instant::now(), told: false }
    }

    /// Pauses, and says whether to try again.
    fn wait(&mut self, first_try: bool) -> bool {
        if first_try {
            (self.since, self.told) = (Instant::now(), false);
        }
        let long = self.since.elapsed() > Duration::from_secs(1);
        if long && !std::mem::replace(&mut self.told, true) {
            self.monitor.note("waiting for another program to release the database");
        }
        std::thread::sleep(PAUSE);
        self.since.elapsed() < PATIENCE && !(long && self.monitor.is_cancelled())
    }
}

/// Reads the header without locks or journals, which an ordinary open could recover or create.
fn refuse_foreign(path: &Path) -> Result<()> {
    let path = std::path::absolute(path).map_err(Error::database)?;
    let escaped = path.as_os_str().as_encoded_bytes().iter().map(|byte| format!("%{byte:02X}"));
    let uri = format!("file:{}?immutable=1", escaped.collect::<String>());
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    let id =
        Connection::open_with_flags(uri, flags)?
            .query_row("PRAGMA application_id", [], |row| row.get(0));
    match id {
        Ok(id) => check_application_id(id),
        Err(error) if error.sqlite_error_code() == Some(ErrorCode::NotADatabase) => {
            Err(error.into())
        }
        // A writer may be at work. The ordinary open takes a lock and checks again.
        Err(_) => Ok(()),
    }
}
