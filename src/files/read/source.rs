//! What to read.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use puzzledb_games::model::{Error, Result};
use puzzledb_games::read::{Bytes, Input, Open, ReadOptions};

use super::unpack::{Whole, unpack};

/// Where text comes from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Source {
    /// A file of text, Parquet or a workbook, gzipped or not; `-` is standard input.
    File(PathBuf),
    /// A copy of a file, such as an upload, that is read as the original would be.
    Copy {
        /// The original's name, which messages use and its set is named after.
        name: String,
        /// Where the copy is.
        path: PathBuf,
    },
    /// Text in memory.
    Text {
        /// What messages call it, and the usual name of its set.
        name: String,
        /// The text itself.
        text: String,
    },
    /// The content of a file, in memory.
    Bytes {
        /// What messages call it, and the usual name of its set.
        name: String,
        /// Whatever a [`Self::File`] may hold.
        bytes: Arc<[u8]>,
    },
}

impl Source {
    /// A [`Source::Text`].
    pub fn text(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self::Text { name: name.into(), text: text.into() }
    }

    /// What messages call it.
    pub(crate) fn name(&self) -> String {
        match self {
            Self::File(path) if path.as_os_str() == "-" => "standard input".to_owned(),
            Self::File(path) => path.display().to_string(),
            Self::Copy { name, .. } | Self::Text { name, .. } | Self::Bytes { name, .. } => {
                name.clone()
            }
        }
    }

    /// All of its text, decoded as an imported file is, up to 64 MiB.
    pub fn read_to_string(&self) -> Result<String> {
        Input::plain(self)?.rest()
    }

    /// Opens it, with pandas's unnamed index of numbers if the caller `keeps_index`. Puzzles have no use for one.
    pub(crate) fn open_with(&self, options: &ReadOptions, keeps_index: bool) -> Result<Input> {
        let mut whole = None;
        let (file, set, bytes): (String, String, Bytes) = match self {
            Self::Text { name, text } => {
                (name.clone(), name.clone(), Box::new(io::Cursor::new(text.clone())))
            }
            Self::Bytes { name, bytes } => {
                whole = Some(Whole::Memory(bytes.clone()));
                (name.clone(), name.clone(), Box::new(io::Cursor::new(bytes.clone())))
            }
            Self::File(path) if path == Path::new("-") => {
                ("standard input".into(), "stdin".into(), Box::new(io::stdin()))
            }
            Self::File(path) | Self::Copy { path, .. } => {
                let bytes = File::open(path).map_err(|error| Error::at_path(path, error))?;
                whole = path.is_file().then_some(Whole::File(path));
                let name = PathBuf::from(self.name());
                let packed = name.extension().is_some_and(|end| end.eq_ignore_ascii_case("gz"));
                let plain = if packed { name.with_extension("") } else { name };
                let set = plain.file_stem().unwrap_or_default().to_string_lossy().into_owned();
                (self.name(), set, Box::new(bytes))
            }
        };
        let content = unpack(bytes, whole, options.sheet.as_deref(), keeps_index)
            .map_err(|error| error.in_file(&file))?;
        let mut input = Input::new(file, set, content, options);
        input.is_argument = matches!(self, Self::Text { .. });
        Ok(input)
    }
}

impl Open for Source {
    fn open(&self, options: &ReadOptions) -> Result<Input> {
        self.open_with(options, false)
    }
}
