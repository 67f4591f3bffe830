//! `puzzledb solve`.

use std::path::Path;

use puzzledb::{Job, Result};

use super::args::{PlanArgs, SelectArgs};
use super::context::Context;
use super::kind_flags::{KindFlags, TakesFlags};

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
    flags: KindFlags<Self>,
}

impl TakesFlags for Args {
    const JOBS: &[Job] = &[Job::Solve];
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let mut plan = self.plan.plan(self.flags.given);
        plan.again = self.again;
        let db = if is_named_like_a_shard(context.path()) {
            context.write_existing()?
        } else {
            context.write()?
        };
        if db.solve_selection(&self.select.selection(), &plan)?.is_empty() {
            context.note("the database holds no puzzles; `import`, `generate` or `demo` adds some");
        }
        Ok(())
    }
}

/// Whether a name is such as `puzzles-7.db`. If that file is missing, a worker has been sent to the wrong
/// place, and must not report success.
fn is_named_like_a_shard(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    stem.rsplit_once('-').is_some_and(|(_, number)| number.parse::<u32>().is_ok())
}
