//! `puzzledb report`.

use std::io::Write;
use std::path::PathBuf;

use puzzledb::{Error, Kind, PageOptions, Result, expect_ending};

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
    /// The file to write [default: report.html, or worksheet.html for a worksheet if a report is there]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let (selection, mut options) =
            (args::selection(self.kind, self.set), PageOptions::default());
        options.limit = self.limit;
        let db = context.read()?;
        let output = self.output.map_or_else(|| usual_name(self.worksheet), Ok)?;
        let mut file = context.create(&output)?;
        expect_ending(&output, &["html", "htm"])?;
        let page = if self.worksheet {
            db.worksheet(&selection, &options)?
        } else {
            db.report(&selection, &options)?
        };
        file.write_all(page.as_bytes())?;
        file.finish()?;
        context.note(format!("wrote {}", output.display()));
        Ok(())
    }
}

/// A name that holds nothing yet, or an earlier page of the same sort.
fn usual_name(is_worksheet: bool) -> Result<PathBuf> {
    let (sort, names) = match is_worksheet {
        true => ("worksheet", &["report.html", "worksheet.html"][..]),
        false => ("report", &["report.html"][..]),
    };
    let body = format!("<body class=\"{sort}\">");
    let is_free = |name: &&&str| match std::fs::read(name) {
        Ok(page) => page.is_empty() || String::from_utf8_lossy(&page).contains(&body),
        Err(_) => true,
    };
    names.iter().find(is_free).map(PathBuf::from).ok_or_else(|| {
        let name = names[names.len() - 1];
        Error::input(format!("{name} is not a {sort} of puzzledb's; give --output {name} to replace it, or another name"))
    })
}
