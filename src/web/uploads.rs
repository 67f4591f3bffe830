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

pub(super) struct Upload {
    /// What the user calls it.
    pub(super) name: String,
    file: NamedTempFile,
    bytes: u64,
}

impl Upload {
    pub(super) fn new(name: &str) -> Result<Self> {
        Ok(Self { name: name.chars().take(200).collect(), file: NamedTempFile::new()?, bytes: 0 })
    }

    pub(super) fn append(&mut self, bytes: &[u8]) -> Result<()> {
        self.bytes += bytes.len() as u64;
        Ok(self.file.write_all(bytes)?)
    }

    pub(super) fn bytes(&self) -> u64 {
        self.bytes
    }
}

#[derive(Clone, Default)]
pub(super) struct Batch(pub(super) Vec<Arc<Upload>>);

impl Batch {
    pub(super) fn sources(&self) -> Vec<Source> {
        self.0.iter().map(|upload| Source::File(upload.file.path().to_owned())).collect()
    }

    /// A message with the files' names as the user knows them.
    pub(super) fn renamed(&self, message: &str) -> String {
        self.0.iter().fold(message.to_owned(), |message, upload| {
            message.replace(&*upload.file.path().to_string_lossy(), &upload.name)
        })
    }
}

#[derive(Default)]
pub(super) struct Uploads(Mutex<BTreeMap<u64, Batch>>);

impl Uploads {
    /// How many more bytes a batch may have. Other batches make way for it.
    pub(super) fn room(&self, batch: Option<u64>) -> u64 {
        let own = batch.and_then(|number| self.get(number).ok()).unwrap_or_default();
        limits::UPLOADS.saturating_sub(own.0.iter().map(|upload| upload.bytes).sum())
    }

    /// Adds a file to a batch, or to a new one, and gives the batch's number.
    pub(super) fn add(&self, batch: Option<u64>, upload: Upload) -> Result<u64> {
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

    /// See [`Batch::renamed`].
    pub(super) fn renamed(&self, message: &str) -> String {
        locked(&self.0).values().fold(message.to_owned(), |message, batch| batch.renamed(&message))
    }

    pub(super) fn get(&self, number: u64) -> Result<Batch> {
        locked(&self.0)
            .get(&number)
            .cloned()
            .ok_or_else(|| Error::input("those files are no longer here; drop them again"))
    }
}
