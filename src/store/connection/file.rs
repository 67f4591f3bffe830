//! A database file as this process knows it, and the files that stand beside it during a write.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use puzzledb_games::model::Result;

/// A database file that this process has open. All its connections share one.
pub(crate) struct OpenFile {
    path: PathBuf,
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
        let file = Arc::new(Self { path: path.clone() });
        open.insert(path, Arc::downgrade(&file));
        Ok(file)
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn bytes(&self) -> u64 {
        std::fs::metadata(&self.path).map_or(0, |file| file.len())
    }

    /// The path of the file beside it whose name has this ending.
    pub(crate) fn beside(&self, ending: &str) -> PathBuf {
        let mut path = self.path.clone().into_os_string();
        path.push(ending);
        path.into()
    }

    /// Whether a program has begun to write, and so will need every reader gone to commit. Its journal
    /// tells even a reader that has no right to ask for a lock.
    pub(super) fn has_writer(&self) -> bool {
        self.beside("-journal").exists()
    }

    /// Whether another program has put it in WAL mode, and it is in use that way.
    pub(super) fn has_log(&self) -> bool {
        self.beside("-wal").exists()
    }
}

/// The absolute path of a file that may not exist yet, past any links. It cannot be taken for
/// `:memory:` or a URI.
fn real_path(path: &Path) -> std::io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    let in_real_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    Ok(path.canonicalize().ok().or_else(in_real_folder).unwrap_or(path))
}
