//! An output file that replaces the old one only once it is complete, and destroys nothing else.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use puzzledb_games::model::{Error, Result, fault};
use tempfile::TempPath;

/// A file being written, which replaces the old one only at [`OutputFile::finish`].
pub struct OutputFile {
    path: PathBuf,
    file: BufWriter<File>,
    /// `None` for a device, a pipe or an open descriptor, which is written in place.
    draft: Option<TempPath>,
}

/// What SQLite puts after a database's name for the files that go with it.
const COMPANIONS: [&str; 3] = ["-wal", "-shm", "-journal"];

impl OutputFile {
    /// Starts writing `path`. It must be neither a SQLite database nor any of `protected`, the files
    /// that the job reads, where `-` is standard input.
    ///
    /// A name for an open descriptor, such as `/dev/stdout`, is added to rather than replaced.
    pub fn create<'a>(path: &Path, protected: impl IntoIterator<Item = &'a Path>) -> Result<Self> {
        let (real, old) =
            (fs::canonicalize(path).unwrap_or_else(|_| path.to_owned()), fs::metadata(path).ok());
        let refuse = |why: &str| {
            Err(fault!("{why}; give another name for the output").in_file(path.display()))
        };
        let is_plain_file = old.as_ref().is_none_or(Metadata::is_file);
        let is_used = |other: &Path| {
            other == path
                || is_same_file(path, if other == "-" { "/dev/stdin".as_ref() } else { other })
        };
        if is_plain_file && protected.into_iter().any(is_used) {
            return refuse("this command uses that file");
        }
        if is_plain_file && is_part_of_a_database(&real) {
            return refuse("that file is a SQLite database, or part of one");
        }
        let is_open =
            ["/dev/stdout", "/dev/stderr"].iter().any(|stream| is_same_file(path, stream.as_ref()))
                || ["/dev/fd", "/proc/self/fd"].iter().any(|folder| path.starts_with(folder));
        let open = || -> io::Result<_> {
            if is_open || !is_plain_file {
                return Ok((File::options().append(true).open(path)?, None));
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
        // Otherwise a power cut could leave neither the old content nor the new.
        if self.path.exists() {
            self.file.get_ref().sync_all().map_err(|error| Error::at_path(&self.path, error))?;
        }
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

/// It opens neither, since closing a database's file would drop the locks on it.
#[cfg(unix)]
fn is_same_file(one: &Path, other: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;

    let identity = |path| fs::metadata(path).ok().map(|file| (file.dev(), file.ino()));
    identity(one).is_some_and(|one| Some(one) == identity(other))
}

#[cfg(not(unix))]
fn is_same_file(one: &Path, other: &Path) -> bool {
    fs::canonicalize(one).is_ok_and(|one| fs::canonicalize(other).is_ok_and(|other| one == other))
}

fn is_part_of_a_database(path: &Path) -> bool {
    const HEADER: &[u8; 16] = b"SQLite format 3\0";
    let name = path.to_string_lossy();
    if COMPANIONS
        .iter()
        .filter_map(|end| name.strip_suffix(end))
        .any(|main| Path::new(main).is_file())
    {
        return true;
    }
    let mut start = [0; HEADER.len()];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == *HEADER
}
