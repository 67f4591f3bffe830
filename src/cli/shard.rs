//! `puzzledb shard`.

use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;
use puzzledb::{Job, MAX_SHARDS, Result, ShardOptions, values};

use super::common::args::SelectArgs;
use super::common::context::Context;
use super::common::kind_flags::{KindFlags, TakesFlags};

/// Split the unsolved work into databases that other machines can solve
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzledb shard --parts 8
  parallel puzzledb --db {} solve ::: shards/*.db
  puzzledb merge shards/*.db
  puzzledb shard --parts 8 --lacking ratings    # for `sudoku rate`")]
pub(super) struct Args {
    #[command(flatten)]
    select: SelectArgs,
    /// How many shards to write
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_SHARDS as u64))]
    parts: usize,
    /// The folder to write them in
    #[arg(long, short, value_name = "FOLDER", default_value = "shards")]
    output: PathBuf,
    /// The method that `solve` will use on them
    #[arg(long)]
    method: Option<String>,
    /// Deal the Sudokus that lack these, solved or not: ratings, steps or forms
    #[arg(long, value_name = "WHAT", conflicts_with = "method")]
    lacking: Option<String>,
    #[command(flatten)]
    flags: KindFlags<Self>,
}

impl TakesFlags for Args {
    const JOBS: &[Job] = &[Job::Solve];
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let mut options = ShardOptions::new(self.parts, self.output);
        (options.method, options.flags) = (self.method, self.flags.given);
        options.lacking = self.lacking;
        let shards = context.write_existing()?.shard(&self.select.selection(), &options)?;
        context.table(&["file", "puzzles"], |table| {
            shards.iter().try_for_each(|shard| {
                table.row(values![&*shard.path.to_string_lossy(), shard.puzzles])
            })
        })
    }
}
