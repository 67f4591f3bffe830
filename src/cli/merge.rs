//! `puzzledb merge`.

use std::path::PathBuf;

use super::Context;
use crate::error::Result;
use crate::ops::merge::{self, Merged};
use crate::rows::Value;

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
        let db = context.write_existing()?;
        db.refuse_shard("merge into")?;
        self.shards.iter().try_for_each(|path| merge::open(&db, path).map(drop))?;
        context.table(&["file", "results", "known", "pieces", "skipped", "unsolved"], |printer| {
            self.shards.iter().try_for_each(|path| {
                let Merged { results, known, pieces, skipped, unsolved } =
                    merge::merge(&db, &merge::open(&db, path)?)?;
                let counts = [results, known, pieces, skipped, unsolved].map(Value::from);
                printer.row([(&*path.to_string_lossy()).into()].into_iter().chain(counts))
            })
        })
    }
}
