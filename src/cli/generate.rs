//! `puzzledb generate`.

use std::hash::{BuildHasher, RandomState};

use super::args::{self, GENERATE, KindFlags, PlanArgs, SOLVE, TargetArgs};
use super::{Context, import};
use crate::error::Result;
use crate::flags::Job;
use crate::ops::generate::Request;
use crate::ops::registry::Jobs;

/// Make puzzles; the same seed gives the same set on any machine
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzledb generate rockse --count 100 --size 50 --bonus-cells 8 --seed 1
  puzzledb generate sudoku --count 1000 --grade hard --set training --solve")]
pub(super) struct Args {
    /// The game
    #[arg(value_parser = args::kind())]
    kind: &'static Jobs,
    /// How many puzzles to make
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1 << 40))]
    count: Option<u64>,
    /// The seed, which also names the set unless --set does [default: a new one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[command(flatten)]
    target: TargetArgs,
    #[command(flatten)]
    plan: PlanArgs,
    #[command(flatten)]
    flags: KindFlags<{ GENERATE | SOLVE }>,
}

/// A seed for a user who gave none, short enough to type again.
pub(super) fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let (flags, plan) =
            import::split_flags(self.kind, Job::Generate, &self.flags.0, &self.target, &self.plan)?;
        let threads = self.plan.threads.unwrap_or_else(crate::monitor::cores);
        let request = Request {
            count: self.count,
            seed: self.seed.unwrap_or_else(fresh_seed),
            threads,
            flags,
        };
        let (db, target) = (context.write()?, self.target.target());
        let imported = (self.kind.generate)(&db, &request, &target)?;
        if self.seed.is_none() && self.count.is_some() && target.set.is_some() {
            context.note(format!("--seed {} makes these again", request.seed));
        }
        import::conclude(&db, self.kind, &imported, plan.as_ref())
    }
}
