//! `puzzledb sets` and `puzzledb remove`.

use super::Context;
use crate::error::{Result, counted};
use crate::ops::sets;
use crate::rows::Value;
use crate::store::{Db, Status};

/// List the sets, and how many of their puzzles have each status
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  puzzledb sets\n  puzzledb sets --format json")]
pub(super) struct ListArgs {}

impl ListArgs {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        list(context, &context.read()?)
    }
}

pub(super) fn list(context: &Context, db: &Db) -> Result<()> {
    let summaries = sets::summaries(db)?;
    let columns =
        [&["set_name", "kind", "puzzles", "pending"], &Status::ALL.map(Status::name)[..]].concat();
    context.table(&columns, |printer| {
        summaries.iter().try_for_each(|summary| {
            let counts = [summary.puzzles, summary.pending()].into_iter().chain(summary.statuses);
            printer.row(
                [&summary.set.name, &summary.set.kind]
                    .map(Value::from)
                    .into_iter()
                    .chain(counts.map(Value::from)),
            )
        })
    })
}

/// Delete a set, with its puzzles and their results
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  puzzledb remove --set demo-rockse")]
pub(super) struct RemoveArgs {
    /// The set to delete
    #[arg(long, value_name = "NAME")]
    set: String,
}

impl RemoveArgs {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let removed = sets::remove(&context.write_existing()?, &self.set)?;
        context.note(format!(
            "removed the set `{}` and its {}",
            self.set,
            counted(removed, "puzzle")
        ));
        Ok(())
    }
}
