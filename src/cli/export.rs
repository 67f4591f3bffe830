//! `puzzledb export`.

use std::path::{Path, PathBuf};

use puzzledb::text::counted;
use puzzledb::{ExportOptions, Format, Kind, Result, TextWriter};

use super::args;
use super::context::Context;

/// Write puzzles with their other columns and results, in a form that imports again
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzledb export sudoku --set training --output solved.csv
  puzzledb export sudoku --where \"grade = 'hard' AND extra ->> 'rating' > 5\"
  puzzledb export rockse --method greedy --format jsonl")]
pub(super) struct Args {
    /// The game
    #[arg(value_parser = args::kind())]
    kind: &'static Kind,
    /// Only this set
    #[arg(long, value_name = "NAME")]
    set: Option<String>,
    /// This method's results, rather than each puzzle's best
    #[arg(long)]
    method: Option<String>,
    /// Only rows that meet this condition on the result view's columns, position or extra
    #[arg(long = "where", value_name = "SQL")]
    condition: Option<String>,
    /// Write to this file; .json, .jsonl and .md choose the format
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        self.kind.check_flags(&[], self.method.as_deref(), &[])?;
        let output = self.output.filter(|path| path != Path::new("-"));
        let format = match (context.format(), &output) {
            (None, Some(path)) => Format::of_path(path)?,
            (format, _) => format,
        };
        let mut style = context.style();
        style.format = format.unwrap_or(Format::Csv);
        style.terminal &= output.is_none();
        let (mut selection, mut options) =
            (args::selection(Some(self.kind), self.set), ExportOptions::default());
        (selection.condition, options.method) = (self.condition, self.method);
        let db = context.read()?;
        let Some(path) = output else {
            return db
                .export_selection(&selection, &options, &mut TextWriter::new(context.out(), style))
                .map(drop);
        };
        let mut writer = TextWriter::new(context.create(&path)?, style);
        let count = db.export_selection(&selection, &options, &mut writer)?;
        writer.into_inner().finish()?;
        context.note(format!("wrote {} to {}", counted(count, "row"), path.display()));
        Ok(())
    }
}
