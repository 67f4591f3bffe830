//! `puzzledb answer`.

use puzzledb::{Job, Kind, Result, Screen, Source, Value};

use super::common::args::{self, PlanArgs, ReadArgs};
use super::common::context::Context;
use super::common::kind_flags::{KindFlags, TakesFlags};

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
    kind: &'static Kind,
    /// The puzzle, or - for standard input in any format that `import` reads
    #[arg(allow_hyphen_values = true)]
    puzzle: String,
    #[command(flatten)]
    plan: PlanArgs,
    #[command(flatten)]
    read: ReadArgs,
    #[command(flatten)]
    flags: KindFlags<Self>,
}

impl TakesFlags for Args {
    const JOBS: &[Job] = &[Job::Import, Job::Solve];
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let (kind, flags) = (self.kind, &self.flags.given);
        self.flags.check(kind, self.plan.method.as_deref())?;
        let source = match self.puzzle.as_str() {
            "-" => Source::File("-".into()),
            _ => Source::text("the puzzle", self.puzzle),
        };
        let read = self.read.options(kind.flags_for(Job::Import, flags));
        let plan = self.plan.plan(kind.flags_for(Job::Solve, flags));
        let width = context
            .width()
            .filter(|_| context.format().is_none() && !matches!(source, Source::File(_)));
        let Some(screen) = width.map(|width| Screen::new(context.ink(), width)) else {
            return kind.answer(&source, &read, &plan, &context.monitor, &mut context.writer());
        };
        let puzzles = kind.read(&source, &read, &context.monitor)?;
        for solved in kind.solve(&puzzles, &plan, &context.monitor)? {
            context.print(solved.drawing(&[], screen)? + "\n")?;
            let mut filled = [vec![("name", Value::of(solved.name()))], solved.result()].concat();
            filled.retain(|(_, value)| *value != Value::Null);
            let columns: Vec<_> = filled.iter().map(|(name, _)| name).collect();
            context.table(&columns, |out| out.row(filled.iter().map(|(_, value)| value.into())))?;
        }
        Ok(())
    }
}
