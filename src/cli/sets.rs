//! `puzzledb sets` and `puzzledb remove`.

use puzzledb::text::counted;
use puzzledb::{Database, Result, Status};

use super::context::Context;

/// List the sets, and how many of their puzzles have each status
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  puzzledb sets\n  puzzledb sets --format json")]
pub(super) struct ListArgs {}

impl ListArgs {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        list(context, &context.read()?)
    }
}

pub(super) fn list(context: &Context, db: &Database) -> Result<()> {
    let (sets, mut columns) = (db.sets()?, vec!["set_name", "kind", "puzzles", "pending"]);
    columns.extend(Status::ALL.iter().map(|status| status.name()));
    context.table(&columns, |table| {
        sets.iter().try_for_each(|set| {
            let start =
                [(&set.name).into(), (&set.kind).into(), set.puzzles.into(), set.pending.into()];
            table.row(start.into_iter().chain(set.statuses.iter().map(|(_, count)| count.into())))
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
        let removed = context.write_existing()?.remove_set(&self.set)?;
        context.note(format!(
            "removed the set `{}` and its {}",
            self.set,
            counted(removed, "puzzle")
        ));
        Ok(())
    }
}
