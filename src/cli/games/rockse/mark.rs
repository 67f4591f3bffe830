//! `puzzledb rockse mark`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use puzzledb::rockse::{SqlMarker, SqlQuestion, SqlVerdict};
use puzzledb::text::counted;
use puzzledb::{Error, Result, Source, bail, fault, values};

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
