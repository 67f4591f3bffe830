//! `puzzledb import`, and what it shares with `generate`.

use std::path::{Path, PathBuf};

use super::Context;
use super::args::{self, IMPORT, KindFlags, PlanArgs, ReadArgs, SOLVE, TargetArgs};
use crate::error::{Error, Result, counted};
use crate::flags::{Flags, Job};
use crate::ops::import::{Files, Imported};
use crate::ops::registry::Jobs;
use crate::ops::solve::Plan;
use crate::read::Source;
use crate::store::Db;
use crate::store::puzzles::Span;

/// Load each file as a set named after it: all of it, or nothing
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzledb import sudoku puzzles.csv.gz --solve
  puzzledb import sudoku scraped.txt --skip-bad --rejects bad.csv
  puzzledb import rockse matrix.txt --jumps '[(0,1),(1,0)]'
  puzzledb import rockse Grille.csv Cases.csv Saut.csv --set exam")]
pub(super) struct Args {
    /// The game
    #[arg(value_parser = args::kind())]
    kind: &'static Jobs,
    /// CSV, JSON Lines or the game's own text formats, gzipped or not; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    target: TargetArgs,
    #[command(flatten)]
    read: ReadArgs,
    /// With --skip-bad, write the refused rows and their reasons here
    #[arg(long, value_name = "FILE", requires = "skip_bad")]
    rejects: Option<PathBuf>,
    #[command(flatten)]
    plan: PlanArgs,
    #[command(flatten)]
    flags: KindFlags<{ IMPORT | SOLVE }>,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let (flags, plan) =
            split_flags(self.kind, Job::Import, &self.flags.0, &self.target, &self.plan)?;
        for file in self.files.iter().filter(|file| *file != Path::new("-")) {
            std::fs::metadata(file).map_err(|error| Error::file(file, error))?;
        }
        let sources = self.files.into_iter().map(Source::File).collect();
        let files = Files {
            sources,
            options: self.read.options(),
            flags,
            skip_bad: self.read.skip_bad,
            rejects: self.rejects,
        };
        let db = context.write()?;
        let imported = (self.kind.import)(&db, &files, &self.target.target())?;
        conclude(&db, self.kind, &imported, plan.as_ref())
    }
}

/// The flags of `job`, and the plan for `--solve` if it is given.
pub(super) fn split_flags(
    kind: &Jobs,
    job: Job,
    flags: &Flags,
    target: &TargetArgs,
    plan: &PlanArgs,
) -> Result<(Flags, Option<Plan>)> {
    kind.check_flags(&[job, Job::Solve(&[])], plan.method.as_deref(), flags)?;
    let own = kind.flags_for(job, flags);
    let solving: Flags = flags.iter().filter(|(name, _)| !own.is_set(name)).collect();
    if !target.solve && (plan.any() || !solving.is_empty()) {
        return Err(Error::usage("options that say how to solve need --solve"));
    }
    Ok((own, target.solve.then(|| plan.plan(solving))))
}

/// Says what went into each set, and solves them if there is a plan.
pub(super) fn conclude(
    db: &Db,
    kind: &Jobs,
    imported: &[Imported],
    plan: Option<&Plan>,
) -> Result<()> {
    let puzzles = |count| counted(count, &format!("{} puzzle", kind.name));
    for Imported { set, added, already_there, removed } in imported {
        if *added > 0 {
            let replacing =
                if *removed > 0 { format!(", in place of {removed}") } else { String::new() };
            db.monitor.note(&format!("added {} to the set `{set}`{replacing}", puzzles(*added)));
        }
        if *already_there > 0 {
            db.monitor.note(&format!(
                "the set `{set}` already holds {}: nothing added",
                match already_there {
                    1 => "this puzzle".to_owned(),
                    count => format!("these {count} puzzles"),
                }
            ));
        }
    }
    for (plan, Imported { set, .. }) in plan.into_iter().cycle().zip(imported) {
        (kind.solve)(db, Span::of(&db.set(set, None)?), plan)?;
    }
    Ok(())
}
