//! `puzzledb merge`.

use std::path::PathBuf;

use puzzledb::text::counted;
use puzzledb::{Result, ValueRef};

use super::common::context::Context;

/// Bring the results of shards home; merging a shard again changes nothing
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  puzzledb merge shards/*.db")]
pub(super) struct Args {
    /// Files that `shard` wrote from this database
    #[arg(value_name = "SHARD", required = true)]
    shards: Vec<PathBuf>,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let merged = context.write_existing()?.merge(&self.shards)?;
        let derived: u64 = merged.iter().map(|it| it.derived).sum();
        if derived > 0 {
            context
                .note(format!("took ratings, steps or forms for {}", counted(derived, "puzzle")));
        }
        context.table(&["file", "results", "known", "pieces", "skipped", "unsolved"], |table| {
            self.shards.iter().zip(merged).try_for_each(|(path, it)| {
                let counts =
                    [it.results, it.known, it.pieces, it.skipped, it.unsolved].map(ValueRef::from);
                table.row([(&*path.to_string_lossy()).into()].into_iter().chain(counts))
            })
        })
    }
}
