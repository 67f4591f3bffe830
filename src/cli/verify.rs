//! `puzzledb verify`.

use super::Context;
use super::args::{KindFlags, SelectArgs, VERIFY};
use crate::error::{Error, Result, counted};
use crate::flags::Job;
use crate::ops::verify::{self, Problem};
use crate::write::{Format, Printer};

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
    flags: KindFlags<VERIFY>,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let (db, selection, flags) = (context.read()?, self.select.selection(), &self.flags.0);
        verify::check_file(&db)?;
        let (mut out, mut checked, mut problems) = (context.out(), 0, 0);
        let mut printer =
            Printer::new(&mut out, context.style(), &["kind", "id", "method", "options", "fault"]);
        for (kind, span) in selection.spans(&db)? {
            if selection.kind.is_some() {
                kind.check_flags(&[Job::Verify], None, flags)?;
            }
            checked +=
                (kind.verify)(&db, span, flags, &mut |Problem { kind, id, method, fault }| {
                    problems += 1;
                    let (name, options) =
                        method.as_ref().map(|method| (&method.name, &method.options)).unzip();
                    printer.row([
                        kind.into(),
                        id.into(),
                        name.into(),
                        options.into(),
                        (&fault).into(),
                    ])
                })?;
        }
        // A program wants its header or empty array; a person does not.
        if problems > 0 || context.style().format != Format::Table {
            printer.finish()?;
        }
        let summary =
            format!("checked {}: {}", counted(checked, "result"), counted(problems, "fault"));
        if problems > 0 {
            return Err(Error::input(summary));
        }
        context.note(summary);
        Ok(())
    }
}
