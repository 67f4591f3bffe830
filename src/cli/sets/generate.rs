//! `puzzledb generate`.

use puzzledb::{Database, GenerateOptions, Job, Kind, Result, ShowOptions, ValueRef, fresh_seed};

use crate::cli::common::args::{self, PlanArgs, TargetArgs};
use crate::cli::common::context::Context;
use crate::cli::common::kind_flags::{KindFlags, TakesFlags};
use crate::cli::sets::import;
use crate::cli::show;

/// Make puzzles; the same seed gives the same set on any machine
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzledb generate rockse --count 100 --size 50 --bonus-cells 8 --seed 1
  puzzledb generate sudoku --count 1000 --grade hard --set training --solve")]
pub(crate) struct Args {
    /// The game
    #[arg(value_parser = args::kind())]
    kind: &'static Kind,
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
    flags: KindFlags<Self>,
}

impl TakesFlags for Args {
    const JOBS: &[Job] = &[Job::Solve, Job::Generate];
}

impl Args {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        let plan = import::plan(self.kind, Job::Generate, &self.flags, &self.target, &self.plan)?;
        let mut options = GenerateOptions::default();
        (options.count, options.threads) = (self.count, self.plan.threads);
        options.flags = self.kind.flags_for(Job::Generate, &self.flags.given);
        options.seed = self.seed.unwrap_or_else(fresh_seed);
        let (db, target) = (context.write()?, self.target.target());
        let imported = db.generate(self.kind.name(), &options, &target)?;
        if self.seed.is_none() && self.count.is_some() && target.set.is_some() {
            context.note(format!("--seed {} makes these again", options.seed));
        }
        import::report(context, self.kind.name(), &imported);
        if let Some(plan) = &plan {
            db.solve_loaded(imported.clone().into(), plan)?;
        }
        match &imported[..] {
            [only] if only.added + only.already_there == 1 => {
                show_last(context, &db, self.kind, &only.set, plan.is_some())
            }
            _ => Ok(()),
        }
    }
}

/// Draws a set's newest puzzle: on a terminal, or else as a note, since a pipe gets nothing from this command.
fn show_last(
    context: &Context,
    db: &Database,
    kind: &Kind,
    set: &str,
    is_solved: bool,
) -> Result<()> {
    let last = db.sql(
        "SELECT max(id) FROM puzzle WHERE kind = :kind AND set_name = CAST(:set AS TEXT)",
        &[("kind", kind.name()), ("set", set)],
    )?;
    let mut options = ShowOptions::default();
    (options.puzzle_only, options.width) = (!is_solved, context.width());
    let id = ValueRef::from(&last.rows[0][0]).to_string();
    let drawing = show::with_heading(&db.show(kind.name(), &id, &options, context.ink())?);
    match options.width {
        Some(_) => context.print(drawing),
        None => {
            drawing.lines().for_each(|line| context.note(line));
            Ok(())
        }
    }
}
