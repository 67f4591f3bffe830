//! `puzzledb export`.

use std::path::{Path, PathBuf};

use super::{Context, args};
use crate::error::{Error, Result, counted};
use crate::ops::export::Request;
use crate::ops::registry::Jobs;
use crate::write::{Format, Style};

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
    kind: &'static Jobs,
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

fn format_of(path: &Path) -> Result<Option<Format>> {
    Ok(match &*path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase() {
        "json" => Some(Format::Json),
        "jsonl" | "ndjson" => Some(Format::Jsonl),
        "md" => Some(Format::Markdown),
        end @ ("gz" | "tsv" | "xlsx" | "parquet") => {
            return Err(Error::usage(format!(
                "export does not write .{end}; write .csv, or pipe it into a converter"
            )));
        }
        _ => None,
    })
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        self.method.iter().try_for_each(|method| self.kind.check_method(method))?;
        let output = self.output.filter(|path| path != Path::new("-"));
        let format = match (context.format(), &output) {
            (None, Some(path)) => format_of(path)?,
            (format, _) => format,
        };
        let style = Style { format: format.unwrap_or(Format::Csv), ..context.style() };
        let (db, request) = (
            context.read()?,
            Request { set: self.set, method: self.method, condition: self.condition },
        );
        let Some(path) = output else {
            return (self.kind.export)(&db, &request, &mut context.out(), style).map(drop);
        };
        let mut file = context.create(&path)?;
        let count =
            (self.kind.export)(&db, &request, &mut file, Style { terminal: false, ..style })?;
        file.finish()?;
        context.note(format!("wrote {} to {}", counted(count, "row"), path.display()));
        Ok(())
    }
}
