//! Opening a file: whose it is, and its format.

use std::path::Path;
use std::sync::Arc;

use puzzledb_games::model::{Error, ErrorKind, Monitor, Result, bail};
use puzzledb_games::sql::REGEXP;
use rusqlite::backup::{Backup, StepResult};
use rusqlite::config::DbConfig;
use rusqlite::limits::Limit;
use rusqlite::{Connection, ErrorCode, OpenFlags};

use super::file::OpenFile;
use super::store::{Store, allow_quoted_strings, explained};
use super::watch::{Waiter, Watch};
use crate::store::migrate::upgrade::{check_application_id, is_current, is_restored_dump, upgrade};
use crate::store::user_sql::aggregates::register_statistics;
use crate::store::user_sql::functions::register;
use crate::store::user_sql::math::register_maths;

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

/// Readers have to wait from the moment that a transaction's pages spill into the file, so up to 64 MB
/// of them stay in memory.
const WRITERS_CACHE: &str = "PRAGMA cache_size = -24000; PRAGMA cache_spill = -64000";

const EXISTING: OpenFlags = OpenFlags::SQLITE_OPEN_READ_WRITE;

impl Store {
    /// Opens a puzzledb file and brings it to the current format. Any other file is left untouched.
    pub(crate) fn open(path: &Path, access: Access, monitor: &Monitor) -> Result<Self> {
        let may_upgrade = access != Access::Inspect;
        let access = if may_upgrade { access } else { Access::Read };
        let file = std::fs::metadata(path).ok();
        match &file {
            None if access != Access::Write => {
                bail!(Database, "no such database; `import`, `generate` or `demo` makes one");
            }
            Some(file) if file.is_dir() => {
                bail!(Database, "this is a folder, not a file");
            }
            _ => {}
        }
        let read_only = file.as_ref().is_some_and(|file| file.permissions().readonly());
        if read_only && access != Access::Read {
            bail!(Database, "the file is read-only");
        }
        // Even a reader asks for write access, to roll back what a killed writer left.
        let flags = match access {
            _ if read_only => OpenFlags::SQLITE_OPEN_READ_ONLY,
            Access::Read | Access::Inspect | Access::Update => EXISTING,
            Access::Write => EXISTING | OpenFlags::SQLITE_OPEN_CREATE,
        };
        let is_new = file.is_none_or(|file| file.len() == 0);
        let file = OpenFile::register(path, || if is_new { Ok(()) } else { refuse_foreign(path) })?;
        let mut db = Self::connect(file, flags, monitor)?;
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
        if db.writable {
            db.leave_wal_mode()?;
        }
        db.batch(if db.writable { WRITERS_CACHE } else { "PRAGMA query_only = ON" })?;
        Ok(db)
    }

    /// Another connection to the same file, for a thread that only reads.
    pub(crate) fn reader(&self) -> Result<Self> {
        self.equip(Self::connect(self.watch.file.clone(), EXISTING, &self.monitor)?)
    }

    /// Another connection to the same file, for a user's SQL that may change it. Whatever that SQL
    /// does to its connection ends with it.
    pub(crate) fn editor(&self) -> Result<Self> {
        if !self.writable {
            bail!(Database, "it is open for reading only");
        }
        let mut db = Self::connect(self.watch.file.clone(), EXISTING, &self.monitor)?;
        db.writable = true;
        db.batch(WRITERS_CACHE).and_then(|()| self.equip(db))
    }

    /// Gives a new connection the games' functions, and readies it for a user's SQL.
    fn equip(&self, mut db: Self) -> Result<Self> {
        db.copy = self.copy.clone();
        db.offer_functions()?;
        db.confine().map(|()| db)
    }

    /// The database as it is now, to be read in place of this connection and under the same limits. It
    /// is in a temporary file that has no name.
    pub(super) fn private_copy(&self) -> Result<Self> {
        let mut copy = Connection::open("").map_err(explained)?;
        self.snapshot(|| {
            // This takes the lock, and keeps it between the steps.
            self.edits()?;
            let backup = Backup::new(&self.connection, &mut copy).map_err(explained)?;
            while backup.step(1024).map_err(explained)? != StepResult::Done {
                if self.watch.is_over() {
                    return Err(Error::interrupted());
                }
            }
            Ok(())
        })?;
        for limit in [Limit::SQLITE_LIMIT_LENGTH, Limit::SQLITE_LIMIT_COLUMN] {
            copy.set_limit(limit, self.connection.limit(limit).map_err(explained)?)
                .map_err(explained)?;
        }
        self.equip(Self::around(copy, self.watch.clone(), &self.monitor)?)
    }

    fn connect(file: Arc<OpenFile>, flags: OpenFlags, monitor: &Monitor) -> Result<Self> {
        let connection =
            Connection::open_with_flags(file.path(), flags | OpenFlags::SQLITE_OPEN_NO_MUTEX)
                .map_err(explained)?;
        Self::around(connection, Arc::new(Watch::new(file, monitor)), monitor)
    }

    fn around(mut connection: Connection, watch: Arc<Watch>, monitor: &Monitor) -> Result<Self> {
        let (mut waiter, watcher) = (Waiter::new(&watch), watch.clone());
        connection
            .busy_handler(Some(move |tries| waiter.refused(tries == 0)))
            .map_err(explained)?;
        connection
            .progress_handler(10_000, Some(move || watcher.interrupts()))
            .map_err(explained)?;
        connection.set_prepared_statement_cache_capacity(64);

        allow_quoted_strings(&connection, false)?;
        // Otherwise SQLite may compile a statement again for each value that is bound to it.
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true).map_err(explained)?;
        register_maths(&mut connection).map_err(explained)?;
        register_statistics(&connection).map_err(explained)?;
        register(&connection, &REGEXP, &watch).map_err(explained)?;
        let (monitor, kept) = (monitor.clone(), Default::default());
        let db = Self { connection, watch, writable: false, copy: None, monitor, kept };
        // Triggers and jobs keep the tables consistent, since other clients have foreign keys off.
        db.batch("PRAGMA foreign_keys = OFF")?;
        Ok(db)
    }

    fn upgraded_copy(&self) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("copy.db");
        self.connection
            .backup(rusqlite::MAIN_DB, &path, None::<fn(rusqlite::backup::Progress)>)
            .map_err(explained)?;
        let mut db = Self::connect(OpenFile::register(&path, || Ok(()))?, EXISTING, &self.monitor)?;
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
    let connection = Connection::open_with_flags(uri, flags).map_err(explained)?;
    match connection.query_row("PRAGMA application_id", [], |row| row.get(0)) {
        Ok(0) if is_restored_dump(&connection) => Ok(()),
        Ok(id) => check_application_id(id),
        Err(error) if error.sqlite_error_code() == Some(ErrorCode::NotADatabase) => {
            Err(explained(error))
        }
        // A writer may be at work. The ordinary open takes a lock and checks again.
        Err(_) => Ok(()),
    }
}
