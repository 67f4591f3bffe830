//! `puzzledb answer`.

use super::Context;
use super::args::{self, IMPORT, KindFlags, PlanArgs, ReadArgs, SOLVE};
use crate::error::Result;
use crate::flags::Job;
use crate::ops::import::Files;
use crate::ops::registry::Jobs;
use crate::read::Source;

type OwnFlags = KindFlags<{ IMPORT | SOLVE }>;

/// Solve one puzzle, or a stream of them, without a database
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzledb answer rockse '[[2,-4],[1,7]]' --jumps '[(0,1),(1,0)]'
  puzzledb answer queens 8
  puzzledb answer sudoku - --format csv < puzzles.txt")]
pub(super) struct Args {
    /// The game
    #[arg(value_parser = args::kind())]
    kind: &'static Jobs,
    /// The puzzle, or - for standard input in any format that `import` reads
    #[arg(allow_hyphen_values = true)]
    puzzle: String,
    #[command(flatten)]
    plan: PlanArgs,
    #[command(flatten)]
    read: ReadArgs,
    #[command(flatten)]
    flags: OwnFlags,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let (kind, flags) = (self.kind, &self.flags.0);
        kind.check_flags(&OwnFlags::jobs(), self.plan.method.as_deref(), flags)?;
        let source = match self.puzzle.as_str() {
            "-" => Source::File("-".into()),
            _ => Source::Text("the puzzle".to_owned(), self.puzzle),
        };
        let files = Files {
            sources: vec![source],
            options: self.read.options(),
            flags: kind.flags_for(Job::Import, flags),
            skip_bad: self.read.skip_bad,
            rejects: None,
        };
        let plan = self.plan.plan(kind.flags_for(Job::Solve(&[]), flags));
        (kind.answer)(&files, &plan, &context.monitor, &mut context.out(), context.style())
    }
}
