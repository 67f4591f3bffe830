//! `--output`, for the commands whose rows may go to a file in any format.

use std::path::{Path, PathBuf};

use puzzledb::text::counted;
use puzzledb::{Format, Result, RowSink, RowWriter};

use super::context::Context;

#[derive(clap::Args)]
pub(crate) struct OutputArgs {
    /// Write to this file, in the format of its ending: .csv, .parquet, .xlsx, .json, .jsonl or .md; add .gz to gzip text
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The files that the command reads, which the output must not replace.
    #[arg(skip)]
    pub(crate) reads: Vec<PathBuf>,
}

impl OutputArgs {
    /// A name for what goes with the file: `marks-feedback` beside `marks.xlsx`; with no file, `feedback`.
    pub(crate) fn beside(&self, word: &str) -> PathBuf {
        let file = self.output.as_deref().filter(|path| path.extension().is_some());
        file.map_or(word.into(), |path| {
            path.with_file_name(format!(
                "{}-{word}",
                path.file_stem().unwrap_or_default().display()
            ))
        })
    }

    /// Runs `job`, whose rows go to the file, or else to standard output, where they are `usual` unless
    /// the user has named a format.
    pub(crate) fn write<T>(
        &self,
        context: &Context,
        usual: Format,
        job: impl FnOnce(&mut dyn RowSink) -> Result<T>,
    ) -> Result<T> {
        let Some(path) = self.output.as_deref().filter(|&path| path != Path::new("-")) else {
            let mut style = context.style();
            style.format = context.format().unwrap_or(usual);
            return job(&mut RowWriter::new(context.out(), style)?);
        };
        let mut file = context.create_rows(path, context.format(), &self.reads)?;
        let value = job(&mut file)?;
        context.note(match file.has_result() {
            true => format!("wrote {} to {}", counted(file.finish()?, "row"), path.display()),
            false => format!("the SQL selects nothing, so {} is not written", path.display()),
        });
        Ok(value)
    }
}
