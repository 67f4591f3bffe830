//! Files that go into a folder only once they are all complete, and destroy nothing unasked.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use puzzledb_games::model::{Error, OPTION, Result, fault};
use tempfile::TempDir;

pub(crate) struct Folder {
    path: PathBuf,
    /// Where the files wait, each under its number. It is on the same disk, so they can be renamed.
    drafts: TempDir,
    names: Vec<String>,
}

impl Folder {
    /// The folder need not exist, and is not made before [`Self::finish`].
    pub(crate) fn begin(path: &Path) -> Result<Self> {
        let nearest = path.ancestors().find(|it| it.exists()).unwrap_or(Path::new("."));
        if !nearest.is_dir() {
            return Err(fault!("found a file, expected a folder").in_file(nearest.display()));
        }
        let drafts = tempfile::Builder::new().prefix(".puzzledb").tempdir_in(nearest);
        let drafts = drafts.map_err(|error| Error::at_path(path, io::Error::from(error.kind())))?;
        Ok(Self { path: path.to_owned(), drafts, names: Vec::new() })
    }

    /// `name` is the file's path within the folder.
    pub(crate) fn create(&mut self, name: &str) -> Result<File> {
        self.names.push(name.to_owned());
        Ok(File::create_new(self.draft(self.names.len() - 1))?)
    }

    pub(crate) fn write(&mut self, name: &str, text: &str) -> Result<()> {
        Ok(self.create(name)?.write_all(text.as_bytes())?)
    }

    /// The files in these subfolders that are not among those to be written, in order.
    pub(crate) fn strays(&self, subfolders: &[&str]) -> Vec<String> {
        let within = |folder: &&str| {
            let entries = fs::read_dir(self.path.join(folder)).into_iter().flatten().flatten();
            Vec::from_iter(entries.map(|it| format!("{folder}/{}", it.file_name().display())))
        };
        let mut strays = Vec::from_iter(subfolders.iter().flat_map(within));
        strays.retain(|name| !self.names.contains(name));
        strays.sort_unstable();
        strays
    }

    /// Puts the files in place. Unless it may `replace` them, it first fails if any is there with other content.
    pub(crate) fn finish(self, replace: bool) -> Result<()> {
        let files = || {
            self.names.iter().enumerate().map(|(at, name)| (self.draft(at), self.path.join(name)))
        };
        for (draft, path) in files().filter(|(_, path)| !replace && path.exists()) {
            if !are_alike(&draft, &path).map_err(|error| Error::at_path(&path, error))? {
                let fault = fault!(
                    "it exists with different content; give {OPTION}replace or another {OPTION}output"
                );
                return Err(fault.in_file(path.display()));
            }
        }
        files().try_for_each(|(draft, path)| {
            let made = path.parent().map_or(Ok(()), fs::create_dir_all);
            made.and_then(|()| fs::rename(draft, &path))
                .map_err(|error| Error::at_path(&path, error))
        })
    }

    fn draft(&self, number: usize) -> PathBuf {
        self.drafts.path().join(number.to_string())
    }
}

fn are_alike(one: &Path, other: &Path) -> io::Result<bool> {
    if fs::metadata(one)?.len() != fs::metadata(other)?.len() {
        return Ok(false);
    }
    let (mut one, mut other, mut block) =
        (BufReader::new(File::open(one)?), File::open(other)?, Vec::new());
    loop {
        block.resize(one.fill_buf()?.len(), 0);
        other.read_exact(&mut block)?;
        if block.is_empty() || block != one.buffer() {
            return Ok(block.is_empty());
        }
        one.consume(block.len());
    }
}
