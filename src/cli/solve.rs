//! `puzzledb solve`.

use puzzledb::{Job, Result};

use super::common::args::{PlanArgs, SelectArgs};
use super::common::context::Context;
use super::common::kind_flags::{KindFlags, TakesFlags};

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
    pub(super) again: bool,
    #[command(flatten)]
    flags: KindFlags<Self>,
}

impl TakesFlags for Args {
    const JOBS: &[Job] = &[Job::Solve];
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let mut plan = self.plan.plan(self.flags.given);
        plan.again = self.again;
        let db = context.write_existing()?;
        if db.solve_selection(&self.select.selection(), &plan)?.is_empty() {
            context.note("the database holds no puzzles; `import`, `generate` or `demo` adds some");
        }
        Ok(())
    }
}
