//! A worksheet that is laid out, and the one or two files that it goes to.

use std::io::Write;
use std::path::{Path, PathBuf};

use puzzledb_games::model::{ErrorKind, OPTION, Result, bail};

use super::pages::Pages;
use crate::files::write::ending::{Ending, expect_ending};
use crate::files::write::file::OutputFile;

/// A worksheet's two parts, to print together or apart.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Worksheet {
    /// What is handed out.
    pub questions: Pages,
    /// What it is marked by.
    pub key: Pages,
}

impl Worksheet {
    /// The questions, and then the key.
    pub fn whole(self) -> Pages {
        let Self { mut questions, key } = self;
        questions.pages.extend(key.pages);
        questions
    }
}

/// A file that is a PDF if its name says so, and else HTML.
struct PagesFile {
    file: OutputFile,
    is_pdf: bool,
}

impl PagesFile {
    fn create(path: &Path, protected: &[&Path]) -> Result<Self> {
        let file = OutputFile::create(path, protected.iter().copied())?;
        expect_ending(path, &["pdf", "html", "htm"])?;
        Ok(Self { file, is_pdf: Ending::of(path).format == Some("pdf") })
    }

    fn write(&mut self, pages: &Pages) -> Result<()> {
        let content = if self.is_pdf { pages.pdf() } else { Ok(pages.html().into_bytes()) };
        let content = content.map_err(|error| match error.kind() {
            ErrorKind::Input => error.followed_by("a worksheet in HTML can have any script"),
            _ => error,
        })?;
        self.file.write_all(&content)?;
        Ok(self.file.flush()?)
    }
}

/// The file of a worksheet, and perhaps another for its key. Neither is replaced until both are written.
pub struct WorksheetFiles {
    output: PagesFile,
    key: Option<PagesFile>,
}

impl WorksheetFiles {
    /// Starts them. Neither may be one of `protected`, the files that the job reads.
    pub fn create(output: &Path, key: Option<&Path>, protected: &[&Path]) -> Result<Self> {
        if key.is_some_and(|key| resolved(key) == resolved(output)) {
            bail!(Usage, "{OPTION}key and {OPTION}output name the same file");
        }
        let create = |path| PagesFile::create(path, protected);
        Ok(Self { output: create(output)?, key: key.map(create).transpose()? })
    }

    /// Writes them, and puts them in place.
    pub fn finish(mut self, worksheet: Worksheet) -> Result<()> {
        match self.key {
            None => self.output.write(&worksheet.whole())?,
            Some(mut key) => {
                self.output.write(&worksheet.questions)?;
                key.write(&worksheet.key)?;
                key.file.finish()?;
            }
        }
        self.output.file.finish()
    }
}

/// The one name of a file, which need not exist yet.
fn resolved(path: &Path) -> PathBuf {
    let path = Path::new(".").join(path);
    let in_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_folder).unwrap_or(path)
}
