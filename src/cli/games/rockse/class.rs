//! `puzzledb rockse mark` and `puzzledb rockse lab`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use puzzledb::rockse::{self, Lab, SqlMarker, SqlQuestion, SqlVerdict};
use puzzledb::text::counted;
use puzzledb::{Error, Language, Result, Selection, Source, bail, fault, values};

use crate::cli::common::args::seconds;
use crate::cli::common::context::Context;

/// Mark answers to question 0a, 0b or 0c, with no database
#[derive(clap::Args)]
#[command(after_help = "\
Each answer is run on every cell of grids that are built to show up mistakes. The verdict is `correct`,
`wrong`, with the smallest counterexample, or `error`. Either of the last two makes the exit status 1.

Examples:
  puzzledb rockse mark 0b answers/
  puzzledb rockse mark 0c */0c.sql --format csv > marks.csv")]
pub(super) struct MarkArgs {
    /// 0a, 0b or 0c
    question: SqlQuestion,
    /// Files of one query each, or folders of .sql and .txt files
    #[arg(value_name = "FILE_OR_FOLDER", required = true)]
    answers: Vec<PathBuf>,
    /// The seed of the grids
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    #[arg(long, value_name = "SECS", value_parser = seconds,
        help = format!("The most time for one answer [default: {}]", SqlMarker::DEFAULT_TIMEOUT.as_secs()))]
    timeout: Option<Duration>,
}

impl MarkArgs {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        context.outlast_reader();
        let (mut marker, mut files) = (SqlMarker::new(self.question), Vec::new());
        (marker.seed, marker.timeout) = (self.seed, self.timeout.unwrap_or(marker.timeout));
        for path in &self.answers {
            files.extend(answers_in(context, path)?);
        }
        if files.is_empty() {
            bail!("found no .sql or .txt file");
        }
        let mut correct = 0;
        context.table(&["file", "verdict", "detail"], |table| {
            files.iter().try_for_each(|file| {
                let mark = marker.mark(&Source::File(file.clone()), &context.monitor)?;
                correct += usize::from(mark.verdict == SqlVerdict::Correct);
                table.row(values![&*file.to_string_lossy(), mark.verdict.name(), &mark.detail])
            })
        })?;
        match files.len() - correct {
            0 => Ok(()),
            others => Err(fault!("not correct: {others} of {}", counted(files.len(), "answer"))),
        }
    }
}

/// A file itself, or the answers in a folder and below, in order. What is hidden is passed over.
fn answers_in(context: &Context, path: &Path) -> Result<Vec<PathBuf>> {
    if path == "-"
        || !std::fs::metadata(path).map_err(|error| Error::at_path(path, error))?.is_dir()
    {
        return Ok(vec![path.to_owned()]);
    }
    let is_hidden = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() > 0 && (name.starts_with('.') || name == "__MACOSX")
    };
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(path)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| !is_hidden(entry))
    {
        let file = entry.map_err(Error::input)?.into_path();
        if file.is_file()
            && file.extension().is_some_and(|end| {
                end.eq_ignore_ascii_case("sql") || end.eq_ignore_ascii_case("txt")
            })
        {
            files.push(file);
        } else if !file.is_dir() {
            context.note(format!("{} is not marked: it is no .sql or .txt file", file.display()));
        }
    }
    Ok(files)
}

/// The most stored grids in a kit.
const MOST_GRIDS: usize = 100;

/// Write a kit for a class: a database, Python grids and test cases, and the key apart
#[derive(clap::Args)]
#[command(after_help = "\
Hand out FOLDER/student, which holds no answer. To mark a student's Python:
  python3 FOLDER/student/run.py theirs.py FOLDER/key/results.py

Examples:
  puzzledb rockse lab --output lab
  puzzledb rockse lab --output tp --set exam --lang fr")]
pub(super) struct LabArgs {
    /// The folder to write it in
    #[arg(long, short, value_name = "FOLDER")]
    output: PathBuf,
    /// Take this set's grids [default: the paper's example and seven new ones]
    #[arg(long, value_name = "NAME")]
    set: Option<String>,
    /// The same seed gives the same kit
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// The language of the instructions: en or fr
    #[arg(long, value_name = "CODE", default_value = "en")]
    lang: Language,
    /// Replace files that hold something else
    #[arg(long)]
    replace: bool,
}

impl LabArgs {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let mut lab = match &self.set {
            Some(set) => Lab::new(rockse::lab_grids(
                &context.read()?,
                &Selection::of_set(set),
                MOST_GRIDS + 1,
            )?),
            None => Lab::seeded(self.seed)?,
        };
        if lab.grids.len() > MOST_GRIDS {
            bail!("a kit has at most {MOST_GRIDS} grids; `subset --sample` makes a smaller set");
        }
        (lab.seed, lab.language) = (self.seed, self.lang);
        let files = lab.files(&context.monitor.budget())?;
        let files: Vec<_> =
            files.into_iter().map(|(path, bytes)| (self.output.join(path), bytes)).collect();
        let differs = |(path, bytes): &&(PathBuf, Vec<u8>)| {
            std::fs::read(path).is_ok_and(|old| old != *bytes)
        };
        if let Some((path, _)) = files.iter().find(differs).filter(|_| !self.replace) {
            bail!("{} holds something else; give --replace, or another folder", path.display());
        }
        for (path, bytes) in &files {
            let written = std::fs::create_dir_all(path.parent().unwrap_or(path))
                .and_then(|()| std::fs::write(path, bytes));
            written.map_err(|error| Error::at_path(path, error))?;
        }
        let [student, key] = ["student", "key"].map(|folder| self.output.join(folder));
        context.note(format!(
            "wrote {} to {}, and their key to {}",
            counted(lab.grids.len(), "grid"),
            student.display(),
            key.display()
        ));
        Ok(())
    }
}
