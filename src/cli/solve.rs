//! `puzzledb solve`.

use super::Context;
use super::args::{KindFlags, PlanArgs, SOLVE, SelectArgs};
use crate::error::Result;
use crate::ops::solve::{self, Plan};

/// Solve what has no result yet, on every core; after Ctrl-C it goes on where it stopped
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzledb solve
  puzzledb solve rockse --method greedy --horizon 3
  puzzledb solve --set large --timeout 10    # a larger timeout later retries what this cuts short")]
pub(super) struct Args {
    #[command(flatten)]
    select: SelectArgs,
    #[command(flatten)]
    plan: PlanArgs,
    /// Also solve what has a result; a better stored answer is kept
    #[arg(long)]
    again: bool,
    #[command(flatten)]
    flags: KindFlags<SOLVE>,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let plan = Plan { again: self.again, ..self.plan.plan(self.flags.0) };
        if solve::solve_all(&context.write()?, &self.select.selection(), &plan)?.is_empty() {
            context.note("the database holds no puzzles; `import`, `generate` or `demo` adds some");
        }
        Ok(())
    }
}
