//! `puzzledb report`.

use std::io::Write;
use std::path::PathBuf;

use puzzledb::{Kind, PageOptions, Result};

use super::args;
use super::context::Context;

/// Write one self-contained HTML page of charts and pictures, or a worksheet to print
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzledb report --output report.html
  puzzledb report --worksheet --set demo-sudoku --output handout.html")]
pub(super) struct Args {
    /// Only puzzles of this kind
    #[arg(value_parser = args::kind())]
    kind: Option<&'static Kind>,
    /// Only this set
    #[arg(long, value_name = "NAME")]
    set: Option<String>,
    /// Lay one set out for printing, with the answers on their own pages
    #[arg(long)]
    worksheet: bool,
    #[arg(long, value_name = "N", help = format!(
        "The most puzzles to draw of each set [default: {}; {} in a worksheet]",
        PageOptions::IN_REPORT,
        PageOptions::IN_WORKSHEET
    ))]
    limit: Option<usize>,
    /// The file to write
    #[arg(long, short, value_name = "FILE", default_value = "report.html")]
    output: PathBuf,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let (selection, mut options) =
            (args::selection(self.kind, self.set), PageOptions::default());
        options.limit = self.limit;
        let db = context.read()?;
        let page = if self.worksheet {
            db.worksheet(&selection, &options)?
        } else {
            db.report(&selection, &options)?
        };
        let mut file = context.create(&self.output)?;
        file.write_all(page.as_bytes())?;
        file.finish()?;
        context.note(format!("wrote {}", self.output.display()));
        Ok(())
    }
}
