//! `puzzledb show`.

use std::path::{Path, PathBuf};

use puzzledb::text::printable;
use puzzledb::{Job, Kind, Result, ShowOptions, Shown, bail};

use super::common::args;
use super::common::context::Context;
use super::common::kind_flags::{KindFlags, TakesFlags};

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
    kind: &'static Kind,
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
    flags: KindFlags<Self>,
}

impl TakesFlags for Args {
    const JOBS: &[Job] = &[Job::Show];
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        self.flags.check(self.kind, self.method.as_deref())?;
        let is_svg =
            |path: &Path| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("svg"));
        if let Some(path) = self.output.as_deref().filter(|path| !is_svg(path)) {
            bail!(Usage, "found {}, expected a name that ends in .svg", path.display());
        }
        let mut options = ShowOptions::default();
        (options.method, options.puzzle_only, options.flags) =
            (self.method, self.puzzle_only, self.flags.given);
        options.width = context.width();
        let (db, kind) = (context.read()?, self.kind.name());
        let Some(path) = self.output else {
            let shown = db.show(kind, &self.id, &options, context.ink())?;
            return context.print(with_heading(&shown));
        };
        context.save_picture(&path, db.picture(kind, &self.id, &options)?.drawing)
    }
}

pub(super) fn with_heading(shown: &Shown) -> String {
    format!("{}\n{}", printable(&shown.caption.to_string()), shown.drawing)
}
