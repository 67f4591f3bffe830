//! `puzzledb mend`.

use puzzledb::Result;
use puzzledb::text::counted;

use super::args::SelectArgs;
use super::context::Context;

/// Store missing values as NULL and numbers as numbers in the other columns of older imports
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  puzzledb mend\n  puzzledb mend --set kaggle")]
pub(super) struct Args {
    #[command(flatten)]
    select: SelectArgs,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let mended = context.write_existing()?.mend(&self.select.selection())?;
        context.note(format!("mended {}", counted(mended, "puzzle")));
        Ok(())
    }
}
