//! `puzzledb verify`.

use std::time::Duration;

use clap::builder::RangedU64ValueParser;
use puzzledb::text::counted;
use puzzledb::{Error, Format, Job, Problem, Result, RowBuffer, Verified, VerifyOptions, values};

use super::common::args::{SelectArgs, seconds, threads};
use super::common::context::Context;
use super::common::kind_flags::{KindFlags, TakesFlags};

/// Re-check that every stored answer is legal and adds up, and list those that are not
#[derive(clap::Args)]
#[command(after_help = "\
It also finds results that contradict each other. The checkers share no code with the solvers.

With --deep, plain searches prove again each optimum, lower bound, count and grade, that a list of
words is complete, and that a puzzle is unsolvable. A claim that is beyond the budget is counted
apart: it is neither confirmed nor a fault.

Examples:
  puzzledb verify
  puzzledb verify --deep
  puzzledb verify halma --deep --timeout 60
  puzzledb verify sudoku --given")]
pub(super) struct Args {
    #[command(flatten)]
    select: SelectArgs,
    /// Also prove again what only a search can
    #[arg(long)]
    deep: bool,
    #[arg(long, value_name = "SECS", value_parser = seconds, requires = "deep", help = timeout_help())]
    timeout: Option<Duration>,
    /// The most memory for the proofs about one puzzle [default: 2000]
    #[arg(long, value_name = "MB", requires = "deep", value_parser = RangedU64ValueParser::<usize>::new().range(1..=1 << 30))]
    memory: Option<usize>,
    /// Threads to prove on [default: every core]
    #[arg(long, value_name = "N", value_parser = threads(), requires = "deep")]
    threads: Option<usize>,
    #[command(flatten)]
    flags: KindFlags<Self>,
}

fn timeout_help() -> String {
    let default = VerifyOptions::DEFAULT_TIMEOUT.as_secs();
    format!("The most time for the proofs about one puzzle [default: {default}]")
}

impl TakesFlags for Args {
    const JOBS: &[Job] = &[Job::Verify];
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let (db, mut options, mut writer) =
            (context.read()?, VerifyOptions::default(), context.writer());
        (options.flags, options.deep) = (self.flags.given, self.deep);
        (options.threads, options.timeout) = (self.threads, self.timeout);
        options.memory = self.memory.map(|megabytes| megabytes.saturating_mul(1_000_000));
        if self.deep {
            // The faults found before Ctrl-C may have taken long to find, so they are printed.
            context.signals.wait_for_the_job();
        }
        let mut table =
            RowBuffer::begin(&mut writer, &["kind", "id", "method", "options", "fault"])?;
        let mut has_rows = false;
        let verified = db.verify(&self.select.selection(), &options, |problem| {
            let Problem { kind, id, method, fault, .. } = &problem;
            let (name, options) =
                method.as_ref().map(|method| (&method.name, &method.options)).unzip();
            has_rows = true;
            table.row(values![*kind, *id, name, options, fault])
        });
        // A program wants its header or empty array; a person does not.
        if has_rows || (verified.is_ok() && context.style().format != Format::Table) {
            table.end()?;
        }
        let Verified { results, problems, confirmed, beyond_budget, .. } = verified?;
        let mut summary =
            format!("checked {}: {}", counted(results, "result"), counted(problems, "fault"));
        if self.deep {
            let confirmed = counted(confirmed, "claim");
            summary += &format!("; {confirmed} confirmed, {beyond_budget} beyond the budget");
        }
        if problems > 0 {
            return Err(Error::input(summary));
        }
        context.note(summary);
        Ok(())
    }
}
