//! WAL mode, in which readers and a writer do not wait for each other.
//!
//! A file is in it only while someone needs it. At rest it is one plain file, which can be copied, or
//! read from a folder that is read-only. So whoever closes it last takes it out again.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, OpenFlags};

use crate::model::{Result, fresh_seed};

/// A database file that this process has open. All its connections share one.
pub(super) struct OpenFile {
    path: PathBuf,
    /// Whether WAL mode is someone's choice: the file was in it at rest, and has only been read since.
    keeps_mode: AtomicBool,
    was_in_wal: AtomicBool,
}

static OPEN: Mutex<BTreeMap<PathBuf, Weak<OpenFile>>> = Mutex::new(BTreeMap::new());

impl OpenFile {
    /// Notes that a file is being opened, once `vet` has passed it.
    ///
    /// Closing any descriptor of a file drops all the process's locks on it. So `vet`, which may look
    /// at the file behind SQLite's back, is called only if nothing here has it open.
    pub(super) fn register(path: &Path, vet: impl FnOnce() -> Result<()>) -> Result<Arc<Self>> {
        let path = real_path(path)?;
        let mut open = OPEN.lock().unwrap_or_else(PoisonError::into_inner);
        open.retain(|_, file| file.strong_count() > 0);
        if let Some(file) = open.get(&path).and_then(Weak::upgrade) {
            return Ok(file);
        }
        vet()?;
        let file = Arc::new(Self {
            path: path.clone(),
            keeps_mode: false.into(),
            was_in_wal: false.into(),
        });
        open.insert(path, Arc::downgrade(&file));
        Ok(file)
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// Whether a program has the file open in WAL mode, or was killed while it had.
    pub(super) fn has_log(&self) -> bool {
        self.log_path().exists()
    }

    pub(super) fn log_path(&self) -> PathBuf {
        let mut log = self.path.clone().into_os_string();
        log.push("-wal");
        log.into()
    }

    pub(super) fn keep_mode(&self, keeps: bool) {
        self.keeps_mode.store(keeps, Ordering::Relaxed);
    }

    /// Call it as a connection closes.
    pub(super) fn closing(&self) {
        self.was_in_wal.fetch_or(self.has_log(), Ordering::Relaxed);
    }

    /// A connection that never waits for a lock.
    pub(super) fn impatient_connection(&self) -> rusqlite::Result<Connection> {
        let connection =
            Connection::open_with_flags(&self.path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        connection.busy_timeout(Duration::ZERO).map(|()| connection)
    }

    /// WAL mode needs memory that all the file's users share, so it is unsafe across machines.
    pub(super) fn can_use_wal(&self) -> bool {
        !is_on_network(&self.path)
    }
}

impl Drop for OpenFile {
    /// Leaves WAL mode, unless another program has the file open and so will do it later. Two that
    /// close together are each in the other's way, so both try again after a random pause.
    fn drop(&mut self) {
        if !*self.was_in_wal.get_mut() || *self.keeps_mode.get_mut() {
            return;
        }
        for _ in 0..4 {
            let left = self
                .impatient_connection()
                .and_then(|it| it.execute_batch("PRAGMA journal_mode = DELETE"));
            if !left.is_err_and(|error| is_busy(&error)) {
                return;
            }
            std::thread::sleep(Duration::from_micros(fresh_seed() % 8000));
        }
    }
}

pub(super) fn is_busy(error: &rusqlite::Error) -> bool {
    error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy)
}

pub(super) fn is_in_wal(connection: &Connection) -> rusqlite::Result<bool> {
    connection.query_row("PRAGMA journal_mode", [], |row| Ok(row.get_ref(0)?.as_str()? == "wal"))
}

/// The absolute path of a file that may not exist yet, past any links. It cannot be taken for
/// `:memory:` or a URI.
fn real_path(path: &Path) -> std::io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    let in_real_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    Ok(path.canonicalize().ok().or_else(in_real_folder).unwrap_or(path))
}

#[cfg(target_os = "linux")]
fn is_on_network(path: &Path) -> bool {
    // NFS, SMB, CIFS, SMB2, AFS, Ceph, Lustre, GPFS and BeeGFS, as statfs(2) numbers them.
    const NETWORK: [u32; 9] = [
        0x6969,
        0x517B,
        0xFF53_4D42,
        0xFE53_4D42,
        0x5346_414F,
        0x00C3_6400,
        0x0BD0_0BD0,
        0x4750_4653,
        0x1983_0326,
    ];
    rustix::fs::statfs(path).is_ok_and(|system| NETWORK.contains(&(system.f_type as u32)))
}

#[cfg(not(target_os = "linux"))]
fn is_on_network(_path: &Path) -> bool {
    false
}
