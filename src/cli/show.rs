//! `puzzledb show`.

use std::io::Write;
use std::path::PathBuf;

use super::Context;
use super::args::{self, KindFlags, SHOW};
use crate::error::{Error, Result};
use crate::flags::Job;
use crate::ops::registry::Jobs;
use crate::ops::show::{Drawing, Request, Shown};
use crate::store::puzzles::Span;
use crate::write::printable;

/// Draw a puzzle and its answer, in the terminal or as SVG
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzledb show rockse 1
  puzzledb show rockse paper --method greedy
  puzzledb show sudoku 1 --puzzle-only --output handout.svg")]
pub(super) struct Args {
    /// The game
    #[arg(value_parser = args::kind())]
    kind: &'static Jobs,
    /// The puzzle's id or name
    id: String,
    /// This method's result, rather than the best
    #[arg(long, conflicts_with = "puzzle_only")]
    method: Option<String>,
    /// Leave the answer out
    #[arg(long)]
    puzzle_only: bool,
    /// Write a picture to this .svg file
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    flags: KindFlags<SHOW>,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        self.kind.check_flags(&[Job::Show], self.method.as_deref(), &self.flags.0)?;
        if let Some(path) = self
            .output
            .as_ref()
            .filter(|path| path.extension().is_none_or(|end| !end.eq_ignore_ascii_case("svg")))
        {
            return Err(Error::usage(format!(
                "found {}, expected a name that ends in .svg",
                path.display()
            )));
        }
        let ink = self.output.is_none().then(|| context.ink());
        let request = Request {
            method: self.method,
            puzzle_only: self.puzzle_only,
            flags: self.flags.0,
            ink,
        };
        let db = context.read()?;
        let shown =
            (self.kind.show)(&db, db.resolve(self.kind.name, &self.id, Span::ALL)?, &request)?;
        let Some(path) = self.output else { return context.print(render(&shown)) };
        let mut file = context.create(&path)?;
        file.write_all(render(&shown).as_bytes())?;
        file.finish()
    }
}

pub(super) fn render(Shown { title, result, drawing }: &Shown) -> String {
    let heading =
        result.as_ref().map_or_else(|| title.clone(), |result| format!("{title}, {result}"));
    match drawing {
        Drawing::Text(text) => format!("{}\n{text}", printable(&heading)),
        Drawing::Picture(svg) => svg.render(&heading, false),
    }
}
