//! Opening a file: whose it is, and its format.

use std::path::Path;
use std::sync::Arc;

use rusqlite::{Connection, ErrorCode, OpenFlags};

use super::db::Db;
use super::functions::register_regexp;
use super::journal::{OpenFile, is_in_wal};
use super::math::register_maths;
use super::migrate::{check_application_id, is_current, is_restored_dump, upgrade};
use super::statistics::register_statistics;
use super::watch::{Waiter, Watch};
use crate::model::{Error, ErrorKind, Monitor, Result};

/// What a database is opened for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Access {
    /// The file must exist, and its content is not changed.
    Read,
    /// The same, and not even its format is: an older file is read through a temporary copy.
    Inspect,
    /// The file must exist.
    Update,
    /// The file is created if it is missing.
    Write,
}

impl Db {
    /// Opens a puzzledb file and brings it to the current format. Any other file is left untouched.
    pub(crate) fn open(path: &Path, access: Access, monitor: &Monitor) -> Result<Self> {
        let may_upgrade = access != Access::Inspect;
        let access = if may_upgrade { access } else { Access::Read };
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
            _ => {}
        }
        let read_only = file.as_ref().is_some_and(|file| file.permissions().readonly());
        if read_only && access != Access::Read {
            return Err(Error::database("the file is read-only"));
        }
        // Even a reader asks for write access, to roll back what a killed writer left.
        let flags = match access {
            _ if read_only => OpenFlags::SQLITE_OPEN_READ_ONLY,
            Access::Read | Access::Inspect | Access::Update => OpenFlags::SQLITE_OPEN_READ_WRITE,
            Access::Write => OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE,
        };
        let is_new = file.is_none_or(|file| file.len() == 0);
        let file = OpenFile::register(path, || if is_new { Ok(()) } else { refuse_foreign(path) })?;
        let was_at_rest = !file.has_log();
        // A file that is refused must be left as it is.
        file.keep_mode(true);
        let mut db = Self::connect(file.clone(), flags, monitor)?;
        if !is_current(&db)? {
            let empty = db.integer("PRAGMA page_count", &[])? == Some(0);
            let upgraded = match access {
                Access::Read if empty || !may_upgrade => Err(Error::database("nothing to upgrade")),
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
        file.keep_mode(!db.writable && was_at_rest && is_in_wal(&db.connection)?);
        db.batch(if db.writable { "PRAGMA cache_size = -4000" } else { "PRAGMA query_only = ON" })?;
        Ok(db)
    }

    /// Another connection to the same file, for a thread that only reads.
    pub(crate) fn reader(&self) -> Result<Self> {
        let mut db = Self::connect(
            self.watch.file.clone(),
            OpenFlags::SQLITE_OPEN_READ_WRITE,
            &self.monitor,
        )?;
        db.copy = self.copy.clone();
        db.offer(self.functions)?;
        db.confine().map(|()| db)
    }

    /// Another connection to the same file, for a user's SQL that may change it. Whatever that SQL
    /// does to its connection ends with it.
    pub(crate) fn editor(&self) -> Result<Self> {
        if !self.writable {
            return Err(Error::database("it is open for reading only"));
        }
        let mut db = Self::connect(
            self.watch.file.clone(),
            OpenFlags::SQLITE_OPEN_READ_WRITE,
            &self.monitor,
        )?;
        db.writable = true;
        db.offer(self.functions)?;
        db.confine().map(|()| db)
    }

    fn connect(file: Arc<OpenFile>, flags: OpenFlags, monitor: &Monitor) -> Result<Self> {
        let mut connection =
            Connection::open_with_flags(file.path(), flags | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
        let watch = Arc::new(Watch::new(file, monitor));
        let (mut waiter, watcher) = (Waiter::new(&watch), watch.clone());
        connection.busy_handler(Some(move |tries| waiter.wait(tries == 0)))?;
        connection.progress_handler(10_000, Some(move || watcher.interrupts()))?;
        connection.set_prepared_statement_cache_capacity(64);
        register_maths(&mut connection)?;
        register_statistics(&connection)?;
        register_regexp(&connection)?;
        let (monitor, (functions, kept)) = (monitor.clone(), Default::default());
        let db = Self {
            connection,
            watch,
            writable: false,
            copy: None,
            is_session: false,
            monitor,
            functions,
            kept,
        };
        // Triggers and jobs keep the tables consistent, since other clients have foreign keys off.
        db.batch("PRAGMA foreign_keys = OFF")?;
        Ok(db)
    }

    fn upgraded_copy(&self) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("copy.db");
        self.connection.backup(rusqlite::MAIN_DB, &path, None::<fn(rusqlite::backup::Progress)>)?;
        let mut db = Self::connect(
            OpenFile::register(&path, || Ok(()))?,
            OpenFlags::SQLITE_OPEN_READ_WRITE,
            &self.monitor,
        )?;
        db.copy = Some(Arc::new(folder));
        upgrade(&db)?;
        Ok(db)
    }
}

/// Reads the header without locks or journals, which an ordinary open could recover or create.
fn refuse_foreign(path: &Path) -> Result<()> {
    let path = std::path::absolute(path).map_err(Error::database)?;
    let escaped = path.as_os_str().as_encoded_bytes().iter().map(|byte| format!("%{byte:02X}"));
    let uri = format!("file:{}?immutable=1", escaped.collect::<String>());
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    let connection = Connection::open_with_flags(uri, flags)?;
    match connection.query_row("PRAGMA application_id", [], |row| row.get(0)) {
        Ok(0) if is_restored_dump(&connection) => Ok(()),
        Ok(id) => check_application_id(id),
        Err(error) if error.sqlite_error_code() == Some(ErrorCode::NotADatabase) => {
            Err(error.into())
        }
        // A writer may be at work. The ordinary open takes a lock and checks again.
        Err(_) => Ok(()),
    }
}
