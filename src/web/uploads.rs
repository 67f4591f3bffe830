//! Files that a browser has sent, and that wait to be imported.
//!
//! Files that are dropped together make a *batch*. Each is kept under a name that the server chooses, so no
//! request names a file of this machine.

use std::collections::BTreeMap;
use std::io::Write;
use std::sync::{Arc, Mutex};

use puzzledb::{Error, Result, Source, bail};
use tempfile::NamedTempFile;

use super::jobs::locked;
use super::limits;

/// The most batches that wait. The oldest makes way.
const MOST_BATCHES: usize = 8;
const MOST_FILES: usize = 50;

pub(crate) struct Upload {
    /// What the user calls it.
    pub(crate) name: String,
    file: NamedTempFile,
    bytes: u64,
}

impl Upload {
    pub(crate) fn new(name: &str) -> Result<Self> {
        Ok(Self {
            name: name.trim().chars().take(200).collect(),
            file: NamedTempFile::new()?,
            bytes: 0,
        })
    }

    pub(crate) fn append(&mut self, bytes: &[u8]) -> Result<()> {
        self.bytes += bytes.len() as u64;
        Ok(self.file.write_all(bytes)?)
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.bytes
    }
}

#[derive(Clone, Default)]
pub(crate) struct Batch(pub(crate) Vec<Arc<Upload>>);

impl Batch {
    pub(crate) fn sources(&self) -> Vec<Source> {
        let source = |upload: &Arc<Upload>| Source::Copy {
            name: upload.name.clone(),
            path: upload.file.path().to_owned(),
        };
        self.0.iter().map(source).collect()
    }

    pub(crate) fn names(&self) -> String {
        Vec::from_iter(self.0.iter().map(|upload| &*upload.name)).join(", ")
    }
}

#[derive(Default)]
pub(crate) struct Uploads(Mutex<BTreeMap<u64, Batch>>);

impl Uploads {
    /// How many more bytes a batch may have. Other batches make way for it.
    pub(crate) fn room(&self, batch: Option<u64>) -> u64 {
        let own = batch.and_then(|number| self.get(number).ok()).unwrap_or_default();
        limits::UPLOADS.saturating_sub(own.0.iter().map(|upload| upload.bytes).sum())
    }

    /// Adds a file to a batch, or to a new one, and gives the batch's number.
    pub(crate) fn add(&self, batch: Option<u64>, upload: Upload) -> Result<u64> {
        let batches = &mut *locked(&self.0);
        let number = batch.filter(|number| batches.contains_key(number));
        let number =
            number.unwrap_or_else(|| batches.last_key_value().map_or(1, |(last, _)| last + 1));
        let files = &mut batches.entry(number).or_default().0;
        if files.len() == MOST_FILES {
            bail!("at most {MOST_FILES} files can be imported together");
        }
        files.push(Arc::new(upload));
        let bytes = |batches: &BTreeMap<u64, Batch>| {
            batches.values().flat_map(|batch| &batch.0).map(|it| it.bytes).sum::<u64>()
        };
        while batches.len() > MOST_BATCHES || bytes(batches) > limits::UPLOADS {
            let Some(&oldest) = batches.keys().find(|&&other| other != number) else { break };
            batches.remove(&oldest);
        }
        Ok(number)
    }

    pub(crate) fn get(&self, number: u64) -> Result<Batch> {
        locked(&self.0)
            .get(&number)
            .cloned()
            .ok_or_else(|| Error::input("those files are no longer here; drop them again"))
    }
}
