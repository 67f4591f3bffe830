//! `puzzledb shard`.

use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;

use super::Context;
use super::args::{KindFlags, SOLVE, SelectArgs};
use crate::error::Result;
use crate::ops::shard;
use crate::ops::solve::Plan;

/// Split the unsolved work into databases that other machines can solve
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzledb shard --parts 8
  parallel puzzledb --db {} solve ::: shards/*.db
  puzzledb merge shards/*.db")]
pub(super) struct Args {
    #[command(flatten)]
    select: SelectArgs,
    /// How many shards to write
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=400))]
    parts: usize,
    /// The folder to write them in
    #[arg(long, short, value_name = "FOLDER", default_value = "shards")]
    output: PathBuf,
    /// The method that `solve` will use on them
    #[arg(long)]
    method: Option<String>,
    #[command(flatten)]
    flags: KindFlags<SOLVE>,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        // Whatever a budget cut short is dealt too, since the other machines may have more.
        let plan = Plan { method: self.method, flags: self.flags.0, ..Plan::unlimited() };
        let shards = shard::shard(
            &context.write_existing()?,
            &self.select.selection(),
            &plan,
            self.parts,
            &self.output,
        )?;
        context.table(&["file", "puzzles"], |printer| {
            shards.iter().try_for_each(|(path, count)| {
                printer.row([(&*path.to_string_lossy()).into(), (*count).into()])
            })
        })
    }
}
