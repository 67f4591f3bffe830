//! What all requests share.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use maud::Markup;
use puzzledb::{Access, Database, Monitor, Result};

use super::games::Games;
use super::jobs::{Jobs, locked};
use super::uploads::Uploads;

/// The most parts of pages that are remembered.
const MOST_REMEMBERED: usize = 200;

/// When the database and its log were last written, and their sizes.
type Stamp = [Option<(SystemTime, u64)>; 2];

pub(crate) struct ServedFile {
    /// What the user calls the file.
    pub(crate) name: String,
    pub(crate) read_only: bool,
    path: PathBuf,
    /// It keeps alive the upgraded copy of an older file that must not change.
    _copy: Mutex<Option<Database>>,
    remembered: Mutex<(Stamp, HashMap<String, Markup>)>,
}

impl ServedFile {
    pub(crate) fn open(path: &Path, read_only: bool) -> Result<Self> {
        let read_only = read_only || path.metadata().is_ok_and(|it| it.permissions().readonly());
        let db = Database::open_with(
            path,
            if read_only { Access::Inspect } else { Access::Write },
            &Monitor::default(),
        )?;
        let (name, used) = (
            path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            db.path().to_owned(),
        );
        let is_copy = used.canonicalize()? != path.canonicalize()?;
        Ok(Self {
            name,
            read_only,
            path: used,
            _copy: Mutex::new(is_copy.then_some(db)),
            remembered: Mutex::default(),
        })
    }

    pub(crate) fn read(&self, monitor: &Monitor) -> Result<Database> {
        Database::open_with(&self.path, Access::Inspect, monitor)
    }

    /// With `read_only` it is opened for reading, so that any change fails.
    pub(crate) fn write(&self, monitor: &Monitor) -> Result<Database> {
        Database::open_with(
            &self.path,
            if self.read_only { Access::Inspect } else { Access::Update },
            monitor,
        )
    }

    /// Part of a page that takes a pass over many puzzles. It is made again once the file has changed.
    pub(crate) fn remember(
        &self,
        key: &str,
        make: impl FnOnce() -> Result<Markup>,
    ) -> Result<Markup> {
        let before = self.stamp();
        if let (stamp, known) = &*locked(&self.remembered)
            && let Some(markup) = known.get(key).filter(|_| *stamp == before)
        {
            return Ok(markup.clone());
        }
        let markup = make()?;
        let (stamp, known) = &mut *locked(&self.remembered);
        if std::mem::replace(stamp, before) != before || known.len() == MOST_REMEMBERED {
            known.clear();
        }
        known.insert(key.to_owned(), markup.clone());
        Ok(markup)
    }

    fn stamp(&self) -> Stamp {
        ["", "-wal"].map(|ending| {
            let mut name = self.path.clone().into_os_string();
            name.push(ending);
            let file = std::fs::metadata(name).ok()?;
            Some((file.modified().ok()?, file.len()))
        })
    }
}

pub(crate) struct App {
    pub(crate) store: ServedFile,
    pub(crate) games: Games,
    pub(crate) jobs: Jobs,
    pub(crate) uploads: Uploads,
}
