//! An output file that replaces the old one only once it is complete.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::model::{Error, Result};

/// A file being written, which replaces the old one only at [`OutputFile::finish`].
pub struct OutputFile {
    path: PathBuf,
    file: BufWriter<File>,
    /// `None` for a device or a pipe, which is written in place.
    draft: Option<TempPath>,
}

impl OutputFile {
    /// Starts writing `path`, which must not be any of `protected`: the database, or an input.
    pub fn create<'a>(path: &Path, protected: impl IntoIterator<Item = &'a Path>) -> Result<Self> {
        let real = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        if protected
            .into_iter()
            .any(|other| other == path || fs::canonicalize(other).is_ok_and(|o| o == real))
        {
            let message = "this command uses that file; give another name for the output";
            return Err(Error::input(message).in_file(path.display()));
        }
        let open = || -> io::Result<_> {
            let old = fs::metadata(path).ok();
            if old.as_ref().is_some_and(|old| !old.is_file()) {
                return Ok((File::create(path)?, None));
            }
            if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
                return Err(io::Error::other("the file is read-only"));
            }
            let folder = real.parent().unwrap_or(Path::new(""));
            let draft = tempfile::Builder::new()
                .prefix(".puzzledb")
                .make_in(folder, |p| File::create_new(p))?;
            if let Some(old) = old {
                draft.as_file().set_permissions(old.permissions())?;
            }
            let (file, draft) = draft.into_parts();
            Ok((file, Some(draft)))
        };
        let (file, draft) = open().map_err(|error| Error::at_path(path, error))?;
        Ok(Self { path: real, file: BufWriter::new(file), draft })
    }

    /// Puts the file in place. If it is dropped without this, the old one stays.
    pub fn finish(mut self) -> Result<()> {
        self.flush()?;
        let Some(draft) = self.draft else { return Ok(()) };
        draft.persist(&self.path).map_err(|failure| Error::at_path(&self.path, failure.error))
    }

    fn named(&self, error: io::Error) -> io::Error {
        match error.kind() {
            io::ErrorKind::BrokenPipe | io::ErrorKind::Interrupted => error,
            _ => io::Error::other(Error::at_path(&self.path, error)),
        }
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).map_err(|error| self.named(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush().map_err(|error| self.named(error))
    }
}
