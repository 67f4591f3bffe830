//! `puzzledb sudoku rate`.

use std::time::Duration;

use puzzledb::Result;
use puzzledb::sudoku::{self, RateOptions};

use crate::cli::common::args::{self, seconds, threads};
use crate::cli::common::context::Context;

/// Rate what has no rating yet, on every core; after Ctrl-C it goes on where it stopped
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzledb sudoku rate
  puzzledb query sudoku-levels
  puzzledb sudoku rate --set book --steps
  puzzledb sudoku rate --where \"level = 'hard'\" --steps")]
pub(super) struct Args {
    /// Only the puzzles of this set
    #[arg(long, value_name = "NAME")]
    set: Option<String>,
    /// Only the puzzle with this id or name
    #[arg(long)]
    id: Option<String>,
    /// Only puzzles that meet this condition
    #[arg(long = "where", value_name = "SQL")]
    condition: Option<String>,
    /// Also store every step, for the view sudoku_step and for export
    #[arg(long)]
    steps: bool,
    /// Threads to use [default: every core]
    #[arg(long, value_name = "N", value_parser = threads())]
    threads: Option<usize>,
    /// The most time for one puzzle; the next run tries those that it cuts short again
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// The most memory for one puzzle [default: 2000]
    #[arg(long, value_name = "MB", value_parser = args::megabytes())]
    memory: Option<usize>,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let mut selection = args::selection(None, self.set);
        (selection.id, selection.condition) = (self.id, self.condition);
        let mut options = RateOptions::default();
        (options.steps, options.threads) = (self.steps, self.threads);
        (options.timeout, options.memory) = (self.timeout, self.memory);
        let ratings = sudoku::rate(&context.write_existing()?, &selection, &options)?;
        ratings.describe().iter().for_each(|line| context.note(line));
        Ok(())
    }
}
