//! `puzzledb report`.

use std::io::Write;
use std::path::PathBuf;

use super::{Context, args};
use crate::error::Result;
use crate::ops::registry::{Jobs, Selection};
use crate::ops::report;

/// Write one self-contained HTML page of charts and pictures, or a worksheet to print
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzledb report --output report.html
  puzzledb report --worksheet --set demo-sudoku --output handout.html")]
pub(super) struct Args {
    /// Only puzzles of this kind
    #[arg(value_parser = args::kind())]
    kind: Option<&'static Jobs>,
    /// Only this set
    #[arg(long, value_name = "NAME")]
    set: Option<String>,
    /// Lay one set out for printing, with the answers on their own pages
    #[arg(long)]
    worksheet: bool,
    /// The most puzzles to draw of each set [default: 6; 120 in a worksheet]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    /// The file to write
    #[arg(long, short, value_name = "FILE", default_value = "report.html")]
    output: PathBuf,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let selection =
            Selection { kind: self.kind.map(|kind| kind.name.to_owned()), set: self.set, id: None };
        let db = context.read()?;
        let page = db.snapshot(|| match self.worksheet {
            true => report::worksheet(&db, &selection, self.limit.unwrap_or(120)),
            false => report::report(&db, &selection, self.limit.unwrap_or(6)),
        })?;
        let mut file = context.create(&self.output)?;
        file.write_all(page.as_bytes())?;
        file.finish()?;
        context.note(format!("wrote {}", self.output.display()));
        Ok(())
    }
}
