//! `puzzledb sets`, `puzzledb remove` and `puzzledb rename`.

use puzzledb::text::counted;
use puzzledb::{Database, Error, Result, RowBuffer, RowSink, SetSummary, Status, values};

use crate::cli::common::args::SelectArgs;
use crate::cli::common::context::Context;

/// List the sets, and how many of their puzzles have each status
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  puzzledb sets\n  puzzledb sets --format json")]
pub(crate) struct ListArgs {}

impl ListArgs {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        list(context, &context.read()?)
    }
}

pub(crate) fn list(context: &Context, db: &Database) -> Result<()> {
    write(
        &db.sets()?,
        context.width().is_some() && context.format().is_none(),
        &mut context.writer(),
    )
}

/// A `brief` list leaves out the statuses that no puzzle has.
pub(crate) fn write(sets: &[SetSummary], brief: bool, out: &mut dyn RowSink) -> Result<()> {
    let is_shown = |status: &Status| !brief || sets.iter().any(|set| set.statuses[*status] > 0);
    let statuses: Vec<_> = Status::ALL.iter().copied().filter(is_shown).collect();
    let mut columns = vec!["set_name", "kind", "puzzles", "pending"];
    columns.extend(statuses.iter().map(|status| status.name()));
    let mut table = RowBuffer::begin(out, &columns)?;
    for set in sets {
        let start = values![&set.name, &set.kind, set.puzzles, set.pending];
        table.row(
            start.into_iter().chain(statuses.iter().map(|&status| set.statuses[status].into())),
        )?;
    }
    table.end()
}

/// Delete a set or some puzzles, with their results and attempts
#[derive(clap::Args)]
#[command(after_help = "\
With --id or --where, only those puzzles go. With --set alone, the whole set does.

Examples:
  puzzledb remove --set demo-rockse
  puzzledb remove sudoku --id 12
  puzzledb remove sudoku --set raw --where 'solution_count <> 1'")]
pub(crate) struct RemoveArgs {
    #[command(flatten)]
    select: SelectArgs,
}

impl RemoveArgs {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        let selection = self.select.selection();
        if selection.id.is_some() || selection.condition.is_some() {
            let removed = context.write_existing()?.remove(&selection)?;
            context.note(format!("removed {}", counted(removed, "puzzle")));
            return Ok(());
        }
        let set = selection
            .set
            .as_ref()
            .ok_or_else(|| Error::usage("say what to remove, with --set, --id or --where"))?;
        let db = context.write_existing()?;
        // This fails if the set is not of the kind that was named.
        db.count(&selection)?;
        let removed = counted(db.remove_set(set)?, "puzzle");
        context.note(format!("removed the set `{set}` and its {removed}"));
        Ok(())
    }
}

/// Give a set another name
#[derive(clap::Args)]
#[command(
    override_usage = "puzzledb rename --set <OLD> <NEW>",
    after_help = "Examples:
  puzzledb rename --set stdin kaggle"
)]
pub(crate) struct RenameArgs {
    /// The set
    #[arg(long, value_name = "OLD")]
    set: String,
    /// Its new name
    new: String,
}

impl RenameArgs {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        context.write_existing()?.rename_set(&self.set, &self.new)?;
        context.note(format!("the set `{}` is now `{}`", self.set, self.new));
        Ok(())
    }
}
