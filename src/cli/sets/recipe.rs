//! `puzzledb recipe`.

use puzzledb::Result;

use crate::cli::common::context::Context;

/// Print the commands that make a set again, from its sources on
#[derive(clap::Args)]
#[command(after_help = "\
The first line has a digest of the set's puzzles. A set that is made again has the same.

Examples:
  puzzledb recipe test
  puzzledb recipe test > make-test.sh")]
pub(crate) struct Args {
    /// The set
    set: String,
}

impl Args {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        let recipe = context.read()?.recipe(&self.set)?;
        context.print(&recipe)?;
        if !recipe.is_complete {
            context.note(
                "some puzzles were edited or typed in, so these commands may make another set",
            );
        }
        Ok(())
    }
}
