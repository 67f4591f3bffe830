//! `puzzledb import`, and what it shares with `generate`.

use std::path::{Path, PathBuf};

use puzzledb::text::counted;
use puzzledb::{
    Error, Imported, Job, Kind, Plan, Refusal, Result, RowBuffer, RowFile, Source, bail, values,
};

use crate::cli::common::args::{self, PlanArgs, ReadArgs, TargetArgs};
use crate::cli::common::context::Context;
use crate::cli::common::kind_flags::{KindFlags, TakesFlags};
use crate::cli::common::progress::spelt;

/// Load each file as a set named after it: all of it, or nothing
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzledb import sudoku puzzles.csv.gz --solve
  puzzledb import sudoku scraped.txt --skip-bad --rejects bad.csv
  puzzledb import rockse matrix.txt --jumps '[(0,1),(1,0)]'
  puzzledb import rockse Grille.csv Cases.csv Saut.csv --set exam")]
pub(crate) struct Args {
    /// The game
    #[arg(value_parser = args::kind())]
    kind: &'static Kind,
    /// CSV, JSON Lines, Parquet, xlsx, ods or the game's own text formats, gzipped or not; - is standard input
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
    flags: KindFlags<Self>,
}

impl TakesFlags for Args {
    const JOBS: &[Job] = &[Job::Import, Job::Solve];
}

impl Args {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        let plan = plan(self.kind, Job::Import, &self.flags, &self.target, &self.plan)?;
        let read = self.read.options(self.kind.flags_for(Job::Import, &self.flags.given));
        for file in self.files.iter().filter(|file| *file != Path::new("-")) {
            std::fs::metadata(file).map_err(|error| Error::at_path(file, error))?;
        }
        let (db, kind) = (context.write()?, self.kind.name());
        let sources: Vec<_> = self.files.iter().cloned().map(Source::File).collect();
        let loaded = with_rejects(context, self.rejects.as_deref(), &self.files, |refused| {
            db.import_to_solve(kind, &sources, &read, &self.target.target(), plan.as_ref(), refused)
        })?;
        report(context, kind, &loaded.sets);
        plan.map_or(Ok(()), |plan| db.solve_loaded(loaded, &plan))
    }
}

/// How many refused rows are shown one by one.
const REFUSALS_SHOWN: u64 = 10;

/// Runs an import, shows the first rows that it refuses, and writes them all to `path`.
fn with_rejects<T>(
    context: &Context,
    path: Option<&Path>,
    inputs: &[PathBuf],
    import: impl FnOnce(&mut dyn FnMut(Refusal) -> Result<()>) -> Result<T>,
) -> Result<T> {
    let mut writer = path.map(|path| context.create_rows(path, None, inputs)).transpose()?;
    let columns = ["file", "line", "column", "reason", "row"];
    let mut rejects =
        writer.as_mut().map(|writer| RowBuffer::begin(writer, &columns)).transpose()?;
    let mut refused = 0;
    let imported = import(&mut |refusal| {
        refused += 1;
        if refused <= REFUSALS_SHOWN {
            context.note(format!("skipped {}", spelt(&refusal.message())));
        }
        let (Refusal { file, line, column, row, .. }, reason) = (&refusal, spelt(&refusal.reason));
        let row = values![file, *line, *column, &reason, row];
        rejects.as_mut().map_or(Ok(()), |rejects| rejects.row(row))
    });
    if imported.is_ok() || refused > 0 {
        rejects.map(RowBuffer::end).transpose()?;
        writer.map(RowFile::finish).transpose()?;
    }
    if refused > 0 {
        let more = match path {
            Some(path) => format!("; they are in {}", path.display()),
            None if refused > REFUSALS_SHOWN => "; --rejects FILE lists them all".to_owned(),
            None => String::new(),
        };
        context.note(format!("skipped {}{more}", counted(refused, "bad row")));
    }
    imported
}

/// The plan for `--solve`, if it is given. It takes the flags that are not `job`'s.
pub(crate) fn plan(
    kind: &Kind,
    job: Job,
    flags: &KindFlags<impl TakesFlags>,
    target: &TargetArgs,
    plan: &PlanArgs,
) -> Result<Option<Plan>> {
    flags.check(kind, plan.method.as_deref())?;
    let (own, mut solving) = (kind.flags_for(job, &flags.given), flags.given.clone());
    solving.retain(|flag| !own.contains(flag));
    if !target.solve && (plan.any() || !solving.is_empty()) {
        bail!(Usage, "options that say how to solve need --solve");
    }
    Ok(target.solve.then(|| plan.plan(solving)))
}

/// Says what went into each set.
pub(crate) fn report(context: &Context, kind: &str, imported: &[Imported]) {
    imported.iter().for_each(|set| context.note(set.describe(&format!("{kind} puzzle"))));
}
