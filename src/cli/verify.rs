//! `puzzledb verify`.

use puzzledb::text::counted;
use puzzledb::{Error, Format, Job, Problem, Result, RowBuffer, Verified, VerifyOptions};

use super::args::SelectArgs;
use super::context::Context;
use super::kind_flags::{KindFlags, TakesFlags};

/// Re-check that every stored answer is legal and adds up, and list those that are not
#[derive(clap::Args)]
#[command(after_help = "\
The checkers share no code with the solvers. They do not search, so they cannot confirm that an
answer is optimal or that a puzzle is unsolvable.

Examples:
  puzzledb verify
  puzzledb verify sudoku --given")]
pub(super) struct Args {
    #[command(flatten)]
    select: SelectArgs,
    #[command(flatten)]
    flags: KindFlags<Self>,
}

impl TakesFlags for Args {
    const JOBS: &[Job] = &[Job::Verify];
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let (db, mut options, mut writer) =
            (context.read()?, VerifyOptions::default(), context.writer());
        options.flags = self.flags.given;
        let mut table =
            RowBuffer::begin(&mut writer, &["kind", "id", "method", "options", "fault"])?;
        let Verified { results, problems, .. } =
            db.verify(&self.select.selection(), &options, |problem| {
                let Problem { kind, id, method, fault, .. } = &problem;
                let (name, options) =
                    method.as_ref().map(|method| (&method.name, &method.options)).unzip();
                table.row([(*kind).into(), (*id).into(), name.into(), options.into(), fault.into()])
            })?;
        // A program wants its header or empty array; a person does not.
        if problems > 0 || context.style().format != Format::Table {
            table.end()?;
        }
        let summary =
            format!("checked {}: {}", counted(results, "result"), counted(problems, "fault"));
        if problems > 0 {
            return Err(Error::input(summary));
        }
        context.note(summary);
        Ok(())
    }
}
